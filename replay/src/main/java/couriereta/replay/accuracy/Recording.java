package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.estimate.Scorer;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.pipeline.IngestReport;
import couriereta.replay.Progress;
import couriereta.replay.Scheduler;
import couriereta.replay.files.DeliverySchedule;
import couriereta.replay.files.DeliverySpan;
import couriereta.replay.files.EventsFile;
import couriereta.replay.files.FullDisk;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import me.tongfei.progressbar.ProgressBar;

/** A fleet's past fixes and deliveries, which can be played to dispatchers. */
record Recording(Path events, List<DeliverySpan> deliveries, Truth truth, Settings settings) {
    /** As in the stack, and in replay by default. */
    private static final Duration BATCH_WINDOW = Duration.ofSeconds(15);

    Dispatcher dispatcher(Estimator.Kind kind, Calibration calibration, Consumer<Look> looks) {
        return new Dispatcher(settings, decoder(), new Scorer(kind, settings.eta(), calibration), truth, looks);
    }

    /** The history has been through the mapping already. */
    private FixDecoder decoder() {
        return ParquetHistory.isAt(events)
                ? new FixDecoder(Mapping.BUILT_IN, settings.timeZone())
                : FixDecoder.of(settings);
    }

    /** Whether the events are a pipe, which gives them only once. */
    boolean isFleeting() {
        return Files.exists(events) && !Files.isRegularFile(events) && !Files.isDirectory(events);
    }

    Recording copiedTo(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(events)) {
            Files.copy(in, file);
        }
        return new Recording(file, deliveries, truth, settings);
    }

    /** Reads the events once for all the dispatchers, and returns what became of the fixes. */
    IngestReport play(String task, List<Dispatcher> dispatchers) {
        try {
            if (ParquetHistory.isAt(events)) {
                ParquetHistory.read(events, (records, count) -> play(task, records, count, dispatchers));
            } else {
                try (EventsFile file = EventsFile.open(events, decoder())) {
                    play(task, file.iterator(), file.size(), dispatchers);
                }
            }
        } catch (RuntimeException e) {
            throw e instanceof UsageException ? e : FullDisk.explain(e, ScratchFolder.PARENT);
        }
        return dispatchers.get(0).pipeline().total().fixes();
    }

    private void play(String task, Iterator<TopicRecord> records, long count, List<Dispatcher> dispatchers) {
        if (!records.hasNext()) {
            return;
        }
        try (ProgressBar progress = Progress.of(task, count)) {
            new Scheduler(
                            records.next(),
                            records,
                            new DeliverySchedule(deliveries),
                            BATCH_WINDOW,
                            new SideBySide(dispatchers))
                    .run(null, progress::stepBy);
        }
        dispatchers.forEach(Dispatcher::finish);
    }
}
