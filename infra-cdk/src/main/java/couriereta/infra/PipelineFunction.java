package couriereta.infra;

import java.util.List;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Alias;
import software.amazon.awscdk.services.lambda.Architecture;
import software.amazon.awscdk.services.lambda.EventInvokeConfigOptions;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.Runtime;
import software.amazon.awscdk.services.lambda.SnapStartConf;
import software.amazon.awscdk.services.logs.LogGroup;
import software.constructs.Construct;

/** One of the functions, with a role that starts with nothing but its own logs. Triggers use {@link #alias}. */
final class PipelineFunction extends Construct {
    /** The size at which Lambda gives one whole CPU. */
    static final int COMPUTING_MB = 1769;

    /** For a function that mostly waits for other services. */
    static final int WAITING_MB = 1024;

    /** Inside a minute, so that a scheduled run has ended before the next one starts. */
    static final int TIMEOUT_SECONDS = 50;

    static final String ALIAS = "live";

    final String name;
    final Function function;
    final Alias alias;
    final LogGroup logs;

    private final Role role;

    PipelineFunction(
            Construct scope, Deployment deployment, String name, Class<?> handler, int memoryMb, Program program) {
        super(scope, name);
        this.name = name;
        logs = Shorthand.logGroup(this, "Logs");
        role = Role.Builder.create(this, "Role")
                .assumedBy(new ServicePrincipal("lambda.amazonaws.com"))
                .build();
        logs.grantWrite(role);
        deployment.governance().keyUse().ifPresent(role::addToPolicy);

        // SAM tells functions apart by their construct id, and finds them by it or by their logical id.
        function = Function.Builder.create(this, name)
                .functionName(deployment.name(name))
                .runtime(Runtime.JAVA_21)
                .architecture(Architecture.ARM_64)
                .code(program.jar)
                .layers(program.layers)
                .handler(handler.getName() + "::handleRequest")
                .environment(program.environment)
                .memorySize(memoryMb)
                .timeout(Duration.seconds(TIMEOUT_SECONDS))
                .snapStart(SnapStartConf.ON_PUBLISHED_VERSIONS)
                .role(role)
                .logGroup(logs)
                .build();
        Shorthand.pinLogicalId(function, name);
        Nag.accept(function, "L1", "Java 21 is a long-term release, which Lambda supports until June 2029.");

        // SnapStart applies to published versions only.
        alias = function.addAlias(ALIAS);
        Annotations.of(function).acknowledgeWarning("@aws-cdk/aws-lambda:snapStartRequirePublish");
        Shorthand.pinLogicalId(alias, name + "Alias");
    }

    void grant(PolicyStatement statement) {
        role.addToPolicy(statement);
    }

    void acceptAnyResource(String reason) {
        Nag.acceptWildcard(role, "\\*", reason);
    }

    /** Nothing is retried or queued: the next minute's run does the same work, on newer data. */
    void runEveryMinute() {
        Duration minute = Duration.minutes(1);
        alias.configureAsyncInvoke(EventInvokeConfigOptions.builder()
                .retryAttempts(0)
                .maxEventAge(minute)
                .build());
        Rule.Builder.create(this, "Schedule")
                .schedule(Schedule.rate(minute))
                .targets(List.of(
                        LambdaFunction.Builder.create(alias).maxEventAge(minute).build()))
                .build();
    }
}
