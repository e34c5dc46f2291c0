package couriereta.route;

import static java.util.Objects.requireNonNull;

import couriereta.text.Ids;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a courier's stops between batches.
 *
 * @param stops the open ones and those that closed lately, by {@link Ids#key}
 * @param stays the latest few, oldest first
 * @param halted whether the last of them is going on
 * @param outOfSight whether the tracker has said, since a fix on the move, that it has none
 * @param latestNaming of the stop that the phone named last, which may have closed since
 */
public record RouteProgress(
        Map<Long, StopProgress> stops,
        List<Stay> stays,
        boolean halted,
        boolean outOfSight,
        @Nullable Naming latestNaming,
        DayProgress day) {

    public static final RouteProgress NONE =
            new RouteProgress(Map.of(), List.of(), false, false, null, DayProgress.NONE);

    public RouteProgress with(Map<Long, StopProgress> otherStops) {
        return new RouteProgress(otherStops, stays, halted, outOfSight, latestNaming, day);
    }

    public boolean isOpen(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null && stop.isOpen();
    }

    /** Whether the delivery is, or lately was, assigned to this courier. */
    public boolean isAssigned(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null && stop.assigned();
    }

    /** Whether the phone names this stop now. */
    public boolean isNamed(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null
                && stop.naming() != null
                && latestNaming != null
                && stop.naming().goesOnWith(latestNaming);
    }

    /** Whether the courier has moved on from this stop without reaching it. */
    public boolean isSkipped(String deliveryId) {
        StopProgress stop = stops.get(Ids.key(deliveryId));
        return stop != null && stop.turn() == Turn.SKIPPED;
    }

    /** Whether the database has given the courier anything to do. */
    public boolean hasRoute() {
        for (StopProgress stop : stops.values()) {
            if (stop.assigned() && stop.isOpen()) {
                return true;
            }
        }
        return false;
    }

    /** Whether no more fixes are expected that bear on a closed stop, given the time of the courier's newest. */
    public boolean isDoneWith(Delivery closed, Instant newest) {
        StopProgress stop = stops.get(Ids.key(closed.id()));
        Closing closing = requireNonNull(closed.closing());
        return stop == null ? !closing.publishedAt().isAfter(newest) : stop.isFinalAt(closing, newest);
    }
}
