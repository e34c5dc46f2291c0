package couriereta.replay.accuracy;

import couriereta.fix.Reason;
import couriereta.pipeline.IngestReport;
import couriereta.replay.files.DeliveriesFile;
import couriereta.replay.files.DeliverySpan;
import couriereta.replay.files.MappingOption;
import couriereta.replay.files.Overwrites;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs that {@code evaluate} and {@code calibrate} share. */
final class RecordingOptions {
    @Parameters(
            paramLabel = "EVENTS",
            description = "Fixes in any form that replay reads, or the Parquet history: a folder or a .parquet file.")
    private Path events = Path.of("");

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            required = true,
            description = "CSV of deliveries, as for replay. Those with a delivered_at are scored.")
    private Path deliveries = Path.of("");

    @Mixin
    private MappingOption mapping = new MappingOption();

    Settings settings(Map<String, String> variables) {
        return Settings.from(mapping.applyTo(variables));
    }

    /** All that a result must not replace. The history's files are listed too, since they may be links. */
    List<Path> inputs(Settings settings) {
        List<Path> inputs = new ArrayList<>(List.of(events, deliveries));
        if (Files.isDirectory(events)) {
            inputs.addAll(ParquetHistory.filesAt(events));
        }
        inputs.addAll(Overwrites.filesOf(settings));
        return inputs;
    }

    Recording open(Settings settings, PrintWriter warnings) {
        List<DeliverySpan> spans = DeliveriesFile.read(deliveries, settings.timeZone(), warnings);
        Truth truth = new Truth(spans, settings.routes());
        if (truth.completed().isEmpty()) {
            throw new UsageException(deliveries + ": no delivery has a delivered_at, so there is no truth to go by");
        }
        return new Recording(events, spans, truth, settings);
    }

    /** What the figures are made from. It refuses a recording that gave nothing to score. */
    String summarize(IngestReport fixes, Scorecard scored, Truth truth) {
        int estimated = scored.deliveries().size();
        if (estimated == 0) {
            throw new UsageException(events + ": no completed delivery had an ETA between its created_at and"
                    + " delivered_at. That takes a destination inside ETA_SERVICE_AREA, and a fix that is from its"
                    + " driver_id or names it. " + describe(fixes) + " `courier-eta check` finds the cause.");
        }
        return describe(fixes) + " " + estimated + " of " + truth.completed().size()
                + " completed deliveries had an ETA.";
    }

    private static String describe(IngestReport fixes) {
        List<String> reasons = new ArrayList<>();
        new TreeMap<>(fixes.rejectedByReason()).forEach((reason, count) -> reasons.add(count + " " + reason.label()));
        long outside = fixes.rejectedByReason().getOrDefault(Reason.OUTSIDE_AREA, 0L);
        return fixes.fixes() + " fixes read" + (reasons.isEmpty() ? "" : "; rejected: " + String.join(", ", reasons))
                + (outside * 10 > fixes.fixes() ? " (check ETA_SERVICE_AREA)." : ".");
    }
}
