package couriereta.cli.live;

import couriereta.board.BoardOptions;
import couriereta.local.KafkaEvents;
import couriereta.local.kafka.Batching;
import couriereta.recording.CalibrationOption;
import couriereta.recording.MappingOption;
import couriereta.settings.UsageException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs the pipeline live. */
public final class LiveOptions {
    private static final int LONGEST_WINDOW_SECONDS = 300;

    @Mixin
    private CalibrationOption calibration = new CalibrationOption();

    @Mixin
    private MappingOption mapping = new MappingOption();

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "The batch window (default: ${DEFAULT-VALUE}; the deployed stack's is 15).")
    private int windowSeconds = 5;

    @Option(names = "--webhook", paramLabel = "URL", description = "Post every notification there, as a CloudEvent.")
    private @Nullable URI webhook;

    @Mixin
    private BoardOptions board = new BoardOptions();

    /** This process's environment with the options applied. A bad one is refused here, before any service starts. */
    public Map<String, String> environment() {
        if (windowSeconds < 1 || windowSeconds > LONGEST_WINDOW_SECONDS) {
            throw new UsageException(
                    "--window must be from 1 to %d seconds, not %d".formatted(LONGEST_WINDOW_SECONDS, windowSeconds));
        }
        if (webhook != null
                && (webhook.getHost() == null
                        || !String.valueOf(webhook.getScheme()).matches("https?"))) {
            throw new UsageException("--webhook must be an address such as http://127.0.0.1:9000/events");
        }
        return mapping.applyTo(calibration.environment());
    }

    public Batching batching() {
        return new Batching(Duration.ofSeconds(windowSeconds), KafkaEvents.MAX_RECORDS, 1);
    }

    @Nullable
    URI webhook() {
        return webhook;
    }

    BoardOptions board() {
        return board;
    }
}
