package couriereta.estimate;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A model's rule. Its times jump a little with each fix, and one jump would raise a flag. So the estimator must agree, unless it is
 * so far out that the model's arrival lies beyond its range.
 *
 * @param ofScans whether phones report only at doors. The estimator is no guide then, and it does not pay to wait for more fixes, so
 *     the chance alone decides.
 */
record LearnedRisk(SteadyRisk steady, boolean ofScans) implements RiskRule {
    @Override
    public RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous) {
        return steady.level(arrival, promise, now, previous);
    }

    @Override
    public RiskLevel level(
            Arrival arrival, Arrival unlearned, Instant promise, Instant now, @Nullable RiskLevel previous) {
        if (ofScans) {
            return steady.levelWithin(arrival, promise, now, previous, Duration.ZERO);
        }
        boolean disputed = requireNonNullElse(previous, RiskLevel.OK) == RiskLevel.OK
                && !arrival.likely().isAfter(unlearned.latest())
                && level(unlearned, promise, now, null) == RiskLevel.OK;
        return disputed ? RiskLevel.OK : level(arrival, promise, now, previous);
    }

    @Override
    public boolean doubtsFlag(Arrival arrival, Instant promise, Instant now) {
        return level(arrival, promise, now, null) == RiskLevel.OK;
    }
}
