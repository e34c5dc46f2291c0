package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Waypoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a courier's fixes say about their being at one door.
 *
 * @param stayingSince the start of a stay that is going on, which may be too short to count yet
 * @param arrivedAt the start of the first stay that counted
 * @param stayedUntil the last moment of the latest stay that counted
 */
public record Visit(
        @Nullable Instant stayingSince,
        @Nullable Instant arrivedAt,
        @Nullable Instant stayedUntil,
        boolean departed) {

    public static final Visit NONE = new Visit(null, null, null, false);

    /** In arrival radii. Two fixes must agree that the courier has gone, unless one is too far off to be a stray. */
    private static final double GONE = 1.5;

    private static final double SURELY_GONE = 4;

    /** Over a longer gap, the straight line says little about the way that was taken. */
    private static final Duration LONGEST_PASSING_STEP = Duration.ofMinutes(3);

    /** Phones sleep while they lie still. After a longer gap, the courier may have been anywhere in between. */
    private static final Duration LONGEST_UNSEEN_STAY = Duration.ofMinutes(10);

    /** Customers do open the door a little before their window. */
    private static final Duration EARLY_HANDOVER = Duration.ofMinutes(10);

    /** As a row tells it. */
    public static Visit of(@Nullable Instant arrivedAt, @Nullable Instant departedAt) {
        return new Visit(null, arrivedAt, departedAt == null ? arrivedAt : departedAt, departedAt != null);
    }

    public boolean hasArrived() {
        return arrivedAt != null;
    }

    public boolean isAtDoor() {
        return hasArrived() && !departed;
    }

    public @Nullable Instant departedAt() {
        return departed ? stayedUntil : null;
    }

    boolean goesOnAt(Instant time) {
        return isAtDoor() && time.equals(stayedUntil);
    }

    /** With the stay that is going on at a stop next to this one. */
    Visit joining(Visit neighbour) {
        return new Visit(null, requireNonNullElse(arrivedAt, neighbour.arrivedAt), neighbour.stayedUntil, false);
    }

    /**
     * After one more step.
     *
     * @param haltedHere whether the courier was known to stand about this stop when the step began
     * @param metresAway from the step's end to the door
     */
    Visit after(Step step, boolean haltedHere, double metresAway, Delivery stop, RouteRules rules) {
        double radiusM = rules.arrivalRadiusM();
        Visit visit = step.still() && metresAway <= radiusM ? staying(step, haltedHere, stop, rules) : movingOn();
        if (!visit.hasArrived() && stop.details().isPassedBy()) {
            visit = visit.passing(step, stop, radiusM);
        }
        boolean gone = visit.isAtDoor()
                && metresAway > GONE * radiusM
                && (metresAway > SURELY_GONE * radiusM || !startsNear(step, stop, radiusM));
        return gone ? visit.leaving(stop) : visit;
    }

    /** With a visit that fixes which were held up have shown. */
    Visit including(Visit late) {
        if (arrivedAt == null) {
            return new Visit(stayingSince, late.arrivedAt, late.stayedUntil, late.departed);
        }
        Instant first = Collections.min(List.of(arrivedAt, requireNonNull(late.arrivedAt)));
        Instant last = Collections.max(List.of(requireNonNull(stayedUntil), requireNonNull(late.stayedUntil)));
        return new Visit(stayingSince, first, last, departed);
    }

    Visit leaving(Delivery stop) {
        return isTooEarlyFor(stop) ? NONE : new Visit(null, arrivedAt, stayedUntil, true);
    }

    /** A courier who leaves well before the window opens has yet to make the stop. */
    boolean isTooEarlyFor(Delivery stop) {
        Instant opens = stop.details().windowStart();
        return opens != null && requireNonNull(stayedUntil).plus(EARLY_HANDOVER).isBefore(opens);
    }

    private Visit staying(Step step, boolean haltedHere, Delivery stop, RouteRules rules) {
        Instant now = step.to().eventTime();
        Instant since = stayingSince;
        if (since == null) {
            boolean vouchedFor = haltedHere || step.duration().compareTo(LONGEST_UNSEEN_STAY) <= 0;
            since = vouchedFor && startsNear(step, stop, rules.arrivalRadiusM())
                    ? step.from().eventTime()
                    : now;
        }
        return isAtDoor() || !since.plus(rules.arrivalStay()).isAfter(now)
                ? new Visit(null, requireNonNullElse(arrivedAt, since), now, false)
                : new Visit(since, arrivedAt, stayedUntil, departed);
    }

    private Visit movingOn() {
        return stayingSince == null ? this : new Visit(null, arrivedAt, stayedUntil, departed);
    }

    private Visit passing(Step step, Delivery stop, double radiusM) {
        Waypoint nearest =
                step.duration().compareTo(LONGEST_PASSING_STEP) > 0 ? null : step.nearestTo(stop.destination());
        return nearest != null && nearest.position().metresTo(stop.destination()) <= radiusM
                ? of(requireNonNullElse(stayingSince, nearest.eventTime()), null)
                : this;
    }

    private static boolean startsNear(Step step, Delivery stop, double radiusM) {
        return step.from().position().metresTo(stop.destination()) <= radiusM;
    }
}
