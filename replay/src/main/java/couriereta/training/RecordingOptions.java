package couriereta.training;

import couriereta.archive.ArchiveOptions;
import couriereta.archive.DayOptions;
import couriereta.archive.StoredArchive;
import couriereta.local.ScratchFolder;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySpan;
import couriereta.recording.InputProtection;
import couriereta.recording.MappingOption;
import couriereta.reports.ArchivedDeliveries;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs that {@code evaluate} and {@code calibrate} share: two files, or an archive. */
final class RecordingOptions {
    /** Two of each weekday. */
    private static final int USUAL_DAYS = 14;

    @Parameters(
            paramLabel = "EVENTS",
            arity = "0..1",
            description = "Fixes in any form that replay reads, or the Parquet history: a folder or a .parquet file.")
    private @Nullable Path events;

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            description = "CSV of deliveries, as for replay. Those with a delivered_at are scored.")
    private @Nullable Path deliveries;

    @Mixin
    private MappingOption mapping = new MappingOption();

    @Mixin
    private ArchiveOptions archive = new ArchiveOptions();

    @Mixin
    private DayOptions days = new DayOptions();

    ArchiveOptions archive() {
        return archive;
    }

    Settings settings(Map<String, String> variables) {
        return Settings.from(mapping.applyTo(variables));
    }

    /** All that a result must not replace. The history's files are listed too, since they may be links. */
    List<Path> inputs(Settings settings) {
        List<Path> inputs = new ArrayList<>(archive.inputs());
        Stream.of(events, deliveries).filter(Objects::nonNull).forEach(inputs::add);
        if (events != null && Files.isDirectory(events)) {
            inputs.addAll(ParquetHistory.filesAt(events));
        }
        inputs.addAll(InputProtection.filesOf(settings));
        return inputs;
    }

    /** The recording can be played for as long as {@code scratch} is open. */
    Recording open(Settings settings, PrintWriter warnings, ScratchFolder scratch) throws IOException {
        return open(settings, warnings, scratch, List.of());
    }

    /** It has been played to the {@code alternatives} once it is open. */
    Recording open(Settings settings, PrintWriter warnings, ScratchFolder scratch, Collection<Alternative> alternatives)
            throws IOException {
        if (archive.isGiven() && events == null && deliveries == null) {
            Recording recording = fromArchive(settings, warnings, scratch.resolve("fixes.parquet"));
            if (!alternatives.isEmpty()) {
                recording.playFrom(
                        Instant.MIN, "Trying thresholds", Alternative.dispatchers(alternatives, recording.playback()));
            }
            return recording;
        }
        if (archive.isGiven() || events == null || deliveries == null) {
            throw new UsageException("give either EVENTS and --deliveries, or --from or --stage");
        }
        if (days.isGiven()) {
            throw new UsageException("--since and --until go with --from or --stage");
        }
        List<DeliverySpan> spans = DeliveriesFile.read(deliveries, settings, warnings);
        if (spans.stream().allMatch(span -> span.deliveredAt() == null)) {
            throw new UsageException(deliveries + ": no delivery has a delivered_at, so there is no truth to go by");
        }
        Playback playback = Playback.of(events, spans, settings, scratch);
        Truth truth = new Truth(
                spans, settings.routes(), VerdictCollector.collect(playback, alternatives), Target.DELIVERED_AT);
        return new Recording(events.toString(), "", playback, truth, warnings);
    }

    private Recording fromArchive(Settings settings, PrintWriter warnings, Path fixes) throws IOException {
        try (StoredArchive stored = archive.open()) {
            ArchivedDeliveries past = ArchivedDeliveries.read(
                    stored, days.latest(USUAL_DAYS, stored), ArchivedDeliveries.MOST_FIXES, fixes);
            Truth truth = new Truth(past.spans(), settings.routes(), past.verdicts(), Target.ARRIVAL);
            if (truth.completed().isEmpty()) {
                throw new UsageException(stored.name()
                        + ": no delivery was made, so there is no truth to go by. "
                        + (past.note() + " " + truth.describeLeftOut()).strip());
            }
            return new Recording(
                    stored.name(), past.note(), new Playback(fixes, past.spans(), settings), truth, warnings);
        }
    }
}
