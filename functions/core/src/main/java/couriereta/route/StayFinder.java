package couriereta.route;

import static java.util.Objects.requireNonNull;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds where a courier stayed, from their fixes in order. It knows nothing of stops. */
final class StayFinder {

    /** Fixes that come every second or two wander faster than anyone walks, but not far. */
    private static final double WANDER_M = 20;

    /** The same, when the phone itself says that it is hardly moving. */
    private static final double WANDER_AT_REST_M = 40;

    /** A walker passes a door at walking pace too, so only a real halt counts. */
    private static final double WALKER_SHARE_OF_ARRIVAL_SPEED = 0.3;

    /** Over a longer gap the courier may have been anywhere, and back again. */
    static final Duration LONGEST_GAP = Duration.ofHours(2);

    /** Until a fix bears it out, a silence is taken for a stay for this long. The phone may be dead. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(30);

    /** A stay that goes on at the same spot within this time was only broken by noise. */
    private static final Duration LONGEST_BLIP = Duration.ofSeconds(30);

    /** A shorter one is forgotten when it ends. */
    static final Duration SHORTEST = Duration.ofSeconds(15);

    /** Enough for an order whose closing is learned some minutes late. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(10);

    /** A tracker that has had no fix for longer is more likely parked than in a town's tunnel. */
    private static final Duration LONGEST_TUNNEL = Duration.ofMinutes(5);

    /** A position that is sent again may be rounded otherwise. */
    private static final double SAME_POSITION_M = 3;

    private static final int MOST_REMEMBERED = 5;

    private final List<Stay> stays;
    private final double radiusM;
    private final double slowKmh;
    private final double usualKmh;

    /** Whether the last stay is going on. */
    private boolean halted;

    StayFinder(List<Stay> remembered, boolean halted, Vehicle vehicle, RouteRules rules) {
        stays = new ArrayList<>(remembered);
        this.halted = halted;
        radiusM = rules.arrivalRadiusM();
        slowKmh = rules.arrivalSpeedKmh() * (vehicle == Vehicle.FOOT ? WALKER_SHARE_OF_ARRIVAL_SPEED : 1);
        usualKmh = vehicle.usualKmh();
    }

    /** Oldest first. */
    List<Stay> stays() {
        return stays;
    }

    boolean isHalted() {
        return halted;
    }

    /**
     * Takes the courier one fix further.
     *
     * @param atNextDoor whether a courier who vanishes at this place has likely stopped there
     * @return the stay that has grown, if any
     */
    @Nullable
    Stay step(@Nullable Waypoint from, Fix fix, Predicate<Position> atNextDoor) {
        Stay going = from == null ? null : goingOnAt(from);
        halted = false;
        Stay grown = from == null || from.eventTime().plus(LONGEST_GAP).isBefore(fix.eventTime())
                ? null
                : grow(going, from, fix, atNextDoor);
        if (grown != null) {
            put(grown);
        }
        if (!halted && saysSlow(fix)) {
            put(begin(fix.waypoint(), fix.waypoint()));
            halted = true;
        }
        return grown;
    }

    private @Nullable Stay grow(@Nullable Stay going, Waypoint from, Fix fix, Predicate<Position> atNextDoor) {
        Position here = fix.position();
        boolean slow = from.kmhTo(fix.waypoint()) < slowKmh;
        double wanderM = slow || saysSlow(fix) ? WANDER_AT_REST_M : fix.speedKmh() == null ? WANDER_M : 0;
        if (going != null && going.place().isWithin(wanderM, here)) {
            halted = true;
            return going.until(fix.eventTime());
        }
        if (!slow) {
            return null;
        }
        double movedM = from.position().metresTo(here);
        if (movedM <= WANDER_AT_REST_M) {
            halted = true;
            boolean walksUp =
                    going != null && going.door() == null && going.origin().isWithin(radiusM, here);
            return walksUp ? requireNonNull(going).reaching(here, fix.eventTime()) : begin(from, fix.waypoint());
        }
        return unexplained(going, from, fix.waypoint(), movedM, atNextDoor);
    }

    /** The time between two fixes that the way from one to the other does not account for. */
    private @Nullable Stay unexplained(
            @Nullable Stay going, Waypoint from, Waypoint to, double movedM, Predicate<Position> atNextDoor) {
        Instant until = to.eventTime().minusMillis(Math.round(movedM / usualKmh * 3600));
        if (!until.isAfter(from.eventTime())) {
            return null;
        }
        if (going != null) {
            return going.until(until);
        }
        Stay stay = Stay.at(from.position(), from.eventTime(), until);
        if (movedM <= 2 * radiusM) {
            return stay.reaching(to.position(), until);
        }
        return atNextDoor.test(from.position()) ? stay : null;
    }

    private Stay begin(Waypoint from, Waypoint to) {
        for (int at = stays.size() - 1; at >= 0; at--) {
            Stay earlier = stays.get(at);
            if (earlier.lasts(SHORTEST)) {
                boolean resumes = !earlier.until().plus(LONGEST_BLIP).isBefore(from.eventTime())
                        && earlier.place().isWithin(WANDER_M, to.position());
                if (resumes) {
                    return earlier.until(to.eventTime());
                }
                break;
            }
        }
        return new Stay(from.position(), to.position(), from.eventTime(), to.eventTime(), null, false);
    }

    /** The stay that it would be if the courier had not moved from their newest fix. It is not remembered. */
    Stay silence(Waypoint newest, Instant until) {
        Instant end = Timestamps.earliest(until, newest.eventTime().plus(LONGEST_SILENCE));
        Stay going = goingOnAt(newest);
        return going == null ? Stay.at(newest.position(), newest.eventTime(), end) : going.until(end);
    }

    /**
     * Trackers send their last known position both in a tunnel and when parked. It shows parking if it is a new one at the next door, or
     * if it has long been the place where the courier halted or came to that door.
     */
    boolean showsParking(Waypoint newest, Fix lastKnown, Predicate<Position> atNextDoor) {
        Position here = lastKnown.position();
        if (newest.position().isWithin(halted ? WANDER_AT_REST_M : SAME_POSITION_M, here)) {
            return !newest.eventTime().plus(LONGEST_TUNNEL).isAfter(lastKnown.eventTime())
                    && (halted || atNextDoor.test(here));
        }
        return (lastKnown.speedKmh() == null || saysSlow(lastKnown)) && atNextDoor.test(here);
    }

    /** Notes the door of a stay that is remembered. */
    void serve(Stay served) {
        stays.replaceAll(stay -> stay.since().equals(served.since())
                ? stay.serving(requireNonNull(served.door()), served.provisional())
                : stay);
    }

    /** Drops what no closing can concern any more. */
    void trim(Instant time) {
        while (stays.size() > (halted ? 1 : 0)
                && (stays.size() > MOST_REMEMBERED
                        || stays.get(0).until().plus(REMEMBERED_FOR).isBefore(time))) {
            stays.remove(0);
        }
    }

    private void put(Stay stay) {
        stays.removeIf(old -> !old.since().isBefore(stay.since()) || !old.lasts(SHORTEST));
        stays.add(stay);
    }

    /** After a jump, the trail goes on somewhere else. */
    private @Nullable Stay goingOnAt(Waypoint newest) {
        Stay last = halted ? stays.get(stays.size() - 1) : null;
        return last != null && last.place().isWithin(2 * WANDER_AT_REST_M, newest.position()) ? last : null;
    }

    private boolean saysSlow(Fix fix) {
        Double reportedKmh = fix.speedKmh();
        return reportedKmh != null && reportedKmh < slowKmh;
    }
}
