package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.lambda.Platform;
import couriereta.pipeline.Excerpt;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.text.Found;
import couriereta.text.Shard;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Reads snapshots, one at a time, through the functions' own stores. */
final class TableReader {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Scanning the destinations costs about as much as scanning the rows. */
    private static final Duration KEEP_DESTINATIONS = Duration.ofSeconds(30);

    /** In a large fleet, the at-risk deliveries that are read, each with the rest of its route. */
    static final int WORST = 500;

    /** About a hundred couriers' states are read to see that positions still arrive. */
    private static final int SAMPLED_DELIVERIES = 500;

    private final Platform platform;
    private final Focus focus;
    private DestinationStore.@Nullable Snapshot cache;
    private @Nullable Snapshot last;
    private Instant cacheReadAt = Instant.EPOCH;

    TableReader(Platform platform, Focus focus) {
        this.platform = platform;
        this.focus = focus;
    }

    synchronized Snapshot read() {
        Instant now = platform.clock().instant();
        Stores stores = platform.stores(platform.calls(TIME_LIMIT));
        DestinationStore.Notes notes = notesOf(stores);
        last = notes.census().deliveries() > platform.settings().scale().shardDeliveries()
                ? readPart(stores, notes, now)
                : readAll(stores, now);
        return last;
    }

    /** Release 0.1.0 asked for nothing but {@code Scan}, and credentials with only that still read a fleet whole. */
    private static DestinationStore.Notes notesOf(Stores stores) {
        try {
            return stores.destinations().notes();
        } catch (AwsServiceException refusal) {
            if (!"AccessDeniedException".equals(refusal.awsErrorDetails().errorCode())) {
                throw refusal;
            }
            return new DestinationStore.Notes(Map.of(), DestinationStore.Census.NONE);
        }
    }

    private Snapshot readPart(Stores stores, DestinationStore.Notes notes, Instant now) {
        Set<String> named = focus.id() == null ? Set.of() : Set.of(focus.id());
        Set<String> deliveries = new HashSet<>(named);
        if (focus.id() == null) {
            deliveries.addAll(stores.etas().worst(focus.zones(), WORST));
        }
        Excerpt part = Excerpt.around(stores, named, deliveries, List.of());
        int fleet = notes.census().deliveries();
        Shard sample = Shard.allFor(fleet, SAMPLED_DELIVERIES).get(0);
        return Snapshot.of(
                        now,
                        part.rows(),
                        new DestinationStore.Snapshot(
                                part.cache().cached(), part.cache().routes(), notes.marks()),
                        part.couriers().states().items(),
                        platform.settings(),
                        last)
                .asPartOf(new Snapshot.Fleet(
                        fleet,
                        List.copyOf(stores.couriers()
                                .scan(sample, now)
                                .states()
                                .items()
                                .values())));
    }

    private Snapshot readAll(Stores stores, Instant now) {
        Found<EtaRow> rows = stores.etas().scan();
        if (cache == null || !now.isBefore(cacheReadAt.plus(KEEP_DESTINATIONS)) || isBehind(cache, rows)) {
            cache = stores.destinations().scan();
            cacheReadAt = now;
        }
        return Snapshot.of(
                now, rows, cache, stores.couriers().scan(now).states().items(), platform.settings(), last);
    }

    /** Whether this copy is from before the schedules' first runs, or some row was scored against a later refresh. */
    private static boolean isBehind(DestinationStore.Snapshot cache, Found<EtaRow> rows) {
        Instant refreshedAt = cache.refreshedAt();
        if (refreshedAt == null) {
            return true;
        }
        // Between two runs, refresh changes deliveries without moving its mark.
        return rows.items().values().stream()
                .filter(row -> row.revision().isAfter(refreshedAt))
                .anyMatch(row -> {
                    Delivery cached = cache.deliveries().get(row.deliveryId());
                    return cached == null || cached.revision().isBefore(row.revision());
                });
    }
}
