package couriereta.estimate;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The plain rule: the level follows from how far the estimate is over the promise. */
public record RiskBands(Duration highOver, Duration criticalOver) implements RiskRule {
    @Override
    public RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous) {
        return of(Timestamps.between(promise, arrival.likely()));
    }

    public RiskLevel of(Duration over) {
        if (over.compareTo(criticalOver) > 0) {
            return RiskLevel.CRITICAL;
        }
        if (over.compareTo(highOver) > 0) {
            return RiskLevel.HIGH;
        }
        return over.compareTo(Duration.ZERO) > 0 ? RiskLevel.MEDIUM : RiskLevel.OK;
    }
}
