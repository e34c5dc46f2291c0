package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.lambda.Platform;
import couriereta.pipeline.Stores;
import couriereta.route.DestinationStore;
import couriereta.text.Found;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads snapshots, one at a time, through the functions' own stores. */
final class TableReader {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    /** The destinations change once a minute, and scanning them costs about as much as scanning the rows. */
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
        Found<EtaRow> rows = stores.etas().scan();
        if (cache == null || !now.isBefore(cacheReadAt.plus(KEEP_DESTINATIONS)) || isBehind(cache, rows)) {
            cache = stores.destinations().scan();
            cacheReadAt = now;
        }
        last = Snapshot.of(
                now, rows, cache, stores.couriers().scan(now).states().items(), platform.settings(), last);
        return last;
    }

    /** Whether this copy is from before the schedules' first runs, or some row was scored against a later refresh. */
    private static boolean isBehind(DestinationStore.Snapshot cache, Found<EtaRow> rows) {
        Instant refreshedAt = cache.refreshedAt();
        return refreshedAt == null
                || rows.items().values().stream().anyMatch(row -> row.revision().isAfter(refreshedAt));
    }
}
