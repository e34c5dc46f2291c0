package couriereta.estimate;

import couriereta.text.Labelled;

/** How far a row's position can be trusted. */
public enum Signal implements Labelled {
    LIVE,
    STALE,
    LOST,
    /** The courier's circuit breaker is open. */
    FAULTY,
    /** No ETA: there is no fix yet, or the destination is bad. */
    NONE
}
