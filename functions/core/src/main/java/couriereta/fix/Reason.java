package couriereta.fix;

import couriereta.text.Labelled;

/** Why a fix was rejected. Where several apply, the first in this order is given. */
public enum Reason implements Labelled {
    MALFORMED,
    TOO_LARGE,
    UNKNOWN_SCHEMA,
    MISSING_FIELD,
    INVALID_FIELD,
    FUTURE_TIMESTAMP,
    TOO_OLD,
    OUTSIDE_AREA,
    IMPOSSIBLE_SPEED,
    INVALID_BATTERY,
    POOR_ACCURACY,
    JUMP,
    FAULTY_DEVICE,
    INTERNAL_ERROR
}
