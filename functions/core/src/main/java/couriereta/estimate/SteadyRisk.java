package couriereta.estimate;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The adaptive estimator's rule: early to raise the flag, slow to lower a level. Both margins are shares of the way
 * from the likely to the latest arrival, so they are wide where the estimate is unsure and narrow near the door.
 */
record SteadyRisk(RiskBands bands) implements RiskRule {
    /** A missed late delivery costs more than a false alarm. */
    private static final int RAISE_PERCENT = 15;

    private static final int HOLD_PERCENT = 26;

    @Override
    public RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous) {
        RiskLevel level = levelAt(0, arrival, promise);
        if (level == RiskLevel.OK && levelAt(RAISE_PERCENT, arrival, promise) != RiskLevel.OK) {
            level = RiskLevel.MEDIUM;
        }
        if (previous == null || level.compareTo(previous) >= 0) {
            return level;
        }
        RiskLevel held = levelAt(HOLD_PERCENT, arrival, promise);
        return held.compareTo(previous) < 0 ? held : previous;
    }

    private RiskLevel levelAt(int percent, Arrival arrival, Instant promise) {
        long marginMillis = Duration.between(arrival.likely(), arrival.latest()).toMillis() * percent / 100;
        return bands.of(Duration.between(promise, arrival.likely()).plusMillis(marginMillis));
    }
}
