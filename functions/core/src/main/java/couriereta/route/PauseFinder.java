package couriereta.route;

import static java.util.Objects.requireNonNullElse;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a courier's latest stay against their working day. {@code all} has their closed stops too. */
record PauseFinder(DayProgress day, List<TrackedStop> all, RouteRules rules) {
    /** A courier who is on the road this shortly before their shift has set off early. One who was earlier is on the way to work. */
    private static final Duration EARLY_START = Duration.ofMinutes(15);

    private static final Duration ON_THE_ROAD_FOR = Duration.ofMinutes(5);

    /** In arrival radii: where the last fix of a phone with a distance filter may lie, when the pin is a little off too. */
    private static final double ABOUT_THE_DOOR = 2;

    /**
     * Of a courier whose next stop is this one.
     *
     * @param silence what their newest fix comes to if they are still there, until now
     * @param newest the time of that fix
     * @param halted whether they were seen to halt there
     */
    Pauses find(Stop next, Stay silence, Instant newest, boolean halted) {
        Instant now = silence.until();
        StopDetails details = next.delivery().details();
        Instant until = heldUntil(details.day().start(), now);
        PlannedBreak ahead = PlannedBreak.of(details.day());
        if (ahead != null) {
            Instant began = ahead.beganIn(silence, details, rules);
            boolean taken = ahead.wasTaken(day.restedSince());
            if (began != null && (!taken || began.equals(day.restedSince()))) {
                until = Timestamps.latest(until, began.plus(ahead.length()));
            }
            ahead = began != null || taken || ahead.isSkippedBy(now) ? null : ahead;
        }

        boolean atDoor = silence.door() != null
                || silence.place()
                        .isWithin(
                                ABOUT_THE_DOOR * rules.arrivalRadiusM(),
                                next.delivery().destination());
        Instant parkedUntil = Instant.EPOCH;
        if (atDoor) {
            parkedUntil = Timestamps.latest(
                            Timestamps.latest(newest, until), requireNonNullElse(details.windowStart(), newest))
                    .plus(requireNonNullElse(details.serviceTime(), Duration.ZERO))
                    .plus(rules.parkedFor());
        } else if (halted) {
            parkedUntil =
                    Timestamps.latest(newest, until).plus(rules.parkedFor().dividedBy(2));
        }
        return new Pauses(until, ahead, parkedUntil, halted && !atDoor);
    }

    private Instant heldUntil(@Nullable Instant shiftStart, Instant now) {
        if (shiftStart == null) {
            return Instant.EPOCH;
        }
        boolean setOffEarly = now.isBefore(shiftStart)
                && ((day.movedAt().plus(EARLY_START).isAfter(shiftStart)
                                && day.movedAt().plus(ON_THE_ROAD_FOR).isAfter(now))
                        || all.stream().anyMatch(stop -> stop.isMadeIn(shiftStart)));
        return setOffEarly ? Instant.EPOCH : shiftStart;
    }
}
