package couriereta.estimate;

import couriereta.route.Stop;
import couriereta.text.Labelled;
import java.time.Duration;
import java.util.List;

/** A way to tell how long a leg takes, and the door at its end. */
public interface Estimator {

    Travel travel(Leg leg);

    Priors priors(Habits habits);

    /** At a door whose stops state no service time. */
    Duration usualDoorTime();

    /** For these stops, which share a door. Finding the bell and the customer takes the same time for one parcel or ten. */
    default Travel doorTime(List<Stop> door, Habits habits) {
        Duration stated = Stop.statedTime(door);
        boolean anyUnstated = false;
        for (Stop stop : door) {
            anyUnstated |= stop.delivery().details().serviceTime() == null;
        }
        Travel unstated = anyUnstated ? unstatedDoorTime(habits) : Travel.exactly(Duration.ZERO);
        return new Travel(
                stated.plus(unstated.likely()), stated.plus(unstated.earliest()), stated.plus(unstated.latest()));
    }

    Travel unstatedDoorTime(Habits habits);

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
