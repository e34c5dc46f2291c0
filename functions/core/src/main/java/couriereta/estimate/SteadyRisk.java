package couriereta.estimate;

import static java.util.Objects.requireNonNullElse;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The adaptive estimator's rule. The flag follows the chance of being late, and is slow to fall. A higher level is raised by
 * the likely arrival, and is slow to fall too.
 *
 * @param raiseAt the chance from which a delivery is at risk
 */
record SteadyRisk(RiskBands bands, double raiseAt) implements RiskRule {
    /** The flag falls once the odds are this many times lower than those that raise it. */
    private static final double HOLD_ODDS = 3;

    /** Each half hour to go, up to this many, asks for clearer odds before the flag rises: there is time to be sure. */
    private static final double MOST_MARGIN = 9;

    /** Each hour to go, up to this many, asks for clearer odds before it falls. */
    private static final double MOST_PATIENCE = 3;

    /** Of the way from the likely to the latest arrival: wide where the estimate is unsure, and narrow near the door. */
    private static final int HOLD_PERCENT = 26;

    private static final long NANOS_PER_PERCENT_OF_A_MILLI = 10_000;

    @Override
    public RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous) {
        return levelWithin(arrival, promise, now, previous, Timestamps.between(now, promise));
    }

    /** The longer there is {@code toBeSure}, the clearer the odds must be. */
    RiskLevel levelWithin(
            Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous, Duration toBeSure) {
        RiskLevel before = requireNonNullElse(previous, RiskLevel.OK);
        double minutes = (double) toBeSure.toMinutes();
        double patience = Math.max(1, Math.min(MOST_PATIENCE, minutes / 60.0));
        double margin = Math.max(1, Math.min(MOST_MARGIN, minutes / 30));
        double weight = before == RiskLevel.OK ? margin : 1 / (HOLD_ODDS * patience * patience);
        double threshold = raiseAt * weight / (raiseAt * weight + 1 - raiseAt);
        if (!arrival.isAfterWithChanceOver(threshold, promise, now)) {
            return RiskLevel.OK;
        }
        Duration over = Timestamps.between(promise, arrival.likely());
        long widthMillis =
                Timestamps.between(arrival.likely(), arrival.latest()).toMillis();
        RiskLevel held = bands.of(over.plusNanos(widthMillis * HOLD_PERCENT * NANOS_PER_PERCENT_OF_A_MILLI));
        return bands.of(over).atLeast(RiskLevel.MEDIUM).atLeast(held.compareTo(before) < 0 ? held : before);
    }
}
