package couriereta.estimate;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Judges an arrival against the promise. Given its own answer as {@code previous}, it gives that answer again. */
public interface RiskRule {
    /** {@code previous} is null at a delivery's first estimate. */
    RiskLevel level(Arrival arrival, Instant promise, Instant now, @Nullable RiskLevel previous);
}
