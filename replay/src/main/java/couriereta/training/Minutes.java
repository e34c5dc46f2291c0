package couriereta.training;

import java.time.Duration;
import java.time.Instant;

/** The unit of every figure. */
final class Minutes {
    static final double MILLIS = 60_000;

    private Minutes() {}

    static double between(Instant from, Instant to) {
        return Duration.between(from, to).toMillis() / MILLIS;
    }
}
