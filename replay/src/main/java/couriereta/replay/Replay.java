package couriereta.replay;

import couriereta.check.Assessment;
import couriereta.check.Check;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.local.LocalArchive;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.recording.FullDisk;
import couriereta.schedule.Scheduler;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** One replay, from starting the engine to publishing the results. */
record Replay(
        Engine.Kind kind,
        Map<String, String> variables,
        Duration window,
        @Nullable Instant until) {

    /** Few enough to add only a second to a long replay. */
    private static final int FIXES_CHECKED = 20_000;

    Summary run(EventsFile events, List<DeliverySpan> deliveries, OutputFolder out, ScratchFolder scratch) {
        Instant start = events.size() == 0 ? null : events.iterator().next().receivedAt();
        if (start != null && until != null && until.isBefore(start)) {
            throw new UsageException("--until " + until + " is before the first record, at " + start);
        }
        Settings settings = Settings.from(variables);
        Assessment assessment = start == null ? null : Check.run(events, deliveries, settings, FIXES_CHECKED);
        Path updates = scratch.resolve(OutputFolder.UPDATES);
        Path notified = scratch.resolve(OutputFolder.NOTIFICATIONS);
        Path etas = scratch.resolve(OutputFolder.ETAS);
        Path reportFile = scratch.resolve(OutputFolder.REPORT);

        try (RowLog log = new RowLog(updates);
                NotificationLog notifications = new NotificationLog(notified);
                Engine engine = start(settings, scratch, log, notifications)) {
            Instant end = start == null ? null : play(events, deliveries, engine);
            Engine.Outcome outcome = engine.finish();
            log.finish();
            try (RowLog rows = new RowLog(etas)) {
                outcome.rows()
                        .forEach(
                                row -> rows.add(EtaItem.flat(row, settings.eta().rowTtl())));
            }
            List<Standing> standings =
                    end == null ? List.of() : Standing.of(deliveries, outcome.rows(), outcome.archive(), end);
            Report report = Report.of(start, end, outcome, standings, log.withEta());
            Report.JSON.writerWithDefaultPrettyPrinter().writeValue(reportFile.toFile(), report);

            out.publish(outcome.archive(), List.of(updates, notified, etas, reportFile));
            return new Summary(report, standings, assessment);
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), ScratchFolder.PARENT);
        } catch (RuntimeException e) {
            throw e instanceof UsageException ? e : FullDisk.explain(e, ScratchFolder.PARENT);
        }
    }

    /** Returns when the clock stopped. */
    private Instant play(EventsFile events, List<DeliverySpan> deliveries, Engine engine) {
        Iterator<TopicRecord> records = events.iterator();
        try (ProgressBar progress = Progress.of("Replaying", events.size())) {
            return new Scheduler(records.next(), records, new DeliverySchedule(deliveries), window, engine)
                    .run(until, progress::stepBy);
        }
    }

    private Engine start(Settings settings, ScratchFolder scratch, RowLog log, NotificationLog notifications)
            throws IOException {
        return switch (kind) {
            case MEMORY ->
                new MemoryEngine(
                        settings,
                        new LocalArchive(scratch.resolve("archive"), scratch.resolve(".")),
                        log,
                        notifications);
            case SERVICES -> new ServicesEngine(variables, log, notifications);
        };
    }
}
