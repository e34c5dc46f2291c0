package couriereta.route;

/**
 * How near a courier is and has been to a stop.
 *
 * @param near at their newest fix: near enough for a door whose geocode is off
 * @param passedBy at any fix so far
 * @param closestM since the stop became due
 */
public record Approach(boolean near, boolean passedBy, int closestM) {
    /** As {@code closestM}: not due, or further than this. */
    public static final int UNMEASURED = 65_535;

    static final Approach NONE = new Approach(false, false, UNMEASURED);
    static final double PASSING_M = 150;

    private static final double NEAR_M = 250;

    Approach at(double metresAway) {
        boolean isNear = metresAway <= NEAR_M;
        boolean hasPassed = passedBy || metresAway <= PASSING_M;
        return isNear == near && hasPassed == passedBy ? this : new Approach(isNear, hasPassed, closestM);
    }

    Approach withClosest(double metres) {
        int whole = (int) Math.min(UNMEASURED, metres);
        return whole == closestM ? this : new Approach(near, passedBy, whole);
    }
}
