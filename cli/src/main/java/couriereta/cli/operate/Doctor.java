package couriereta.cli.operate;

import couriereta.lambda.Platform;
import couriereta.lambda.aws.AwsClients;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.lambda.model.GetFunctionConfigurationResponse;

/** Examines a stage, and changes nothing. One check that fails keeps no other from running. */
final class Doctor {
    private static final Pattern DENIED = Pattern.compile("AccessDenied.*|Authorization.*|Forbidden.*|Unauthorized.*");
    private static final Pattern SIGNED_OUT =
            Pattern.compile("ExpiredToken.*|UnrecognizedClient.*|InvalidClientTokenId|InvalidSignature.*");

    private final PrintWriter out;
    private final Map<Symptom.Status, Integer> counts = new EnumMap<>(Symptom.Status.class);
    private Map<String, String> variables = Map.of();

    Doctor(PrintWriter out) {
        this.out = out;
    }

    /** Returns the exit code. */
    int examine(SourceChecks sources, MonitoringChecks monitoring, AwsClients clients) {
        String stage = sources.stage();
        check("Settings", "lambda:GetFunctionConfiguration", () -> readSettings(sources));
        DataChecks data = new DataChecks(new Platform(
                Settings.from(DeployedSettings.named(stage, variables)), monitoring.clock(), clients, line -> {}));
        check("Kafka mapping", "lambda:ListEventSourceMappings", () -> sources.mappingOf("ingest"));
        check("Lag", "cloudwatch:GetMetricStatistics and DescribeAlarms", monitoring::lag);
        check(
                "Topic's timestamps",
                "kafka:DescribeTopic and kafka-cluster:DescribeTopicDynamicConfiguration",
                sources::timestampType);
        check("Orders database", "rds-data:ExecuteStatement, and the database's secret", data::orders);
        check("Refresh", "dynamodb:Scan", () -> data.lastRunOf("refresh", DestinationStore.Mark.REFRESHED));
        check("Watch", "dynamodb:Scan", () -> data.lastRunOf("watch", DestinationStore.Mark.WATCHED));
        check("Rejections", "cloudwatch:GetMetricStatistics and DescribeAlarms", monitoring::rejections);
        check("Notify's mapping", "lambda:ListEventSourceMappings", () -> sources.mappingOf("notify"));
        check("Alarms", "cloudwatch:DescribeAlarms", monitoring::ringing);
        check("Subscribers", "cloudwatch:DescribeAlarms and sns:ListSubscriptionsByTopic", monitoring::subscribers);
        check("Queues", "sqs:GetQueueUrl and GetQueueAttributes", monitoring::queues);
        int wrong = counts.getOrDefault(Symptom.Status.WRONG, 0);
        int well = counts.getOrDefault(Symptom.Status.WELL, 0);
        if (wrong + well == 0) {
            throw new UsageException("nothing of stage " + stage + " could be checked");
        }
        out.printf(
                "%nStage %s: %d wrong, %d ok, %d not checked.%n",
                stage, wrong, well, counts.getOrDefault(Symptom.Status.UNCHECKED, 0));
        return wrong > 0 ? 1 : 0;
    }

    private Symptom readSettings(SourceChecks sources) {
        GetFunctionConfigurationResponse refresh =
                DeployedSettings.function(sources.lambda(), sources.stage(), "refresh");
        variables = refresh.environment().variables();
        return Symptom.well("Deployed " + refresh.lastModified() + ".");
    }

    private void check(String title, String permission, Supplier<Symptom> check) {
        Symptom symptom;
        try {
            symptom = check.get();
        } catch (SdkException failure) {
            symptom = of(failure, permission);
        }
        counts.merge(symptom.status(), 1, Integer::sum);
        out.printf(
                "%-12s %-19s %s%n",
                symptom.status().title,
                title,
                symptom.text().lines().map(Ids::printable).collect(Collectors.joining("\n" + " ".repeat(33))));
        out.flush();
    }

    private static Symptom of(SdkException failure, String permission) {
        String code = failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? String.valueOf(refusal.awsErrorDetails().errorCode())
                : "";
        if (SIGNED_OUT.matcher(code).matches()) {
            throw new UsageException("AWS refused the credentials; sign in again", failure);
        }
        if (DENIED.matcher(code).matches()) {
            return Symptom.unchecked("It needs " + permission + ".");
        }
        return code.equals("ResourceNotFoundException")
                ? Symptom.wrong("It does not exist. Check --stage and --region, or deploy the stage.")
                : Symptom.unchecked("The call failed: "
                        + String.valueOf(failure.getMessage())
                                .lines()
                                .findFirst()
                                .orElse(""));
    }
}
