package couriereta.replay.accuracy;

import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.List;

/**
 * A courier's way straight to one door, with no other stop and no wait for a window in it.
 *
 * @param stop without its window and its time at the door, so that an estimate for it is of travel alone
 * @param moments oldest first; there is at least one
 * @param queuedMinutes for how long dispatchers saw it as a later stop
 * @param drivenKm from where {@link Moment#drivenKm} counts, to the door
 */
record Trip(
        Completed completed,
        Delivery stop,
        List<Moment> moments,
        double queuedMinutes,
        double drivenKm,
        Instant arrivedAt) {
    /** A fix on the way, and how far the courier had come by then. */
    record Moment(Sighting sighting, double drivenKm) {}

    double straightKm(Sighting from) {
        return from.position().kmTo(stop.destination());
    }
}
