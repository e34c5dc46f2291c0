package couriereta.cli.pilot;

import static java.util.Objects.requireNonNullElse;

import couriereta.cli.live.LiveRun;
import couriereta.lambda.ModelFile;
import couriereta.lambda.Platform;
import couriereta.local.DataFolder;
import couriereta.local.LocalStack;
import couriereta.settings.UsageException;
import couriereta.training.publish.Publisher;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Option;

/** When the pilot trains. */
final class TrainingOptions {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(20);

    @Option(
            names = "--train-at",
            paramLabel = "HH:MM",
            description =
                    "When to train a model each night, in ETA_TIME_ZONE or else this machine's zone (default: ${DEFAULT-VALUE}).")
    private String time = "03:00";

    @Option(names = "--no-training", description = "Never train. A model that was adopted earlier stays in use.")
    private boolean off;

    /** Refuses a bad time before anything has started. */
    LocalTime time() {
        try {
            return LocalTime.parse(time.strip(), DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
        } catch (DateTimeException notATime) {
            throw new UsageException("--train-at must be a time of day such as 03:00, not " + time, notATime);
        }
    }

    /** Starts the schedule, and returns what the terminal is to say of it. */
    String start(LocalStack stack, LiveRun run, Map<String, String> environment, DataFolder folder) {
        Platform platform = stack.platform(Clock.systemUTC(), line -> {});
        Publisher first = Publisher.read(platform, ModelFile.deployed(stack.settings()));
        Publisher.InUse inUse = first.inUse();
        String status = inUse.name()
                + (inUse.publishedAt() == null || first.deployed() == null
                        ? ""
                        : ", not --calibration until `courier-eta model --reset`");
        if (off) {
            return status;
        }
        LocalTime at = time();
        ZoneId zone = requireNonNullElse(stack.settings().statedZone(), ZoneId.systemDefault());
        NightlyTraining nightly = new NightlyTraining(
                first::again,
                TrainingProcess.of(environment, folder.path()),
                folder.state("trained"),
                run.commentary()::say);
        run.every("the training", LOOK_EVERY, () -> nightly.runIfDue(at, ZonedDateTime.now(zone)));
        return status + "; trains at " + at + " " + zone.getId();
    }
}
