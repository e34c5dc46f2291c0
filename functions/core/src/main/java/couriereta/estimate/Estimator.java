package couriereta.estimate;

import couriereta.text.Labelled;
import java.time.Duration;

/** A way to tell how long a leg takes, and the door at its end. */
public interface Estimator {

    Travel travel(Leg leg);

    Priors priors(Habits habits);

    /** At a door whose stops state no service time. */
    Duration usualDoorTime();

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
