package couriereta.cli.operate;

import couriereta.archive.AwsOptions;
import couriereta.archive.DeployedSettings;
import couriereta.lambda.aws.Account;
import couriereta.lambda.aws.AwsClients;
import couriereta.settings.Settings;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.kafka.KafkaClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.sns.SnsClient;

@Command(
        name = "doctor",
        description = "Say what is wrong with a deployed stage, and how to mend it. It only reads.",
        sortOptions = false,
        footer = {"%nIt exits with 1 if something is wrong.%n%nExample:", "  courier-eta doctor --stage prod"})
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Option(names = "--stage", paramLabel = "NAME", required = true, description = "The deployed stage.")
    private String stage = "";

    @Mixin
    private AwsOptions aws = new AwsOptions();

    @Override
    public Integer call() {
        // A name that no stage can have is refused before any call.
        Settings.from(DeployedSettings.named(stage, Map.of()));
        Account account = aws.account();
        try (LambdaClient lambda = DeployedSettings.client(LambdaClient.builder(), account);
                KafkaClient kafka = DeployedSettings.client(KafkaClient.builder(), account);
                CloudWatchClient cloudWatch = DeployedSettings.client(CloudWatchClient.builder(), account);
                SnsClient sns = DeployedSettings.client(SnsClient.builder(), account);
                AwsClients clients = new AwsClients((service, builder) -> account.wire(builder), List.of())) {
            return new Doctor(spec.commandLine().getOut())
                    .examine(
                            new SourceChecks(stage, lambda, kafka),
                            new MonitoringChecks(stage, cloudWatch, sns, clients.queue(), Clock.systemUTC()),
                            clients);
        }
    }
}
