package couriereta.simulator;

/** What is wrong with a phone. It is dealt by the courier's place in the fleet, so that a small fleet has one of each. */
enum Defect {
    NONE,
    /** Sends nothing for a spell. */
    DIES,
    /** Sends only junk for a spell. */
    GOES_FAULTY,
    /** Has poor accuracy for a spell. */
    GOES_INDOORS,
    SLOW_CLOCK,
    /** A second phone, left at the courier's home, is signed in too. */
    SHARES_ITS_ID,
    SPEED_STUCK_AT_ZERO,
    /** Now and then a fix is a street off while the courier stands. */
    STRAYS;

    static Defect of(int index) {
        return switch (index % 100) {
            case 6, 56 -> DIES;
            case 8 -> GOES_FAULTY;
            case 15 -> GOES_INDOORS;
            case 17 -> SLOW_CLOCK;
            case 19 -> SHARES_ITS_ID;
            case 21 -> SPEED_STUCK_AT_ZERO;
            case 23 -> STRAYS;
            default -> NONE;
        };
    }
}
