package couriereta.estimate;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Judges an arrival against the promise. Given its own answer as {@code previous}, it gives that answer again. */
public interface RiskRule {
    /** {@code previous} is null at a delivery's first estimate. */
    RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous);

    /** With a second opinion: the arrival as the estimator gave it, before any model corrected it. */
    default RiskLevel level(
            Arrival arrival, Arrival unlearned, Instant promise, Instant now, @Nullable RiskLevel previous) {
        return level(arrival, promise, now, previous);
    }

    /** Whether a flag that stands on this arrival is too unsure to open an incident. */
    default boolean doubtsFlag(Arrival arrival, Instant promise, Instant now) {
        return false;
    }
}
