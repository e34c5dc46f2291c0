package couriereta.replay.schedule;

import couriereta.estimate.Scorer;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.memory.MemoryStores;
import couriereta.memory.MemoryStream;
import couriereta.pipeline.Archive;
import couriereta.pipeline.DestinationMemo;
import couriereta.pipeline.Hold;
import couriereta.pipeline.Ingest;
import couriereta.pipeline.Refresh;
import couriereta.pipeline.Stores;
import couriereta.pipeline.Watch;
import couriereta.replay.files.DeliverySchedule;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.settings.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The three use cases on stores in memory, with a map for the orders database. Replay, evaluate and calibrate run on it. */
public final class MemoryPipeline implements Scheduler.Functions {
    private final MemoryStores memory = new MemoryStores();
    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final Map<String, Delivery> orders = new HashMap<>();
    private final FixDecoder decoder;
    private final Hold ingest;
    private final Refresh refresh;
    private final Watch watch;

    private IngestHandler.Report total = IngestHandler.Report.NONE;
    private Instant nextSweep = Instant.MIN;

    public MemoryPipeline(Settings settings, FixDecoder decoder, Scorer scorer, Archive archive) {
        Stores stores = memory.stores();
        this.decoder = decoder;
        DestinationMemo memo = new DestinationMemo(settings.destinationMemo());
        ingest = Hold.turnedOff(memory.heldStore(), new Ingest(settings, scorer, memo, stores, archive, clock), clock);
        refresh = new Refresh(
                () -> new DeliverySource.Listing(List.copyOf(orders.values()), List.of(), List.of()),
                stores.destinations(),
                settings,
                clock);
        watch = new Watch(settings, scorer, stores, clock);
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
        changes.put().forEach(delivery -> orders.put(delivery.id(), delivery));
        return refresh.run(noUpdatedAt -> {}).doubted() > 0;
    }

    @Override
    public void watch(Instant now) {
        clock.set(now);
        ingest.release(nothingIsHeld -> {});
        watch.run();
        if (!now.isBefore(nextSweep)) {
            memory.deleteExpiredStates(now);
            nextSweep = now.plus(SWEEP_EVERY);
        }
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        clock.set(now);
        total = total.plusCountsOf(IngestHandler.feed(KafkaEvents.of(batch), decoder, ingest::run, now));
    }
}
