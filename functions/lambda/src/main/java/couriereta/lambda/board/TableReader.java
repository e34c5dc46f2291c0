package couriereta.lambda.board;

import couriereta.advance.Stores;
import couriereta.estimate.EtaRow;
import couriereta.lambda.Platform;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.text.Found;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads snapshots, one at a time, through the functions' own stores. */
final class TableReader {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** Scanning the destinations costs about as much as scanning the rows. */
    private static final Duration KEEP_DESTINATIONS = Duration.ofSeconds(30);

    private final Platform platform;

    private DestinationStore.@Nullable Snapshot cache;
    private @Nullable Snapshot last;
    private Instant cacheReadAt = Instant.EPOCH;

    TableReader(Platform platform) {
        this.platform = platform;
    }

    synchronized Snapshot read() {
        Instant now = platform.clock().instant();
        Stores stores = platform.stores(platform.calls(TIME_LIMIT));
        last = readAll(stores, now);
        return last;
    }

    private Snapshot readAll(Stores stores, Instant now) {
        Found<EtaRow> rows = stores.etas().scan();
        if (cache == null || !now.isBefore(cacheReadAt.plus(KEEP_DESTINATIONS)) || isBehind(cache, rows)) {
            cache = stores.destinations().scan();
            cacheReadAt = now;
        }
        return Snapshot.of(now, rows, cache, stores.couriers().scan().items(), platform.settings(), last);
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
