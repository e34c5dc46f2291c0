package couriereta.refresh;

import couriereta.advance.Stores;
import couriereta.courier.CourierRules;
import couriereta.courier.CourierState;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Lifetime;
import couriereta.route.Route;
import couriereta.text.Found;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks after the closed stops on the routes that a run has read: none keeps a row, and each is dropped once no fix can bear on it. */
record ClosedStops(Stores stores, CourierRules rules, Instant now) {

    /**
     * Takes the stops that are due off their routes.
     *
     * @param loose the ids whose row should be gone by now
     * @return the ids of which nothing is to be kept
     */
    Set<String> tidy(RouteComparison found, Set<String> loose) {
        Set<String> ids = new HashSet<>();
        Set<String> couriers = new HashSet<>();
        found.stops.forEach((owner, stops) -> {
            // Watch mends the rows of a courier only while they have an open stop.
            boolean unwatched = stops.values().stream().noneMatch(Delivery::isOpen)
                    && stops.keySet().stream().anyMatch(loose::contains)
                    && !Route.isStandIn(owner);
            for (Delivery stop : stops.values()) {
                boolean old = isClosedFor(Lifetime.RETURNS_WITHIN, stop);
                if (!stop.isOpen() && !stop.isHandedOver() && (old || unwatched || loose.contains(stop.id()))) {
                    ids.add(stop.id());
                }
                if (old && !Route.isStandIn(owner)) {
                    couriers.add(owner);
                }
            }
        });
        ids.removeAll(found.changed.keySet());
        Set<String> withRow = stores.etas().find(ids).keys();
        Found<CourierState> states = stores.couriers().find(couriers);
        Set<String> dropped = new HashSet<>();
        found.stops.forEach((owner, stops) -> {
            for (Delivery stop : List.copyOf(stops.values())) {
                boolean keepsRow = !stop.isHandedOver() && withRow.contains(stop.id());
                if (isClosedFor(rules.stateTtl(), stop)
                        || (!keepsRow
                                && isOver(stop, states.get(owner))
                                && (stop.isHandedOver() || ids.contains(stop.id())))) {
                    stops.remove(stop.id());
                    if (!stop.isHandedOver()) {
                        dropped.add(stop.id());
                        found.changed.remove(stop.id());
                    }
                } else if (keepsRow) {
                    // An invocation died, or made the row too late. A new revision has the stop ended once more.
                    Delivery again = stop.withRevision(found.revisionAfter(stop));
                    stops.put(stop.id(), again);
                    found.changed.put(stop.id(), again);
                }
            }
        });
        return dropped;
    }

    /** Where there is no phone to go by, any fix that is young enough to be accepted may yet come. */
    private boolean isOver(Delivery stop, @Nullable CourierState state) {
        Sighting newest = state == null ? null : state.newest();
        if (!isClosedFor(Lifetime.RETURNS_WITHIN, stop)) {
            return false;
        }
        return (state == null || newest == null)
                ? isClosedFor(rules.filter().maxAge(), stop)
                : state.route().isDoneWith(stop, newest.eventTime());
    }

    private boolean isClosedFor(Duration time, Delivery stop) {
        return stop.closing() != null && stop.closing().publishedAt().plus(time).isBefore(now);
    }
}
