package couriereta.replay.accuracy;

import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.TopicRecord;
import couriereta.replay.files.DeliveriesFile;
import couriereta.replay.files.EventsFile;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The inputs that {@code evaluate} and {@code calibrate} share. */
final class TripFiles {
    /** The trips, of which there is at least one, and a summary of what they were made from. */
    record Loaded(List<Trip> trips, String summary) {}

    @Parameters(
            paramLabel = "EVENTS",
            description = "Fixes in any form that replay reads, or the Parquet history: a folder or a .parquet file.")
    private Path events = Path.of("");

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            required = true,
            description = "CSV of deliveries, as for replay. Those with a delivered_at are used.")
    private Path deliveries = Path.of("");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    Loaded load(Settings settings) {
        TripRecorder recorder = new TripRecorder(
                settings,
                DeliveriesFile.read(
                        deliveries, settings.timeZone(), spec.commandLine().getErr()));
        if (recorder.completed() == 0) {
            throw new UsageException(deliveries + ": no delivery has a delivered_at, so there is no truth to go by");
        }
        if (ParquetHistory.isAt(events)) {
            ParquetHistory.read(events, recorder::add);
        } else {
            readRecords(settings, recorder);
        }
        List<Trip> trips = recorder.trips();
        if (trips.isEmpty()) {
            throw new UsageException(events + ": no accepted fix names a completed delivery between its created_at"
                    + " and delivered_at. " + recorder.describeFixes());
        }
        return new Loaded(
                trips,
                recorder.describeFixes() + " " + trips.size() + " of " + recorder.completed()
                        + " completed deliveries have fixes.");
    }

    private void readRecords(Settings settings, TripRecorder recorder) {
        FixDecoder decoder = new FixDecoder(settings.timeZone());
        try (EventsFile records = EventsFile.open(events, settings.timeZone())) {
            for (TopicRecord record : records) {
                RecordPosition source = new RecordPosition(record.partition(), record.offset(), 0);
                ByteBuffer value = ByteBuffer.wrap(requireNonNullElse(record.value(), new byte[0]));
                decoder.decode(new Receipt("", source, record.receivedAt(), record.receivedAt(), value))
                        .forEach(recorder::add);
            }
        }
    }

    /** Writes a result, but never over an input. */
    void writeResult(Path file, String text) {
        try {
            if (Files.exists(file) && (Files.isSameFile(file, events) || Files.isSameFile(file, deliveries))) {
                throw new UsageException(file + " is an input; choose another name for the result");
            }
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UsageException("cannot write " + file + ": " + e, e);
        }
    }
}
