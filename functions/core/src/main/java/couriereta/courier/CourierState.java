package couriereta.courier;

import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.route.RouteProgress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one courier.
 *
 * @param version 0 until first stored; each write raises it by one, on condition that no other write has
 * @param lastReceivedAt the latest receipt of any fix, good or bad
 * @param sightings the newest good fix, then the newest that named each of a few deliveries not on the courier's route
 * @param recentFixes the {@link DedupeWindow}
 * @param written the row that each of the route's stops was last given, by {@link Ids#key}
 */
public record CourierState(
        String courierId,
        long version,
        Instant lastReceivedAt,
        List<Sighting> sightings,
        Breaker breaker,
        UnconfirmedJumps jumps,
        List<Remembered> recentFixes,
        RedeliveryLog log,
        RouteProgress route,
        Map<Long, RowDigest> written) {

    public static CourierState blank(String courierId, long version) {
        return new CourierState(
                courierId,
                version,
                Instant.EPOCH,
                List.of(),
                Breaker.CLOSED,
                UnconfirmedJumps.NONE,
                List.of(),
                RedeliveryLog.EMPTY,
                RouteProgress.NONE,
                Map.of());
    }

    /** The newest good fix, whatever it named. */
    public @Nullable Sighting newest() {
        return sightings.isEmpty() ? null : sightings.get(0);
    }
}
