package couriereta.courier;

import couriereta.estimate.Habits;
import couriereta.estimate.Problem;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.estimate.Signal;
import couriereta.incident.IncidentProgress;
import couriereta.route.RouteProgress;
import couriereta.route.StopProgress;
import couriereta.text.Ids;
import couriereta.text.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one courier.
 *
 * @param courierId as {@link Ids#fold} gives it. The sightings have the phone's own spelling.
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
        PhoneHealth phone,
        Breaker breaker,
        UnconfirmedJumps jumps,
        RecentFixes recentFixes,
        RedeliveryLog log,
        RouteProgress route,
        Habits habits,
        Map<Long, RowDigest> written,
        @Nullable IncidentProgress incident) {

    public static CourierState blank(String courierId, long version) {
        return new CourierState(
                courierId,
                version,
                Instant.EPOCH,
                List.of(),
                PhoneHealth.WELL,
                Breaker.CLOSED,
                UnconfirmedJumps.NONE,
                RecentFixes.NONE,
                RedeliveryLog.EMPTY,
                RouteProgress.NONE,
                Habits.NONE,
                Map.of(),
                null);
    }

    public CourierState receivedAt(Instant time) {
        return new CourierState(
                courierId,
                version,
                time,
                sightings,
                phone,
                breaker,
                jumps,
                recentFixes,
                log,
                route,
                habits,
                written,
                incident);
    }

    /** With these instead of its own stops and their rows. */
    public CourierState with(Map<Long, StopProgress> stops, Map<Long, RowDigest> rows) {
        return new CourierState(
                courierId,
                version,
                lastReceivedAt,
                sightings,
                phone,
                breaker,
                jumps,
                recentFixes,
                log,
                route.with(stops),
                habits,
                rows,
                incident);
    }

    /** The newest good fix, whatever it named. */
    public @Nullable Sighting newest() {
        return sightings.isEmpty() ? null : sightings.get(0);
    }

    /** Whether the courier can be asked to help. */
    public boolean isLive(Scorer scorer, Instant now) {
        Sighting newest = newest();
        return newest != null
                && !breaker.open()
                && scorer.signalAfter(Timestamps.between(newest.eventTime(), now)) == Signal.LIVE;
    }

    public @Nullable Problem problem(Instant now, CourierRules rules) {
        return phone.problem(lastReceivedAt, now, rules);
    }

    /** When the phone was last heard, if the courier has no route or names a delivery that is not on it. Otherwise null. */
    public @Nullable Instant offRouteAt() {
        boolean onRoute = route.hasRoute() && isOnRoute(phone.lastNamed());
        for (Sighting fix : sightings) {
            onRoute &= isOnRoute(fix.deliveryId());
        }
        Sighting newest = newest();
        return onRoute
                ? null
                : newest != null && newest.eventTime().isAfter(lastReceivedAt) ? newest.eventTime() : lastReceivedAt;
    }

    private boolean isOnRoute(@Nullable String deliveryId) {
        return deliveryId == null || (route.isAssigned(deliveryId) && route.isOpen(deliveryId));
    }
}
