package couriereta.route;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The first and the latest fix of the last spell in which the phone named a stop. */
public record Naming(Instant since, Instant until) {
    /** A phone that sends one fix for each parcel stamps them about alike. */
    private static final Duration AT_ONCE = Duration.ofSeconds(1);

    /** A phone that takes turns among its parcels comes back to each within this time. */
    private static final Duration LONGEST_TURN = Duration.ofMinutes(1);

    static Naming after(@Nullable Naming before, Instant eventTime) {
        return before == null || before.hasLapsedAt(eventTime)
                ? new Naming(eventTime, eventTime)
                : new Naming(before.since, eventTime);
    }

    boolean hasLapsedAt(Instant eventTime) {
        return until.plus(LONGEST_TURN).isBefore(eventTime);
    }

    /** Whether the phone still names this stop, given the one that it named last. */
    boolean goesOnWith(Naming latest) {
        return until.plus(AT_ONCE).isAfter(latest.until)
                || (until.isAfter(latest.since.plus(AT_ONCE)) && !hasLapsedAt(latest.until));
    }
}
