package couriereta.estimate;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;

/** When a courier reaches a door, with the range that holds four arrivals in five. */
public record Arrival(Instant likely, Instant earliest, Instant latest) {
    /** Between 1, where all legs of a route go wrong together, and 2, where each does by itself. */
    private static final double LEG_KINSHIP = 1.75;

    private static final double ODDS_OF_AN_END = 9;

    /** Keeps the last minute from stretching the scale, and a range without a width from claiming certainty. */
    private static final double SLACK_MILLIS = 120_000;

    private static final double LEAST_WIDTH = 0.1;

    public static Arrival exactly(Instant at) {
        return new Arrival(at, at, at);
    }

    Arrival plus(Duration wait) {
        return new Arrival(likely.plus(wait), earliest.plus(wait), latest.plus(wait));
    }

    Arrival afterLeg(Travel leg) {
        return plus(leg, LEG_KINSHIP);
    }

    Arrival afterDoor(Travel door, double kinship) {
        return plus(door, kinship);
    }

    /** Delays and gains partly cancel, so the range widens by less than the step's own. */
    private Arrival plus(Travel step, double kinship) {
        long from = likely.toEpochMilli();
        long takes = step.likely().toMillis();
        long sooner =
                together(from - earliest.toEpochMilli(), takes - step.earliest().toMillis(), kinship);
        long later = together(latest.toEpochMilli() - from, step.latest().toMillis() - takes, kinship);
        return new Arrival(
                Instant.ofEpochMilli(from + takes),
                Instant.ofEpochMilli(from + takes - sooner),
                Instant.ofEpochMilli(from + takes + later));
    }

    private static long together(long one, long other, double kinship) {
        return one == 0 || other == 0
                ? one + other
                : Math.round(
                        Math.pow(Math.pow((double) one, kinship) + Math.pow((double) other, kinship), 1 / kinship));
    }

    /**
     * The chance of arriving after this time. The logarithm of the time left is taken to be logistic on each side of the likely
     * arrival, through the range's end, which gives delays the long tail that they have.
     */
    public double chanceAfter(Instant time, Instant now) {
        if (time.isBefore(now)) {
            return 1;
        }
        double middle = scale(likely, now);
        double off = scale(time, now) - middle;
        double width = Math.max(LEAST_WIDTH, Math.abs(scale(off > 0 ? latest : earliest, now) - middle));
        return 1 / (1 + Math.pow(ODDS_OF_AN_END, off / width));
    }

    /** Whether {@link #chanceAfter} is over this. Most stops are expected in time, and need no logarithms to tell. */
    boolean isAfterWithChanceOver(double chance, Instant time, Instant now) {
        boolean atMostEven = !likely.isAfter(time) && !time.isBefore(now);
        return !(atMostEven && chance >= 0.5) && chanceAfter(time, now) > chance;
    }

    private static double scale(Instant time, Instant now) {
        return Math.log(SLACK_MILLIS + (double) Math.max(0, time.toEpochMilli() - now.toEpochMilli()));
    }

    /** To the millisecond, as rows store it. */
    Arrival notBefore(Instant now) {
        return new Arrival(later(likely, now), later(earliest, now), later(latest, now));
    }

    /** Moves the likely arrival alone, and the latest only as far as it must. */
    Arrival expectedNotBefore(Instant time) {
        return new Arrival(later(likely, time), earliest, later(latest, time));
    }

    private static Instant later(Instant one, Instant other) {
        return Timestamps.wholeMilli(Timestamps.latest(one, other));
    }
}
