package couriereta.route;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The copy of the active deliveries that ingest and watch read. */
public interface DestinationStore {
    /** How long a copy outlives its last write. Refresh renews those that stay active. */
    Duration RETENTION = Duration.ofDays(7);

    /** Those of the ids that are cached. */
    Map<String, Delivery> find(Set<String> ids);

    Snapshot scan();

    void putAll(List<Delivery> deliveries);

    void deleteAll(List<String> ids);

    void markRefreshed(Instant at);

    /** Lets the board tell a calm fleet from a watch that has stopped. */
    void markWatched(Instant at);

    /** The whole cache, by id, and when refresh and watch last completed: null if they never have. */
    record Snapshot(
            Map<String, Delivery> deliveries,
            @Nullable Instant refreshedAt,
            @Nullable Instant watchedAt) {}
}
