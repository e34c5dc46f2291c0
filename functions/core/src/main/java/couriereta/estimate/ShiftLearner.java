package couriereta.estimate;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Habits.Mark;
import couriereta.route.ClosedStop;
import couriereta.route.Delivery;
import couriereta.route.RouteProgress;
import couriereta.route.StopProgress;
import couriereta.route.Visit;
import couriereta.text.Ids;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a batch did to a courier's stops as lessons for their {@link Habits}. Use it once. */
final class ShiftLearner {
    /** After this long without a door or a new stop, it is another shift. */
    private static final Duration SHIFT_BREAK = Duration.ofHours(6);

    /** A longer time at a door, or between two, was a break. */
    private static final Duration LONGEST_LESSON = Duration.ofMinutes(60);

    /** One jam or one short cut says only so much about the next leg. */
    private static final double MOST_SURPRISE = 2.5;

    /** An older position does not tell where the courier is. */
    private static final Duration FRESH = Duration.ofMinutes(2);

    private static final double SAME_DOOR_M = 30;

    /** A phone that reports only at doors seems to stay there until the order's closing is noticed. */
    private static final Duration SEEN_STAY = Duration.ofSeconds(90);

    /** A leg that takes this much longer than expected held a break or a breakdown. */
    private static final double BROKEN_LEG_SECONDS = 1200;

    /** A door was reached or left. {@code seen} is false where only the order's closing told of it. */
    private record Sign(Mark mark, boolean seen, @Nullable Delivery stop) {}

    private final Estimator estimator;
    private final List<Delivery> stops;
    private final List<ClosedStop> closing;
    private final Sighting newest;
    private final Instant now;
    private @Nullable Mark mark;
    private int doorsMade;
    private int spareFixes;
    private Habits.Ratio legs = Habits.Ratio.NONE;
    private Habits.Ratio doors = Habits.Ratio.NONE;

    /** {@code stops} are the open ones, and {@code closing} those that have just closed. */
    ShiftLearner(Estimator estimator, List<Delivery> stops, List<ClosedStop> closing, Sighting newest, Instant now) {
        this.closing = closing;
        this.estimator = estimator;
        this.stops = stops;
        this.newest = newest;
        this.now = now;
    }

    Habits learn(Habits known, RouteProgress before, RouteProgress after) {
        Instant lastActive = known.mark() == null
                ? known.routeGrewAt()
                : Timestamps.latest(known.routeGrewAt(), known.mark().at());
        List<Sign> signs = signs(before, after);
        boolean grew = false;
        for (Delivery stop : stops) {
            grew |= !before.isOpen(stop.id());
        }
        boolean rested = lastActive.plus(SHIFT_BREAK).isBefore(now);
        if (signs.isEmpty() && !grew && ((known.mark() != null && !rested) || stops.isEmpty())) {
            return known;
        }
        Habits habits = rested ? Habits.startingAt(now) : known;
        mark = habits.mark();
        doorsMade = habits.doorsMade();
        spareFixes = known.spareFixes();
        legs = habits.legs();
        doors = habits.doors();
        signs.forEach(this::follow);

        // The way to a stop that came later includes the wait for it.
        if (stops.stream().noneMatch(stop -> before.isOpen(stop.id()))) {
            mark = null;
        }
        if (mark == null && !stops.isEmpty() && isFresh()) {
            mark = new Mark(Mark.Kind.SET_OUT, newest.eventTime(), newest.position());
        }
        return new Habits(
                habits.since(),
                grew ? now.truncatedTo(ChronoUnit.SECONDS) : habits.routeGrewAt(),
                doorsMade,
                mark,
                legs,
                doors,
                spareFixes);
    }

    private List<Sign> signs(RouteProgress before, RouteProgress after) {
        List<Sign> signs = new ArrayList<>(0);
        before.stops().forEach((key, was) -> {
            StopProgress is = after.stops().get(key);
            if (!was.isOpen()
                    || was.visit().departed()
                    || (is != null && is.isOpen() && is.visit().equals(was.visit()))) {
                return;
            }
            if (closing.stream()
                    .map(closed -> closed.stop().delivery())
                    .anyMatch(closed -> Ids.key(closed.id()) == key
                            && !requireNonNull(closed.closing()).kind().mayBeVisited())) {
                return;
            }
            Delivery stop = stops.stream()
                    .filter(open -> Ids.key(open.id()) == key)
                    .findAny()
                    .orElse(null);
            if (stop != null && is != null) {
                addVisit(stop, was.visit(), is.visit(), signs);
            } else if (was.visit().hasArrived()) {
                signs.add(new Sign(new Mark(Mark.Kind.LEFT, now, newest.position()), true, null));
            } else if (seenAt(key) != null) {
                signs.add(new Sign(
                        new Mark(Mark.Kind.REACHED, requireNonNull(seenAt(key)), newest.position()), true, null));
                signs.add(new Sign(new Mark(Mark.Kind.LEFT, now, newest.position()), true, null));
            } else if (was.approach().near() || was.approach().passedBy() || (!isFresh() && !after.halted())) {
                // One that closes far from the courier was cancelled, or given to somebody else.
                signs.add(new Sign(new Mark(Mark.Kind.LEFT, now, newest.position()), false, null));
            }
        });
        signs.sort(Comparator.comparing((Sign sign) -> sign.mark().at())
                .thenComparing(sign -> sign.mark().kind())
                .thenComparing(sign -> sign.stop() == null ? "" : sign.stop().id())
                .thenComparing(sign -> !sign.seen()));
        return signs;
    }

    /** The start of the stay that closed this stop, if it was one that shows the time at the door. */
    private @Nullable Instant seenAt(long key) {
        return closing.stream()
                .filter(closed -> Ids.key(closed.stop().delivery().id()) == key)
                .map(closed -> closed.stop().visit().arrivedAt())
                .filter(arrivedAt ->
                        arrivedAt != null && !arrivedAt.plus(SEEN_STAY).isAfter(now))
                .findAny()
                .orElse(null);
    }

    private static void addVisit(Delivery stop, Visit was, Visit is, List<Sign> signs) {
        if (is.arrivedAt() != null && !was.hasArrived()) {
            signs.add(new Sign(new Mark(Mark.Kind.REACHED, is.arrivedAt(), stop.destination()), true, stop));
        }
        Instant departedAt = is.departedAt();
        if (departedAt != null) {
            signs.add(new Sign(new Mark(Mark.Kind.LEFT, departedAt, stop.destination()), true, stop));
        }
    }

    private void follow(Sign sign) {
        Mark last = mark;
        Mark next = sign.mark();
        if (last != null && next.at().isBefore(last.at())) {
            return;
        }
        boolean reaches = next.kind() == Mark.Kind.REACHED || !sign.seen();
        boolean sameDoor = last != null && last.position().isWithin(SAME_DOOR_M, next.position());
        if (reaches && !sameDoor) {
            doorsMade++;
            spareFixes = Habits.afterDoor(spareFixes);
        }
        mark = reaches && sameDoor && sign.seen() && requireNonNull(last).kind() == Mark.Kind.REACHED ? last : next;
        if (last == null
                || last.kind() == Mark.Kind.SET_OUT
                || last.at().plus(LONGEST_LESSON).isBefore(next.at())
                || hasWaited(sign, last)) {
            return;
        }
        double taken = (double) Timestamps.between(last.at(), next.at()).toSeconds();
        double usualDoor = (double) estimator.usualDoorTime().toSeconds();
        if (!reaches) {
            if (last.kind() == Mark.Kind.REACHED && !statesItsTime(sign)) {
                learnDoor(taken, usualDoor);
            }
        } else if (!sameDoor) {
            learnLeg(last, sign, taken, usualDoor);
        }
    }

    /** Where a door's time was not seen apart, what the travel does not explain is put down to the door. */
    private void learnLeg(Mark from, Sign to, double taken, double usualDoor) {
        Delivery like = to.stop() != null || stops.isEmpty() ? to.stop() : stops.get(0);
        if (like == null) {
            return;
        }
        Leg leg = Leg.ahead(from.position(), to.mark().position(), like, from.at(), newest, soFar(from));
        double expected = (double) estimator.travel(leg).likely().toSeconds();
        Duration stated = like.details().serviceTime();
        boolean bothSeen = from.kind() == Mark.Kind.LEFT && to.seen();
        if (bothSeen || stated != null) {
            double travelled =
                    bothSeen ? taken : taken - (double) requireNonNull(stated).toSeconds();
            if (travelled < expected + BROKEN_LEG_SECONDS) {
                legs = legs.plus(
                        Math.max(expected / MOST_SURPRISE, Math.min(expected * MOST_SURPRISE, travelled)),
                        (double) estimator.travel(leg.atPar()).likely().toSeconds(),
                        estimator.priors(soFar(from)).kept);
            }
        } else {
            learnDoor(Math.max(0, taken - expected), usualDoor);
        }
    }

    private Habits soFar(@Nullable Mark last) {
        return new Habits(now, now, doorsMade, last, legs, doors, spareFixes);
    }

    private void learnDoor(double taken, double usualDoor) {
        Priors priors = estimator.priors(soFar(mark));
        double expected =
                (double) estimator.unstatedDoorTime(soFar(mark)).likely().toSeconds();
        doors = doors.plus(priors.believedDoor(taken, Math.max(1, expected)), usualDoor, priors.kept);
    }

    /** Time before a window opens is neither travel nor service. */
    private static boolean hasWaited(Sign sign, Mark last) {
        Instant opens = sign.stop() == null ? null : sign.stop().details().windowStart();
        return opens != null && opens.isAfter(last.at());
    }

    private boolean statesItsTime(Sign sign) {
        return (sign.stop() == null ? stops : List.of(sign.stop()))
                .stream().anyMatch(stop -> stop.details().serviceTime() != null);
    }

    private boolean isFresh() {
        return !newest.eventTime().plus(FRESH).isBefore(now);
    }
}
