package couriereta.estimate;

/**
 * What is not believed of a phone's latest fixes.
 *
 * @param strays how many in a row have been off the spot where the courier is taken to be standing
 */
public record SensorFaults(int strays, Speedometer speedometer) {
    public static final SensorFaults NONE = new SensorFaults(0, Speedometer.WORKING);

    public enum Speedometer {
        WORKING,
        /** It says 0, which may be true. */
        AT_ZERO,
        /** It has said 0 while the position advanced. */
        STUCK
    }

    public boolean isSpeedStuck() {
        return speedometer == Speedometer.STUCK;
    }
}
