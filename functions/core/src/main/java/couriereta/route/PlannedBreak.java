package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A break that the orders database plans, and which stay was that break. */
public record PlannedBreak(Instant start, Duration length) {
    /** Couriers take their break when a round of doors allows. */
    private static final Duration EARLIEST = Duration.ofMinutes(15);

    private static final Duration LATEST = Duration.ofHours(2);

    /** A halt is a break only once it is clearly more than a jam or a slow door. */
    private static final Duration CLEARLY = Duration.ofMinutes(5);

    public static @Nullable PlannedBreak of(WorkingDay day) {
        return day.breakStart() == null
                        || day.breakTime() == null
                        || day.breakTime().isZero()
                ? null
                : new PlannedBreak(day.breakStart(), day.breakTime());
    }

    /** When the break began, if this stay may be it. {@code next} is of the stop that the courier is at, or is going to. */
    @Nullable
    Instant beganIn(Stay stay, StopDetails next, RouteRules rules) {
        Instant free = stay.door() == null
                ? stay.since()
                : stay.since().plus(requireNonNullElse(next.serviceTime(), rules.doorTime()));
        Instant began = free.isBefore(stay.door() == null ? start.minus(EARLIEST) : start) ? start : free;

        return !began.isAfter(start.plus(LATEST)) && !began.plus(CLEARLY).isAfter(stay.until()) ? began : null;
    }

    /** Whether a stay from then until now has used it up. */
    boolean isTakenBy(Instant began, Instant until) {
        return !began.plus(length.dividedBy(2)).isAfter(until);
    }

    public boolean wasTaken(@Nullable Instant restedSince) {
        return restedSince != null
                && !restedSince.isBefore(start.minus(EARLIEST))
                && !restedSince.isAfter(start.plus(LATEST));
    }

    public boolean isSkippedBy(Instant now) {
        return now.isAfter(start.plus(LATEST));
    }

    /** Whether a wait from one time to the other can serve as this break. */
    public boolean fits(Instant from, Instant until) {
        return !Timestamps.latest(from, start.minus(EARLIEST)).plus(length).isAfter(until);
    }
}
