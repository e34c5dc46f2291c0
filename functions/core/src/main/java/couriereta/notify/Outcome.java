package couriereta.notify;

import java.time.Duration;

/**
 * How a finished delivery went.
 *
 * @param over from the promise to the arrival; negative if that came first
 * @param unconfirmed no arrival was seen, so the time at which it left the orders table stands in
 */
public record Outcome(Duration over, boolean unconfirmed) {
    public static final String ON_TIME = "on_time";
    public static final String LATE = "late";

    public String label() {
        return over.compareTo(Duration.ZERO) > 0 ? LATE : ON_TIME;
    }

    public double minutesLate() {
        return Math.max(0, over.toMillis() / 60_000.0);
    }
}
