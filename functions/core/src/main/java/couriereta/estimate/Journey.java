package couriereta.estimate;

import static java.util.Objects.requireNonNull;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Pauses;
import couriereta.route.PlannedBreak;
import couriereta.route.Stop;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times a courier's way through the doors of a plan, one after another, by the estimator alone. */
final class Journey {
    /** A break that falls due under way waits for the next door, unless that is further off than this. A courier who has put it off for as long is expected to make one more door first. */
    private static final Duration BREAK_WAITS = Duration.ofMinutes(30);

    private final Estimator estimator;
    private final Sighting sighting;
    private final Habits habits;
    private final Instant now;
    private final Instant pausedUntil;
    private final boolean lost;
    private final Travel unstatedDoorTime;
    private final double doorKinship;

    private @Nullable Position lastDoor;
    private @Nullable Instant lastShift;
    private @Nullable PlannedBreak breakAhead;
    private @Nullable PlannedBreak breakPassed;
    private int legs;
    private Arrival departure;
    private Instant busyUntil = Instant.MIN;

    /** A courier who has been silent for longer than {@code lostAfter} is taken to stand still, so their stops turn red by the clock. */
    Journey(Estimator estimator, Pauses pauses, Sighting sighting, Habits habits, Duration lostAfter, Instant now) {
        this.estimator = estimator;
        this.sighting = sighting;
        this.habits = habits;
        this.now = now;
        unstatedDoorTime = estimator.unstatedDoorTime(habits);
        doorKinship = estimator.priors(habits).doorKinship(habits);
        pausedUntil = pauses.until();
        breakAhead = pauses.breakAhead();
        Instant lostSince = now.minus(lostAfter);
        lost = sighting.eventTime().isBefore(lostSince);
        departure = Arrival.exactly(!lost ? sighting.eventTime() : estimator.creditsSilence() ? lostSince : now);
    }

    boolean isLost() {
        return lost;
    }

    /** Goes on to the next door. */
    TimedDoor reach(List<Stop> door) {
        Instant arrivedAt = door.get(0).visit().arrivedAt();
        Arrival unlearned = arrivedAt == null ? travelTo(door.get(0).delivery()) : Arrival.exactly(now);
        Arrival reached = unlearned.notBefore(now);
        Instant opens = TimedDoor.opens(door);
        breakAhead = breakAhead != null && breakAhead.fits(reached.likely(), opens) ? null : breakAhead;
        // The time at a door runs from the arrival, and at several neighbouring doors one after another.
        Arrival served =
                arrivedAt == null ? reached : Arrival.exactly(arrivedAt).notBefore(busyUntil);
        departure = served.notBefore(opens).afterDoor(timeAt(door), doorKinship);
        busyUntil = departure.likely();
        departure = departure.notBefore(now);
        lastDoor = door.get(0).delivery().destination();
        lastShift = door.get(0).delivery().details().day().start();
        Duration paused = pausedUntil.isAfter(now) ? Timestamps.between(now, pausedUntil) : Duration.ZERO;
        Arrival ranged = withChanceOfNoBreak(reached);
        return new TimedDoor(
                door,
                ranged,
                ranged,
                unlearned.likely(),
                breakPassed == null ? paused : paused.plus(breakPassed.length()));
    }

    /** Finding the bell and the customer takes the same time for one parcel or ten. */
    private Travel timeAt(List<Stop> door) {
        Duration stated = Stop.statedTime(door);
        for (Stop stop : door) {
            if (stop.delivery().details().serviceTime() == null) {
                return unstatedDoorTime.plus(stated);
            }
        }
        return Travel.exactly(stated);
    }

    /** A courier who is quick may still reach a door before the break that is expected to come first. */
    private Arrival withChanceOfNoBreak(Arrival reached) {
        Instant unbroken = breakPassed == null ? null : reached.earliest().minus(breakPassed.length());
        return unbroken != null && unbroken.isBefore(requireNonNull(breakPassed).start())
                ? new Arrival(reached.likely(), unbroken, reached.latest()).notBefore(now)
                : reached;
    }

    private Arrival travelTo(Delivery stop) {
        Instant shift = stop.details().day().start();
        Arrival leaving = departure.notBefore(
                lastDoor != null && shift != null && !shift.equals(lastShift) ? shift : pausedUntil);
        Arrival reached = leaving.afterLeg(estimator.travel(
                lastDoor == null
                        ? Leg.underWay(stop, sighting, habits)
                        : Leg.ahead(lastDoor, stop.destination(), stop, leaving.likely(), sighting, habits)));
        boolean firstLeg = legs++ == 0;
        PlannedBreak due = breakAhead;
        if (due == null) {
            return reached;
        }
        Habits.Mark last = habits.mark();
        Instant leftDoorAt = lastDoor != null
                ? leaving.likely()
                : last == null || last.kind() == Habits.Mark.Kind.SET_OUT ? Instant.MIN : last.at();
        boolean putOff = firstLeg && leftDoorAt.isAfter(due.start().plus(BREAK_WAITS));
        boolean atDoor = !leftDoorAt.isBefore(due.start()) && !putOff;
        if (atDoor
                || reached.likely()
                        .isAfter(
                                Timestamps.latest(due.start(), leaving.likely()).plus(BREAK_WAITS))) {
            breakAhead = null;
            breakPassed = due;
            return reached.plus(due.length());
        }
        return reached;
    }
}
