package couriereta.route;

import static java.util.Objects.requireNonNull;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows one courier along their stops while a batch is applied: a {@link RouteProgress} in the making. It goes by event time, so a
 * fix meets the stops that were open when it was taken, however late it is read.
 */
public final class RouteFollower {

    private final RouteRules rules;
    private final Instant now;
    private final TrackedStops all;
    private final StayFinder stays;
    private final Closings closings;
    private final Visits visits;

    /** The stops that can be reached and are open at the courier's newest fix, in sequence. */
    private final List<TrackedStop> open = new ArrayList<>();

    /** Of those, the assigned ones. */
    private final List<TrackedStop> route = new ArrayList<>();

    private @Nullable Waypoint newest;
    private @Nullable Naming latestNaming;
    private @Nullable TrackedStop namedFirst;
    private boolean outOfSight;

    /** The time since the newest fix, once the present has been presumed. */
    private @Nullable Stay silence;

    /** The stops at the next door, until something happens that may change them. */
    private @Nullable List<String> nextDoor;

    /** {@code newest} is the last fix that the stored progress has seen. */
    public RouteFollower(TrackedStops all, @Nullable Waypoint newest, RouteRules rules, Instant now) {
        this.all = all;
        this.newest = newest;
        this.rules = rules;
        this.now = now;
        latestNaming = all.stored().latestNaming();
        stays = new StayFinder(all.stored().stays(), all.stored().halted(), all.vehicle(), rules);
        outOfSight = all.stored().outOfSight();
        closings = new Closings(rules);
        visits = visitsAmong(open);
        if (newest != null) {
            openAt(newest.eventTime());
        }
    }

    /** Makes the moves that are due to changes of the orders which the stored progress had not seen by its last fix. */
    public void resume() {
        passTime(requireNonNull(newest).eventTime(), null);
    }

    private Visits visitsAmong(List<TrackedStop> stops) {
        return new Visits(
                stops,
                stop -> stop.equals(namedFirst),
                stop -> !stop.isAssigned() || nextDoor().contains(stop.delivery.id()),
                rules);
    }

    public TrackedStops stops() {
        return all;
    }

    /**
     * Takes the courier to a fix that is newer than all before it.
     *
     * @return whether they have left a door
     */
    public boolean move(@Nullable Waypoint from, Fix fix) {
        Instant time = fix.eventTime();
        Stay gap = from == null ? null : stays.silence(from, time);
        if (gap != null
                && requireNonNull(from).eventTime().plus(StayFinder.LONGEST_GAP).isBefore(time)) {
            gap = serveSilence(gap, from);
        }
        outOfSight = false;
        all.notice(fix.deliveryId());
        all.day = all.day.after(from, fix);
        all.reopen(time, stop -> stop.finding != null);
        openAt(time);
        newest = fix.waypoint();
        Visit[] before = new Visit[open.size()];
        Arrays.setAll(before, at -> open.get(at).visit);
        Stay grown = stays.step(
                from,
                fix,
                place -> visits.isAtNextDoor(place, requireNonNull(from).eventTime()));
        Stay served = null;
        if (grown != null) {
            served = visits.serve(grown, stays.isHalted() ? fix.position() : grown.middle());
            note(served);
            noteBreak(served);
        }
        measure(fix);
        if (from != null) {
            visits.pass(from, fix.waypoint());
            visits.leaveBehind(from.position(), fix.position());
        }
        boolean left = false;
        boolean changed = false;
        for (int at = 0; at < before.length; at++) {
            Visit was = before[at];
            Visit is = open.get(at).visit;
            left |= !was.departed() && (was.isAtDoor() ? !is.isAtDoor() : is.departedAt() != null);
            changed |= was.hasArrived() != is.hasArrived() || was.departed() != is.departed();
        }
        if (served != null && beginsPlannedRound(served, time)) {
            openAt(time);
        }
        all.day = changed ? all.day.movingAt(time) : all.day;
        passTime(time, gap);
        stays.trim(time);
        // While the phone says where the courier is going, their position need not be read for it.
        boolean told = namedFirst != null && !requireNonNull(latestNaming).hasLapsedAt(time);
        if ((!told && Skips.onMove(route, fix.position())) || changed) {
            reorder();
        }
        return left;
    }

    /** Whether a tracker's last known position, which is later than the newest fix, is where its vehicle is parked. */
    public boolean showsParking(Fix lastKnown) {
        return newest != null
                && stays.showsParking(newest, lastKnown, place -> visits.isAtNextDoor(place, lastKnown.eventTime()));
    }

    /** The tracker says that it has no fix. If the courier was moving, the silence that follows is not presumed to be a stay. */
    public void loseSight() {
        outOfSight = !stays.isHalted();
    }

    /** A courier who sets off before their shift shows it by a proper stay at its first door. */
    private boolean beginsPlannedRound(Stay stay, Instant time) {
        TrackedStop first = stay.door() == null && stay.lasts(rules.redLight()) ? all.firstOfComingShift(time) : null;
        if (first == null
                || stay.metresTo(first.door()) > rules.arrivalRadiusM()
                || !all.day.movedAt().plus(rules.provisionalFor()).isAfter(stay.since())) {
            return false;
        }
        Stay served = stay.serving(first.door(), false);
        first.stay(served);
        note(served);
        return true;
    }

    /** A silence is a stay if the courier had halted, or had come to the next door. */
    private Stay serveSilence(Stay since, Waypoint last) {
        return stays.isHalted() || since.door() != null || visits.isAtNextDoor(last.position(), last.eventTime())
                ? visits.serve(since, last.position())
                : since;
    }

    private void measure(Fix fix) {
        double furthestM = Math.max(Approach.PASSING_M, rules.closingRadiusM());
        for (TrackedStop stop : open) {
            if (stop.delivery.wasOpenAt(fix.eventTime())) {
                boolean about = fix.position().isWithin(furthestM, stop.door());
                double metres = about ? stop.metresFrom(fix.position()) : Double.POSITIVE_INFINITY;
                boolean passes = metres <= Approach.PASSING_M;
                stop.approach = stop.approach.at(
                        fix.eventTime(),
                        metres <= rules.closingRadiusM(),
                        passes,
                        passes && !stop.approach.passedInTurn() && visits.isInTurn(stop, fix.eventTime()));
            } else if (closings.isScanOf(stop, fix)) {
                stop.approach = stop.approach.at(fix.eventTime(), true, false, false);
            }
        }
    }

    private void note(Stay stay) {
        if (stay.door() != null) {
            stays.serve(stay);
        }
    }

    private void noteBreak(Stay stay) {
        StopDetails next = StopDetails.NONE;
        for (TrackedStop stop : route) {
            if (!stop.visit.departed()) {
                next = stop.delivery.details();
                break;
            }
        }
        PlannedBreak planned = PlannedBreak.of(next.day());
        Instant began =
                planned == null || planned.wasTaken(all.day.restedSince()) ? null : planned.beganIn(stay, next, rules);
        if (began != null && requireNonNull(planned).isTakenBy(began, stay.until())) {
            all.day = all.day.restingSince(began);
        }
    }

    private void openAt(Instant time) {
        List<TrackedStop> current = all.openAt(time);
        if (!current.equals(open)) {
            open.clear();
            open.addAll(current);
            route.clear();
            route.addAll(current);
            route.removeIf(stop -> !stop.isAssigned());
            reorder();
        }
    }

    /**
     * Makes the moves that come with time alone: visits expire, and stops close.
     *
     * @return {@code silence}, with its door if it has closed an order
     */
    private @Nullable Stay passTime(Instant time, @Nullable Stay silence) {
        Stay left = silence;
        List<TrackedStop> closed = new ArrayList<>(0);
        for (TrackedStop stop : open) {
            if (stop.visit.hasArrived() && !stop.dropOffs.isEmpty()) {
                stop.noteWait(requireNonNull(stop.visit.arrivedAt()), requireNonNull(stop.visit.stayedUntil()), rules);
            }
            if (stop.expireVisit(time, rules)) {
                Skips.onVisitLost(route);
                reorder();
            }
            if (!stop.delivery.wasOpenAt(time)) {
                closed.add(stop);
            }
        }
        closed.addAll(all.closedWhilePlanned());
        closed.sort(Comparator.comparing(
                stop -> requireNonNull(stop.delivery.closing()).at()));
        for (TrackedStop stop : closed) {
            Stay claimed = close(stop, closings.find(stop, stays.stays(), left, !open.contains(stop)), time);
            left = claimed != null && left != null && claimed.since().equals(left.since())
                    ? left.serving(requireNonNull(claimed.door()), claimed.provisional())
                    : left;
        }
        boolean reopened = all.reopen(time, stop -> true);
        if (reopened || !closed.isEmpty()) {
            openAt(time);
            reorder();
        }
        return reopened ? passTime(time, left) : left;
    }

    /** Returns the stay that closed the order, with its door. */
    private @Nullable Stay close(TrackedStop stop, Closings.Result result, Instant time) {
        Closing closing = requireNonNull(stop.delivery.closing());
        Instant arrivedAt = result.finding().arrivedAt();
        stop.finding = result.finding().made(time);
        if (result.stay() == null || !closing.kind().mayBeVisited()) {
            return null;
        }
        stop.noteWait(
                requireNonNull(arrivedAt),
                Timestamps.earliest(closing.at(), result.stay().until()),
                rules);
        Stay claimed = closings.claim(result.stay(), stop, open);
        note(claimed);
        if (!stop.visit.hasArrived() || stop.visit.provisional()) {
            Skips.onMade(stop, route);
        }
        return claimed;
    }

    /** Looks for stays among fixes, oldest first, that were held up while newer ones came in. */
    public void catchUp(List<Fix> late, Waypoint newestFix) {
        Instant start = late.get(0).eventTime();
        Instant end = late.get(late.size() - 1).eventTime();
        List<TrackedStop> concerned = all.openBetween(start, end);
        // A gap that was taken for a stay may turn out to have been spent elsewhere.
        concerned.stream()
                .filter(stop -> late.stream()
                        .anyMatch(fix -> stop.visit.beganBefore(fix.eventTime())
                                && !stop.visit.endedBefore(fix.eventTime())
                                && stop.visit.returnedAt() == null
                                && !fix.position().isWithin(rules.closingRadiusM(), stop.door())))
                .forEach(stop -> stop.visit = Visit.NONE);
        StayFinder found = new StayFinder(List.of(), false, all.vehicle(), rules);
        Waypoint from = null;
        for (Fix fix : late) {
            if (from == null || fix.eventTime().isAfter(from.eventTime())) {
                Stay grown = found.step(from, fix, place -> false);
                Stay served = grown == null
                        ? null
                        : visitsAmong(all.openBetween(grown.since(), grown.until()))
                                .serve(grown, fix.position());
                if (served != null && served.door() != null) {
                    found.serve(served);
                }
                from = fix.waypoint();
            }
        }
        for (TrackedStop stop : concerned) {
            if (stop.visit.isAtDoor() && !newestFix.position().isWithin(rules.arrivalRadiusM(), stop.door())) {
                stop.leave();
            }
            stop.expireVisit(newestFix.eventTime(), rules);
            reconsider(stop, found.stays(), start, end);
        }
        reorder();
    }

    /** A backlog that spans the closing knows best. Any other can only add a visit. */
    private void reconsider(TrackedStop stop, List<Stay> found, Instant start, Instant end) {
        Finding earlier = stop.finding;
        if (earlier == null) {
            return;
        }
        Closings.Result result = closings.find(stop, found, null, /* planned= */ false);
        Instant closedAt = requireNonNull(stop.delivery.closing()).at();
        boolean spans = start.isBefore(closedAt) && !end.isBefore(closedAt);
        if (result.finding().arrivedAt() != null && (spans || earlier.arrivedAt() == null)) {
            close(stop, result, requireNonNull(earlier.madeAt()));
        }
    }

    /** The phone named this delivery, in a fix no older than any before it. */
    public void name(String deliveryId, Instant eventTime) {
        TrackedStop stop = all.get(deliveryId);
        if (stop == null || !stop.isAssigned() || !stop.latest.wasOpenAt(eventTime)) {
            return;
        }
        stop.naming = Naming.after(stop.naming, eventTime);
        latestNaming = stop.naming;
        TrackedStop first = firstNamed();
        if (first != null && !first.equals(namedFirst)) {
            Skips.onTurningTo(first, route);
            nextDoor = null;
        }
        namedFirst = first;
    }

    private void reorder() {
        namedFirst = firstNamed();
        nextDoor = null;
    }

    private @Nullable TrackedStop firstNamed() {
        for (TrackedStop stop : route) {
            if (stop.isNamed(latestNaming) && !stop.visit.departed()) {
                return stop;
            }
        }
        return null;
    }

    /** The stop that a fix which names none is archived under; null if the courier had none when it was taken. */
    public @Nullable String stopAt(Instant eventTime) {
        List<String> door = newest != null && newest.eventTime().equals(eventTime) ? nextDoor() : List.of();
        return door.isEmpty() ? all.firstOpenAt(eventTime) : door.get(0);
    }

    private List<String> nextDoor() {
        if (nextDoor != null) {
            return nextDoor;
        }
        StopOrder order = newest == null
                ? new StopOrder(route, latestNaming, null, now, rules)
                : new StopOrder(route, latestNaming, newest.position(), newest.eventTime(), rules);
        List<Stop> door = order.hasNext() ? order.next() : List.of();
        List<String> ids = new ArrayList<>(door.size());
        door.forEach(stop -> ids.add(stop.delivery().id()));
        // Without a sequence, it changes with the courier's position.
        nextDoor = door.isEmpty() || door.get(0).delivery().stopSequence() != null ? ids : null;
        return ids;
    }

    /** {@code named} are the deliveries that the phone names now. */
    public RouteProgress toProgress(Set<String> named) {
        return new RouteProgress(
                all.toProgress(named), List.copyOf(stays.stays()), stays.isHalted(), outOfSight, latestNaming, all.day);
    }

    /**
     * Goes on from the courier's newest fix to the present, for the rows alone: the next fix may show otherwise, so the progress must
     * have been taken before.
     *
     * @param heardUntil the event time up to which the phone's fixes would have come in, if it had sent any
     */
    public void presume(Instant heardUntil) {
        Instant time =
                all.notBeforeAnyChange(newest == null || now.isAfter(newest.eventTime()) ? now : newest.eventTime());
        Waypoint last = newest;
        boolean silent = last != null
                && !outOfSight
                && !last.eventTime().plus(rules.redLight()).isAfter(heardUntil);
        silence = last == null ? null : stays.silence(last, time);
        // First for the stops that were open when it began, and then for those that have come into turn while it lasts.
        if (silent) {
            resume();
            silence = serveSilence(requireNonNull(silence), requireNonNull(last));
        }
        openAt(time);
        silence = passTime(time, silence);
        if (silent && !requireNonNull(silence).until().isBefore(time)) {
            silence = serveSilence(silence, requireNonNull(last));
        }
    }

    /** A courier's plan as of now, from their stored progress and their open stops. */
    public static Plan planOf(
            RouteProgress stored, Waypoint newest, List<Delivery> stops, RouteRules rules, Instant now) {
        RouteFollower route = new RouteFollower(
                new TrackedStops(
                        stored,
                        stops,
                        newest.eventTime(),
                        stop -> StopProgress.starting(stop, Visit.NONE, 1),
                        rules,
                        now),
                newest,
                rules,
                now);
        route.presume(now);
        return route.plan(newest.position());
    }

    /** Of the assigned stops that can be reached, once the present has been {@linkplain #presume presumed}. */
    public Plan plan(@Nullable Position from) {
        StopOrder order = new StopOrder(route, latestNaming, from, now, rules);
        List<List<Stop>> doors = new ArrayList<>();
        Set<Integer> guessed = new HashSet<>();
        while (order.hasNext()) {
            if (order.isNextAGuess()) {
                guessed.add(doors.size());
            }
            doors.add(order.next());
        }
        List<Stop> departed = new ArrayList<>(0);
        for (TrackedStop stop : route) {
            if (stop.visit.departed()) {
                departed.add(stop.toStop());
            }
        }
        return new Plan(
                departed,
                doors,
                newest == null || silence == null || doors.isEmpty()
                        ? Pauses.NONE
                        : new PauseFinder(all.day, all.inSequence(), rules)
                                .find(doors.get(0).get(0), silence.until(now), newest.eventTime(), stays.isHalted()),
                guessed);
    }
}
