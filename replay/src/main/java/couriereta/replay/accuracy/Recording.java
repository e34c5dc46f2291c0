package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.estimate.Scorer;
import couriereta.fix.Reason;
import couriereta.ingest.IngestReport;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.replay.Progress;
import couriereta.replay.files.DeliverySchedule;
import couriereta.replay.files.DeliverySpan;
import couriereta.replay.files.EventsFile;
import couriereta.replay.files.FullDisk;
import couriereta.replay.schedule.Scheduler;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import me.tongfei.progressbar.ProgressBar;

/**
 * A fleet's past fixes and deliveries, which can be played to dispatchers.
 *
 * @param name as the user gave it
 * @param note what the user should know of how it was put together; may be empty
 * @param warnings is told of faults in the events
 */
record Recording(
        String name,
        String note,
        Path events,
        List<DeliverySpan> deliveries,
        Truth truth,
        Settings settings,
        PrintWriter warnings) {
    /** As in the stack, and in replay by default. */
    private static final Duration BATCH_WINDOW = Duration.ofSeconds(15);

    Dispatcher dispatcher(Estimator.Kind kind, Calibration calibration, Consumer<Look> looks) {
        return dispatcher(new Scorer(kind, settings.eta(), calibration), looks);
    }

    Dispatcher dispatcher(Scorer scorer, Consumer<Look> looks) {
        return new Dispatcher(settings, decoder(), scorer, truth, looks);
    }

    /** The history has been through the mapping already. */
    private FixDecoder decoder() {
        return ParquetHistory.isAt(events)
                ? new FixDecoder(Mapping.BUILT_IN, settings.timeZone())
                : FixDecoder.of(settings);
    }

    /** A pipe gives its events only once, so they are copied. */
    Recording repeatable(ScratchFolder scratch) {
        if (!Files.exists(events) || Files.isRegularFile(events) || Files.isDirectory(events)) {
            return this;
        }
        Path copy = scratch.resolve("events");
        try (InputStream in = Files.newInputStream(events)) {
            Files.copy(in, copy);
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), ScratchFolder.PARENT);
        }
        return new Recording(name, note, copy, deliveries, truth, settings, warnings);
    }

    /** Reads the events once for all the dispatchers, and returns what became of the fixes. */
    IngestReport play(String task, List<Dispatcher> dispatchers) {
        return read(Instant.MIN, task, dispatchers, file -> file.warn(warnings));
    }

    /** Plays it again, without the records that were received before {@code start}. */
    void playFrom(Instant start, String task, List<Dispatcher> dispatchers) {
        read(start, task, dispatchers, file -> {});
    }

    private IngestReport read(Instant start, String task, List<Dispatcher> dispatchers, Consumer<EventsFile> onOpen) {
        try {
            if (ParquetHistory.isAt(events)) {
                ParquetHistory.read(events, (records, count) -> play(start, task, records, count, dispatchers));
            } else {
                try (EventsFile file = EventsFile.open(events, decoder())) {
                    onOpen.accept(file);
                    play(start, task, file.iterator(), file.size(), dispatchers);
                }
            }
        } catch (RuntimeException e) {
            throw e instanceof UsageException ? e : FullDisk.explain(e, ScratchFolder.PARENT);
        }
        return dispatchers.get(0).pipeline().total().fixes();
    }

    private void play(
            Instant start, String task, Iterator<TopicRecord> records, long count, List<Dispatcher> dispatchers) {
        try (ProgressBar progress = Progress.of(task, count)) {
            while (records.hasNext()) {
                TopicRecord first = records.next();
                if (first.receivedAt().isBefore(start)) {
                    progress.step();
                } else {
                    new Scheduler(
                                    first,
                                    records,
                                    new DeliverySchedule(deliveries),
                                    BATCH_WINDOW,
                                    new SideBySide(dispatchers))
                            .run(null, progress::stepBy);
                }
            }
        }
        dispatchers.forEach(Dispatcher::finish);
    }

    /** What the figures are made from. It refuses a recording that gave nothing to score. */
    String summarize(IngestReport fixes, Scorecard scored) {
        int estimated = scored.deliveries().size();
        if (estimated == 0) {
            throw new UsageException(name + ": no completed delivery had an ETA between its created_at and"
                    + " delivered_at. That takes a destination inside ETA_SERVICE_AREA, and a fix that is from its"
                    + " driver_id or names it. " + describe(fixes) + " `courier-eta check` finds the cause.");
        }
        return (note + " " + describe(fixes) + " " + estimated + " of "
                        + truth.completed().size() + " completed deliveries had an ETA.")
                .strip();
    }

    private static String describe(IngestReport fixes) {
        List<String> reasons = new ArrayList<>();
        new TreeMap<>(fixes.rejectedByReason()).forEach((reason, count) -> reasons.add(count + " " + reason.label()));
        long outside = fixes.rejectedByReason().getOrDefault(Reason.OUTSIDE_AREA, 0L);
        return fixes.fixes() + " fixes read" + (reasons.isEmpty() ? "" : "; rejected: " + String.join(", ", reasons))
                + (outside * 10 > fixes.fixes() ? " (check ETA_SERVICE_AREA)." : ".");
    }
}
