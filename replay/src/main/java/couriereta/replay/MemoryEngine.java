package couriereta.replay;

import couriereta.estimate.Scorer;
import couriereta.fix.Rejection;
import couriereta.ingest.Archive;
import couriereta.lambda.ModelFile;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.events.CloudEvent;
import couriereta.lambda.firehose.ArchiveRecords;
import couriereta.lambda.mapping.Entry;
import couriereta.local.LocalArchive;
import couriereta.local.TopicRecord;
import couriereta.memory.MemoryStream;
import couriereta.notify.Change;
import couriereta.notify.News;
import couriereta.notify.Outcome;
import couriereta.notify.RowChange;
import couriereta.recording.DeliverySchedule;
import couriereta.schedule.MemoryPipeline;
import couriereta.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A {@link MemoryPipeline} on this thread, and on another all that turns its results into files and figures. */
final class MemoryEngine implements Engine {
    private final BackgroundWorker background = new BackgroundWorker();
    private final LocalArchive archive;
    private final RowLog rows;
    private final NotificationLog notifications;
    private final Settings settings;
    private final MemoryPipeline pipeline;
    private final MemoryStream stream;
    private final ComputedCapacity capacity;

    MemoryEngine(Settings settings, LocalArchive archive, RowLog rows, NotificationLog notifications) {
        this.settings = settings;
        this.notifications = notifications;
        this.archive = archive;
        this.rows = rows;
        Scorer scorer = ModelFile.deployedScorer(settings);
        pipeline = new MemoryPipeline(settings, FixDecoder.of(settings), scorer, new Archive() {
            @Override
            public void addToHistory(List<Entry> entries) {
                background.add(() -> archive.history().append(ArchiveRecords.history(entries, settings.timeZone())));
            }

            @Override
            public void quarantine(List<Rejection> rejections) {
                background.add(() -> archive.appendQuarantine(ArchiveRecords.quarantine(rejections)));
            }
        });
        capacity = new ComputedCapacity(pipeline.memory(), settings.eta().rowTtl(), background::add, rows::add);
        stream = pipeline.stream();
    }

    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        capacity.addForRefresh();
        boolean inDoubt = pipeline.refresh(now, orders);
        endInvocation();
        return inDoubt;
    }

    @Override
    public void watch(Instant now) {
        capacity.addForWatch();
        pipeline.watch(now);
        endInvocation();
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        capacity.addForIngest(
                batch.stream().map(TopicRecord::partition).distinct().count());
        pipeline.ingest(now, batch);
        endInvocation();
    }

    private void endInvocation() {
        List<RowChange> ofRows = stream.take();
        capacity.addForNotify(ofRows);
        List<Change> changes = new ArrayList<>(ofRows);
        changes.addAll(stream.takeIncidents());
        background.add(() -> announce(changes));
        background.add(rows::flush);
        background.handOver();
    }

    private void announce(List<Change> changes) {
        List<News> news = changes.stream()
                .<News>flatMap(change -> change.notifications().stream())
                .toList();
        archive.timeline().append(ArchiveRecords.timeline(news, settings.timeZone()));
        news.stream()
                .filter(one -> settings.busEvents().contains(one.type()))
                .forEach(one -> notifications.add(
                        CloudEvent.of(one, settings.resources().stage())));
        notifications.flush();
    }

    @Override
    public Outcome finish() {
        background.finish();
        return new Outcome(pipeline.total(), pipeline.memory().rows.items().values(), capacity.total(), archive);
    }

    @Override
    public void close() {
        background.close();
    }
}
