package couriereta.lambda.dynamo;

import couriereta.geo.Position;
import java.time.Duration;
import java.time.Instant;

/** Refuses stored values that have the right type but would break the arithmetic that they go into. */
public final class RangeCheck {
    /** Thirty thousand years. */
    private static final long FURTHEST_MILLIS = 1_000_000_000_000_000L;

    private RangeCheck() {}

    public static Instant time(long epochMillis) {
        require(epochMillis > -FURTHEST_MILLIS && epochMillis < FURTHEST_MILLIS);
        return Instant.ofEpochMilli(epochMillis);
    }

    static Duration duration(long millis) {
        require(millis >= 0 && millis <= Integer.MAX_VALUE);
        return Duration.ofMillis(millis);
    }

    static double number(double number) {
        require(Double.isFinite(number));
        return number;
    }

    public static Position position(double lat, double lon) {
        Position position = new Position(lat, lon);
        require(position.isOnGlobe());
        return position;
    }

    private static void require(boolean sane) {
        if (!sane) {
            throw new IllegalArgumentException("a stored value is out of range");
        }
    }
}
