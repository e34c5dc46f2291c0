package couriereta.estimate;

import couriereta.text.Labelled;

/** Where a delivery stands against its promise. */
public enum SlaStatus implements Labelled {
    ON_TIME,
    AT_RISK,
    /** The promise has passed. */
    LATE
}
