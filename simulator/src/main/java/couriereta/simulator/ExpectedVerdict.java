package couriereta.simulator;

/** What should become of a fix, given what the simulator did to it. A rejection is named for its reason. */
enum ExpectedVerdict {
    ACCEPTED,
    /** Accepted, after more than the watermark on its way. */
    LATE,
    DUPLICATE,
    /** Good, from a courier who has no open stop. */
    IDLE,
    EMPTY,
    MALFORMED,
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
    FAULTY_DEVICE
}
