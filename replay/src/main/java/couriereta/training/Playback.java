package couriereta.training;

import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.recording.FullDisk;
import couriereta.replay.Progress;
import couriereta.schedule.Scheduler;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/**
 * Plays a fleet's past fixes and orders to the functions, any number of times.
 *
 * @param file the events, read and sorted once for all the times; null for the Parquet history
 */
record Playback(Path events, @Nullable EventsFile file, List<DeliverySpan> deliveries, Settings settings) {
    /** As in the stack, and in replay by default. */
    private static final Duration BATCH_WINDOW = Duration.ofSeconds(15);

    Playback(Path history, List<DeliverySpan> deliveries, Settings settings) {
        this(history, null, deliveries, settings);
    }

    /** It can be played for as long as {@code scratch} is open. */
    static Playback of(Path given, List<DeliverySpan> deliveries, Settings settings, ScratchFolder scratch) {
        Path events = rereadable(given, scratch);
        if (ParquetHistory.isAt(events)) {
            return new Playback(events, deliveries, settings);
        }
        EventsFile file = EventsFile.open(events, FixDecoder.of(settings), scratch.resolve("."));
        scratch.onClose(file::close);
        return new Playback(events, file, deliveries, settings);
    }

    /** A pipe is copied, since a look at its first bytes would use them up. */
    private static Path rereadable(Path events, ScratchFolder scratch) {
        if (!Files.exists(events) || Files.isRegularFile(events) || Files.isDirectory(events)) {
            return events;
        }
        Path copy = scratch.resolve("events");
        try (InputStream in = Files.newInputStream(events)) {
            Files.copy(in, copy);
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), ScratchFolder.PARENT);
        }
        return copy;
    }

    /** The history has been through the mapping already. */
    FixDecoder decoder() {
        return file == null ? new FixDecoder(Mapping.BUILT_IN, settings.timeZone()) : FixDecoder.of(settings);
    }

    /**
     * Plays the records that were received from {@code start} on.
     *
     * @param until is given the time of the last batch, and says how long refresh and watch go on
     */
    void play(
            Instant start,
            UnaryOperator<Instant> until,
            String task,
            Scheduler.Functions functions,
            Consumer<EventsFile> onOpen) {
        try {
            if (file == null) {
                ParquetHistory.read(
                        events, (records, count) -> schedule(start, until, task, functions, records, count));
            } else {
                onOpen.accept(file);
                schedule(start, until, task, functions, file.iterator(), file.size());
            }
        } catch (RuntimeException e) {
            throw e instanceof UsageException ? e : FullDisk.explain(e, ScratchFolder.PARENT);
        }
    }

    private void schedule(
            Instant start,
            UnaryOperator<Instant> until,
            String task,
            Scheduler.Functions functions,
            Iterator<TopicRecord> records,
            long count) {
        try (ProgressBar progress = Progress.of(task, count)) {
            while (records.hasNext()) {
                TopicRecord first = records.next();
                if (first.receivedAt().isBefore(start)) {
                    progress.step();
                } else {
                    Scheduler scheduler =
                            new Scheduler(first, records, new DeliverySchedule(deliveries), BATCH_WINDOW, functions);
                    scheduler.runMinutesUpTo(until.apply(scheduler.run(null, progress::stepBy)));
                }
            }
        }
    }
}
