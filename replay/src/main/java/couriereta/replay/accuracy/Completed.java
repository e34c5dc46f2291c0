package couriereta.replay.accuracy;

import couriereta.route.Delivery;
import java.time.Instant;

/**
 * A delivery that was made.
 *
 * @param number its place among them all, from 0, in order of delivery
 * @param delivery as it stood at the end
 */
record Completed(int number, Delivery delivery, Instant deliveredAt) {
    boolean wasLate() {
        return deliveredAt.isAfter(delivery.promise());
    }
}
