package couriereta.route;

import couriereta.geo.Position;
import couriereta.text.Ids;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a courier's stops between batches.
 *
 * @param stops the open ones and those that closed lately, by {@link Ids#key}
 * @param haltedAt where the courier seems to be standing
 * @param latestNaming of the stop that the phone named last, which may have closed since
 */
public record RouteProgress(
        Map<Long, StopProgress> stops,
        @Nullable Position haltedAt,
        @Nullable Naming latestNaming) {
    public static final RouteProgress NONE = new RouteProgress(Map.of(), null, null);

    public boolean isOpen(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null && stop.isOpen();
    }

    /** Whether the delivery is, or lately was, assigned to this courier. */
    public boolean isAssigned(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null && stop.assigned();
    }

    /** Whether the database has given the courier anything to do. */
    public boolean hasRoute() {
        return stops.values().stream().anyMatch(stop -> stop.assigned() && stop.isOpen());
    }
}
