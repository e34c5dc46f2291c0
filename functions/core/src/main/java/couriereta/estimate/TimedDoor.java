package couriereta.estimate;

import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Position;
import couriereta.route.Stop;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The stops at one door, and when the courier gets there, be it before their windows. For a door that they are at, that is now.
 *
 * @param unlearned the same without a model
 * @param due the likely arrival as the estimator gave it, which may have passed
 * @param paused for how long on the way there the courier is on a break, or has not begun their shift
 */
record TimedDoor(List<Stop> stops, Arrival reached, Arrival unlearned, Instant due, Duration paused) {
    TimedDoor at(Arrival other) {
        return new TimedDoor(stops, other, unlearned, due, paused);
    }

    Position position() {
        return stops.get(0).delivery().destination();
    }

    int pickups() {
        int count = 0;
        for (Stop stop : stops) {
            count += stop.delivery().details().isPickup() ? 1 : 0;
        }
        return count;
    }

    boolean isReached() {
        return stops.get(0).visit().hasArrived();
    }

    /** When the courier is there and every stop's window is open. */
    Instant served() {
        Instant there = requireNonNullElse(stops.get(0).visit().arrivedAt(), reached.likely());
        return Timestamps.latest(there, opens(stops));
    }

    /** The start of the last of their windows. */
    static Instant opens(List<Stop> door) {
        Instant last = Instant.MIN;
        for (Stop stop : door) {
            last = Timestamps.latest(
                    last, requireNonNullElse(stop.delivery().details().windowStart(), last));
        }
        return last;
    }
}
