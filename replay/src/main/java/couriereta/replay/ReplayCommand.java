package couriereta.replay;

import couriereta.lambda.decode.FixDecoder;
import couriereta.local.ScratchFolder;
import couriereta.recording.CalibrationOption;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.recording.InputProtection;
import couriereta.recording.MappingOption;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.text.Timestamps;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code courier-eta replay}: checks all that it is given before it starts anything. */
@Command(
        name = "replay",
        description = {
            "Run recorded events through the real functions, on a simulated clock.",
            "Reads the same ETA_* variables as the deployed functions."
        },
        sortOptions = false,
        footer = {
            "%nExample:",
            "  courier-eta replay samples/events.jsonl --deliveries samples/deliveries.csv --out out",
        })
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
public final class ReplayCommand implements Callable<Integer> {
    private static final int LONGEST_WINDOW_SECONDS = 300;

    @Parameters(
            paramLabel = "EVENTS",
            description = "Fixes as JSON Lines or an array, a dump by kcat, kafka-console-consumer or rpk,"
                    + " an MSK event or a quarantine file; plain or gzipped.")
    private Path eventsPath;

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            required = true,
            description = "CSV of delivery_id, dest_lat, dest_lon, promised_eta and, optionally, zone, client_b2b,"
                    + " driver_id, stop_sequence, stop_type, order_id, window_start, service_minutes, vehicle_type,"
                    + " time_zone, status, completed_at, shift_start, shift_end, break_start, break_minutes,"
                    + " created_at, delivered_at.")
    private Path deliveriesPath;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description =
                    "Gets the rows, their updates, the notifications, the timeline, the quarantine, the history and the report.")
    private Path out;

    @Option(
            names = "--until",
            paramLabel = "INSTANT",
            description = "Stop the clock at this time, before or after the last record.")
    private @Nullable String until;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            defaultValue = "15",
            description = "Ingest's batch window (default: ${DEFAULT-VALUE}).")
    private double windowSeconds;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            defaultValue = "memory",
            description =
                    "memory (default), or services: the deployed handlers on dynalite and PostgreSQL, which gives the"
                            + " same results far more slowly.")
    private Engine.Kind engine;

    @Mixin
    private CalibrationOption calibration = new CalibrationOption();

    @Mixin
    private MappingOption mapping = new MappingOption();

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        long started = System.nanoTime();
        Map<String, String> variables = mapping.applyTo(calibration.environment());
        Settings settings = Settings.from(variables);

        Replay replay = new Replay(engine, variables, window(), until(settings.timeZone()));

        List<DeliverySpan> deliveries =
                DeliveriesFile.read(deliveriesPath, settings, spec.commandLine().getErr());
        try (ScratchFolder scratch = new ScratchFolder();
                EventsFile events = EventsFile.open(eventsPath, FixDecoder.of(settings), scratch.resolve("."))) {
            events.warn(spec.commandLine().getErr());
            Summary summary = replay.run(events, deliveries, new OutputFolder(out, inputs(settings)), scratch);
            PrintWriter terminal = spec.commandLine().getOut();
            summary.print(terminal, Duration.ofNanos(System.nanoTime() - started));
            terminal.printf("%nThe results are in %s%n", out).flush();
        }
        return 0;
    }

    private List<Path> inputs(Settings settings) {
        return Stream.concat(Stream.of(eventsPath, deliveriesPath), InputProtection.filesOf(settings).stream())
                .toList();
    }

    private Duration window() {
        if (!(windowSeconds >= 0 && windowSeconds <= LONGEST_WINDOW_SECONDS)) {
            throw new UsageException("--window must be 0 to " + LONGEST_WINDOW_SECONDS + " seconds, as on Lambda");
        }
        return Duration.ofMillis(Math.round(windowSeconds * 1000));
    }

    private @Nullable Instant until(ZoneId zone) {
        Instant time = until == null ? null : Timestamps.parse(until.strip(), zone, Instant.EPOCH);
        if (until != null && time == null) {
            throw new UsageException("--until \"" + until + "\" is not a time; write it like 2026-03-10T12:30:00Z");
        }
        return time;
    }
}
