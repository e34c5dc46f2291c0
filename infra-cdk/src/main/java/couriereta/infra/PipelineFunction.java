package couriereta.infra;

import static couriereta.infra.Shorthand.allow;
import static java.util.Objects.requireNonNull;

import couriereta.watch.Watch;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Alias;
import software.amazon.awscdk.services.lambda.Architecture;
import software.amazon.awscdk.services.lambda.CfnFunction;
import software.amazon.awscdk.services.lambda.EventInvokeConfigOptions;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.Runtime;
import software.amazon.awscdk.services.logs.LogGroup;
import software.constructs.Construct;

/**
 * One of the functions, with a role that starts with nothing but its own logs. Triggers use {@link #alias}. It gets
 * SnapStart only together with a schedule: Lambda deletes a snapshot after 14 idle days, and then fails the next call.
 */
final class PipelineFunction extends Construct {
    /** The size at which Lambda gives one whole CPU. */
    static final int COMPUTING_MB = 1769;

    /** For a function that mostly waits for other services. */
    static final int WAITING_MB = 1024;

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

        // Outside our own stack, SAM may tell functions apart by their construct id.
        function = Function.Builder.create(this, name)
                .functionName(deployment.name(name))
                .runtime(Runtime.JAVA_21)
                .architecture(Architecture.ARM_64)
                .code(program.jar)
                .layers(program.layers)
                .handler(handler.getName() + "::handleRequest")
                .environment(program.environment)
                .memorySize(memoryMb)
                .timeout(Duration.seconds(Watch.TIMEOUT_SECONDS))
                .role(role)
                .logGroup(logs)
                .build();
        Shorthand.pinLogicalId(function, name);
        Nag.accept(function, "L1", "Java 21 is a long-term release, which Lambda supports until June 2029.");

        setSnapStart("None");
        // SnapStart applies to published versions only.
        alias = function.addAlias(ALIAS);
        Shorthand.pinLogicalId(alias, name + "Alias");
    }

    void grant(PolicyStatement statement) {
        role.addToPolicy(statement);
    }

    void acceptAnyResource(String reason) {
        Nag.acceptWildcard(role, "\\*", reason);
    }

    /** Reading one secret, whichever KMS key it is under: the conditions let no other ciphertext through. */
    void allowSecret(String secretArn) {
        grant(allow(List.of("secretsmanager:GetSecretValue"), secretArn));
        PolicyStatement decrypt = allow(List.of("kms:Decrypt"), "*");
        decrypt.addCondition(
                "StringEquals",
                Shorthand.sorted(Map.of(
                        "kms:ViaService",
                        "secretsmanager." + Stack.of(this).getRegion() + ".amazonaws.com",
                        "kms:EncryptionContext:SecretARN",
                        secretArn)));
        grant(decrypt);
        acceptAnyResource("kms:Decrypt is limited by its conditions to one secret.");
    }

    /** For a Kafka mapping whose brokers are in a VPC. The function itself stays where it is. */
    void allowPollersIntoVpc() {
        allowNetworkInterfaces("ec2:DescribeSecurityGroups", "ec2:DescribeVpcs");
    }

    void runIn(Network network) {
        resource()
                .setVpcConfig(CfnFunction.VpcConfigProperty.builder()
                        .subnetIds(network.subnets())
                        .securityGroupIds(network.securityGroups())
                        .build());
        allowNetworkInterfaces("ec2:AssignPrivateIpAddresses", "ec2:UnassignPrivateIpAddresses");
    }

    private void allowNetworkInterfaces(String... further) {
        Stream<String> common = Stream.of(
                "ec2:CreateNetworkInterface",
                "ec2:DeleteNetworkInterface",
                "ec2:DescribeNetworkInterfaces",
                "ec2:DescribeSubnets");
        grant(allow(Stream.concat(common, Stream.of(further)).sorted().toList(), "*"));
        acceptAnyResource("Lambda enters a VPC only if its six EC2 actions are allowed on every resource.");
    }

    /** IAM makes it up when it creates the role, so it is new whenever the function is deployed anew. */
    String roleId() {
        return role.getRoleId();
    }

    /** Nothing is retried or queued: the next minute's run does the same work, on newer data. */
    void runEveryMinute() {
        Duration minute = Duration.minutes(1);
        alias.configureAsyncInvoke(EventInvokeConfigOptions.builder()
                .retryAttempts(0)
                .maxEventAge(minute)
                .build());
        startFromSnapshot(minute, LambdaFunction.Builder.create(alias).maxEventAge(minute));
    }

    /** For a function that must start fast, but is idle while the fleet is. It gets this event once a day. */
    void keepSnapshot(Map<String, ?> emptyBatch) {
        startFromSnapshot(
                Duration.days(1), LambdaFunction.Builder.create(alias).event(RuleTargetInput.fromObject(emptyBatch)));
    }

    private void startFromSnapshot(Duration every, LambdaFunction.Builder call) {
        setSnapStart("PublishedVersions");
        Rule.Builder.create(this, "Schedule")
                .schedule(Schedule.rate(every))
                .targets(List.of(call.build()))
                .build();
    }

    private CfnFunction resource() {
        return (CfnFunction) requireNonNull(function.getNode().getDefaultChild());
    }

    private void setSnapStart(String applyOn) {
        resource()
                .setSnapStart(
                        CfnFunction.SnapStartProperty.builder().applyOn(applyOn).build());
    }
}
