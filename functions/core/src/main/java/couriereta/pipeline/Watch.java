package couriereta.pipeline;

import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Shard;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Advances couriers by the clock, repairs what a crash left, removes finished deliveries and counts the fleet. A small fleet is read
 * and advanced whole. A large one is shared out, and each shard works only on what is {@link Due}.
 */
public final class Watch {
    /** Each may bring in a whole route. The rest wait for a later run, or for their courier's next batch. */
    private static final int MOST_DELIVERIES_AT_ONCE = 4_000;

    static final int MOST_FOLLOWED = 200;

    private final Advance advance;
    private final Stores stores;
    private final Clock clock;

    public Watch(Settings settings, Scorer scorer, Stores stores, Clock clock) {
        advance = new Advance(settings, scorer);
        this.stores = stores;
        this.clock = clock;
    }

    /** With any shards one after the other. */
    public WatchReport run() {
        return run(shards -> shards.stream().map(this::runShard).toList());
    }

    /** {@code runAll} has {@link #runShard} called for each, and throws unless all succeed: a part of the fleet is never reported. */
    public WatchReport run(Function<List<Shard>, List<WatchReport>> runAll) {
        DestinationStore.Notes notes = stores.destinations().notes();
        Sweep sweep = new Sweep(advance, stores, clock, notes.isFilled());
        List<Shard> shards = Shard.allFor(
                notes.census().deliveries(), advance.settings().scale().shardDeliveries());
        Instant now = sweep.now();
        WatchReport report = shards.size() == 1
                ? WatchReport.of(sweep.over(Excerpt.ofAll(stores, now)), sweep)
                : runAll.apply(shards).stream().reduce(WatchReport::plus).orElseThrow();
        if (shards.size() > 1) {
            auditOf(notes).complete(stores.destinations());
        }
        stores.destinations().mark(DestinationStore.Mark.WATCHED, now);
        Instant refreshedAt = notes.marks().get(DestinationStore.Mark.REFRESHED);
        return refreshedAt == null ? report : report.withCacheAge(Duration.between(refreshedAt, now));
    }

    /** It counts its own share of the rows, whoever's they are, so that each is counted once. */
    public WatchReport runShard(Shard shard) {
        DestinationStore.Notes notes = stores.destinations().notes();
        Sweep sweep = new Sweep(advance, stores, clock, notes.isFilled());
        Audit audit = auditOf(notes);
        Due due = new Due(advance, sweep.now());

        CourierStore.Snapshot couriers = stores.couriers().scan(shard, due.now());
        sweep.over(Excerpt.around(stores, due.couriersIn(couriers), Set.of(), couriers.parked()));

        Found<EtaRow> rows = stores.etas().scan(shard);
        DestinationStore.Snapshot cache = stores.destinations().scan(shard);
        Map<String, EtaRow> counted = new HashMap<>(rows.items());
        sweep.over(around(due.couriersToAudit(cache, audit), due.deliveriesIn(rows, cache, stores, audit)))
                .forEach(row -> counted.replace(row.deliveryId(), row));
        counted.keySet().removeAll(sweep.removed);
        return WatchReport.of(counted.values(), sweep);
    }

    /**
     * Takes what refresh has just changed to the rows, without waiting for a fix or the next run. Of more changes than it can make in a
     * moment, it leaves those of live couriers to their next batches. It counts no gauges.
     */
    public WatchReport follow(RefreshReport refreshed) {
        Sweep sweep = new Sweep(advance, stores, clock, /* cacheIsFilled= */ false);
        sweep.remove(refreshed.removedIds());
        List<Delivery> changed = refreshed.changed();
        if (changed.size() > MOST_FOLLOWED) {
            changed = new Due(advance, sweep.now()).withoutALiveCourier(changed, stores.couriers());
        }
        sweep.over(around(Set.of(), changed.stream().map(Delivery::id).toList()));
        return WatchReport.of(List.of(), sweep);
    }

    private Audit auditOf(DestinationStore.Notes notes) {
        return Audit.of(notes, advance.settings().scale().auditMinutes());
    }

    private Excerpt around(Set<String> couriers, List<String> deliveries) {
        return Excerpt.around(
                stores,
                couriers,
                deliveries.stream().limit(MOST_DELIVERIES_AT_ONCE).collect(Collectors.toSet()),
                List.of());
    }
}
