package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;

/** A delivery, and its courier's visit to it so far. */
public record Stop(Delivery delivery, Visit visit) {
    /** The service times that these stops state, together. */
    public static Duration statedTime(List<Stop> stops) {
        Duration stated = Duration.ZERO;
        for (Stop stop : stops) {
            stated = stated.plus(requireNonNullElse(stop.delivery().details().serviceTime(), Duration.ZERO));
        }
        return stated;
    }
}
