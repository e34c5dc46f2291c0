package couriereta.route;

/** Whether the courier is keeping to the sequence, as far as one stop is concerned. */
public enum Turn {
    IN_TURN,
    /** A stop that is later in the sequence was visited first, perhaps only because it lay on the way. */
    OVERTAKEN,
    SKIPPED
}
