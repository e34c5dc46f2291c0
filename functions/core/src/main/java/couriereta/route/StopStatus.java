package couriereta.route;

import couriereta.text.Labelled;

/** Where a stop stands in its courier's route. */
public enum StopStatus implements Labelled {
    QUEUED,
    /** The courier is on the way to this door. */
    NEXT,
    ARRIVED,
    DEPARTED
}
