package couriereta.estimate;

import couriereta.route.Stop;
import couriereta.text.Labelled;
import java.time.Duration;
import java.util.List;

/** A way to tell how long a leg takes, and the door at its end. */
public interface Estimator {

    Travel travel(Leg leg);

    /** At a door whose stops state no service time. */
    Duration usualDoorTime();

    /** For these stops, which share a door. Finding the bell and the customer takes the same time for one parcel or ten. */
    default Duration doorTime(List<Stop> door) {
        Duration stated = Duration.ZERO;
        boolean anyUnstated = false;
        for (Stop stop : door) {
            Duration service = stop.delivery().details().serviceTime();
            anyUnstated |= service == null;
            stated = service == null ? stated : stated.plus(service);
        }
        return anyUnstated ? stated.plus(usualDoorTime()) : stated;
    }

    /** Whether a courier who is lost is taken to have kept going until they were given up for lost. */
    boolean creditsSilence();

    /** Whether {@link Travel}'s earliest and latest say anything, and so belong in the row. */
    boolean givesRange();

    /** The values of {@code ETA_ESTIMATOR}. */
    enum Kind implements Labelled {
        ADAPTIVE,
        CLASSIC
    }
}
