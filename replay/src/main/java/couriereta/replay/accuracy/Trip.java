package couriereta.replay.accuracy;

import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.List;

/** A completed delivery, and the fixes that moved its row, oldest first. There is at least one. */
record Trip(List<Moment> moments, Instant deliveredAt) {
    /** All that was known when a fix came in. */
    record Moment(Sighting sighting, Delivery delivery, Instant now) {
        double straightKm() {
            return sighting.position().kmTo(delivery.destination());
        }
    }

    /** As it stood at the end. */
    Delivery delivery() {
        return moments.get(moments.size() - 1).delivery();
    }

    boolean wasLate() {
        return deliveredAt.isAfter(delivery().promise());
    }
}
