package couriereta.cli.operate;

/** What ingest held against a fix from its courier's past, which a look at the fix alone does not show. */
enum Suspicion {
    /** It was rejected for something in the fix itself. */
    NONE,
    /** It came while the courier's breaker was open. */
    FAULTY_DEVICE,
    /** It was too far from the newest good fix, by the jump rule. */
    JUMP,
    /** It came from another phone than the one that was followed, or was a jump of which no more is known. */
    SECOND_PHONE
}
