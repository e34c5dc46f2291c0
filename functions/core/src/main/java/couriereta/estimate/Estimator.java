package couriereta.estimate;

import couriereta.text.Labelled;
import java.time.Duration;

/** A way to tell how long a leg takes. */
public interface Estimator {
    Travel travel(Leg leg);

    /** How long the courier has already been standing at the leg's door, if the estimator can tell. */
    default Duration spentAtDoor(Leg leg) {
        return Duration.ZERO;
    }

    /** Whether {@link Travel}'s earliest and latest say anything, and so belong in the row. */
    boolean givesRange();

    /** The values of {@code ETA_ESTIMATOR}. */
    enum Kind implements Labelled {
        ADAPTIVE,
        CLASSIC
    }
}
