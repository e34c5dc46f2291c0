package couriereta.schedule;

import couriereta.advance.Advance;
import couriereta.advance.Cores;
import couriereta.advance.DestinationMemo;
import couriereta.advance.Stores;
import couriereta.estimate.Scorer;
import couriereta.fix.Reading;
import couriereta.ingest.Archive;
import couriereta.ingest.Ingest;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.memory.MemoryOrders;
import couriereta.memory.MemoryStores;
import couriereta.memory.MemoryStream;
import couriereta.recording.DeliverySchedule;
import couriereta.refresh.Refresh;
import couriereta.refresh.RefreshReport;
import couriereta.settings.Settings;
import couriereta.watch.Shard;
import couriereta.watch.Watch;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** The three use cases on stores in memory. Replay, evaluate and calibrate run on it. */
public final class MemoryPipeline implements Scheduler.Functions {
    private final MemoryStores memory = new MemoryStores();
    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final MemoryOrders orders = new MemoryOrders();
    private final FixDecoder decoder;
    private final Ingest ingest;
    private final Refresh refresh;
    private final Watch watch;

    private IngestHandler.Report total = IngestHandler.Report.NONE;
    private boolean started;
    private Instant nextSweep = Instant.MIN;

    public MemoryPipeline(Settings settings, FixDecoder decoder, Scorer scorer, Archive archive) {
        this(settings, decoder, scorer, archive, Cores.ALL);
    }

    public MemoryPipeline(Settings settings, FixDecoder decoder, Scorer scorer, Archive archive, Cores cores) {
        Advance advance = new Advance(settings, scorer, cores);
        Stores stores = memory.stores();
        this.decoder = decoder;
        DestinationMemo memo = new DestinationMemo(settings.destinationMemo());
        ingest = new Ingest(advance, memo, stores, archive, clock);
        refresh = new Refresh(orders, stores, settings, clock);
        watch = new Watch(advance, stores, Shard.Runner.ONE_BY_ONE, clock);
    }

    public MemoryStores memory() {
        return memory;
    }

    /** Of the rows written from now on. */
    public MemoryStream stream() {
        return MemoryStream.of(memory, clock);
    }

    /** Of all batches so far, without the rows' delays. */
    public IngestHandler.Report total() {
        return total;
    }

    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes changes) {
        clock.set(now);
        changes.removed().forEach(orders::remove);
        changes.put().forEach(orders::put);
        RefreshReport report;
        do {
            report = refresh.run();
            // A recording starts in the middle of a shift. Rows made before its first fixes would raise false alarms.
            if (started) {
                watch.follow(report.index(), report.holders());
            }
        } while (!report.isComplete() && report.written() + report.removed() > 0);
        started = true;
        return report.doubted() > 0;
    }

    @Override
    public void watch(Instant now) {
        clock.set(now);

        watch.run();
        if (!now.isBefore(nextSweep)) {
            memory.deleteExpiredStates(now);
            nextSweep = now.plus(SWEEP_EVERY);
        }
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        IngestHandler.Report fed = feed(now, batch, readings -> ingestDecoded(now, readings));
        total = total.plusCountsOf(new IngestHandler.Report(fed.records(), fed.empty(), IngestReport.NONE));
    }

    /** Decodes a batch as the handler does, and hands it on, in parts if it is large. */
    public IngestHandler.Report feed(Instant now, List<TopicRecord> batch, Consumer<List<Reading>> pipelines) {
        return KafkaEvents.feed(
                batch,
                decoder,
                readings -> {
                    pipelines.accept(readings);
                    return IngestReport.NONE;
                },
                now);
    }

    /** For readings that several pipelines share. The total then counts their fixes, but not their records. */
    public void ingestDecoded(Instant now, List<Reading> readings) {
        clock.set(now);
        total = total.plusCountsOf(new IngestHandler.Report(0, 0, ingest.run(readings)));
    }
}
