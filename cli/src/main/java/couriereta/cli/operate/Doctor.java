package couriereta.cli.operate;

import couriereta.archive.DeployedSettings;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.ScratchFolder;
import couriereta.route.DestinationStore;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.lambda.model.EnvironmentError;
import software.amazon.awssdk.services.lambda.model.GetFunctionConfigurationResponse;

/** Examines a stage, and changes nothing. One check that fails keeps no other from running. */
final class Doctor {
    private static final Pattern DENIED = Pattern.compile("AccessDenied.*|Authorization.*|Forbidden.*|Unauthorized.*");
    private static final Pattern SIGNED_OUT =
            Pattern.compile("ExpiredToken.*|UnrecognizedClient.*|InvalidClientTokenId|InvalidSignature.*");

    private final PrintWriter out;
    private final Map<CheckResult.Status, Integer> counts = new EnumMap<>(CheckResult.Status.class);
    private Map<String, String> variables = Map.of();
    private @Nullable GetFunctionConfigurationResponse deployed;

    Doctor(PrintWriter out) {
        this.out = out;
    }

    /** Returns the exit code. */
    int examine(SourceChecks sources, MonitoringChecks monitoring, AwsClients clients) {
        String stage = sources.stage();
        check(DoctorCheck.SETTINGS, () -> readSettings(sources));
        DataChecks data = new DataChecks(new Platform(
                Settings.from(DeployedSettings.named(stage, variables)), monitoring.clock(), clients, line -> {}));
        check(DoctorCheck.KAFKA_MAPPING, sources::fixesMapping);
        check(DoctorCheck.LAG, monitoring::lag);
        check(DoctorCheck.TIMESTAMPS, sources::timestampType);
        if (data.platform().settings().resources().ordersTopic().isEmpty()) {
            check(DoctorCheck.ORDERS, () -> readDatabase(sources, data.platform()));
        } else {
            check(DoctorCheck.ORDERS_MAPPING, sources::ordersMapping);
        }
        check(DoctorCheck.PROMISES, data::promises);
        check(DoctorCheck.REFRESH, () -> data.lastRunOf("refresh", DestinationStore.Mark.REFRESHED));
        check(DoctorCheck.WATCH, () -> data.lastRunOf("watch", DestinationStore.Mark.WATCHED));
        check(DoctorCheck.REJECTIONS, monitoring::rejections);
        check(DoctorCheck.NOTIFY_MAPPINGS, sources::streamMappings);
        check(DoctorCheck.ALARMS, monitoring::ringing);
        check(DoctorCheck.SUBSCRIBERS, monitoring::subscribers);
        check(DoctorCheck.QUEUES, monitoring::queues);
        int wrong = counts.getOrDefault(CheckResult.Status.WRONG, 0);
        int well = counts.getOrDefault(CheckResult.Status.WELL, 0);
        if (wrong + well == 0) {
            throw new UsageException("nothing of stage " + stage + " could be checked");
        }
        out.printf(
                "%nStage %s: %d wrong, %d ok, %d not checked.%n",
                stage, wrong, well, counts.getOrDefault(CheckResult.Status.UNCHECKED, 0));
        return wrong > 0 ? 1 : 0;
    }

    private CheckResult readSettings(SourceChecks sources) {
        GetFunctionConfigurationResponse refresh =
                DeployedSettings.function(sources.lambda(), sources.stage(), "refresh");
        // Lambda answers 200 when it cannot decrypt the variables for this caller.
        EnvironmentError hidden = refresh.environment().error();
        if (hidden != null) {
            return CheckResult.unchecked("Lambda did not show them: " + hidden.message());
        }
        deployed = refresh;
        variables = refresh.environment().variables();
        return CheckResult.well("Deployed " + refresh.lastModified() + ".");
    }

    /** As refresh does, with the mapping and the CA that it has in its layers. */
    private CheckResult readDatabase(SourceChecks sources, Platform platform) {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Map<String, String> here = DeployedSettings.named(sources.stage(), variables);
            if (deployed != null) {
                DeployedSettings.fetchLayers(sources.lambda(), deployed, here, scratch);
            }
            return new DataChecks(new Platform(Settings.from(here), platform.clock(), platform.clients(), line -> {}))
                    .orders();
        } catch (IOException | InvalidSettingException unusable) {
            return CheckResult.unchecked("The layers of refresh cannot be read here: " + unusable.getMessage());
        }
    }

    private void check(DoctorCheck check, Supplier<CheckResult> examination) {
        CheckResult symptom;
        try {
            symptom = examination.get();
        } catch (SdkException failure) {
            symptom = of(failure, check.permissions);
        }
        counts.merge(symptom.status(), 1, Integer::sum);
        out.printf(
                "%-12s %-19s %s%n",
                symptom.status().title,
                check.title,
                symptom.text().lines().map(Ids::printable).collect(Collectors.joining("\n" + " ".repeat(33))));
        out.flush();
    }

    private static CheckResult of(SdkException failure, String permissions) {
        String code = failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? String.valueOf(refusal.awsErrorDetails().errorCode())
                : "";
        if (SIGNED_OUT.matcher(code).matches()) {
            throw new UsageException("AWS refused the credentials; sign in again", failure);
        }
        if (DENIED.matcher(code).matches()) {
            return CheckResult.unchecked("It needs " + permissions + ".");
        }
        return code.equals("ResourceNotFoundException")
                ? CheckResult.wrong("It does not exist. Check --stage and --region, or deploy the stage.")
                : CheckResult.unchecked("The call failed: "
                        + String.valueOf(failure.getMessage())
                                .lines()
                                .findFirst()
                                .orElse(""));
    }
}
