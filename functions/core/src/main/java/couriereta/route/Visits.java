package couriereta.route;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a courier's visits to their stops, in their fixes. */
final class Visits {
    /** A walker passes a door at walking pace too, so only a real halt counts. */
    private static final double WALKER_SHARE_OF_ARRIVAL_SPEED = 0.3;

    /** What one step came to. */
    record Change(List<OpenStop> reached, boolean leftADoor) {}

    private final Collection<OpenStop> stops;
    private final RouteRules rules;
    private final double slowKmh;
    private @Nullable Position haltedAt;

    Visits(Collection<OpenStop> stops, @Nullable Position haltedAt, RouteRules rules) {
        this.stops = stops;
        this.haltedAt = haltedAt;
        this.rules = rules;
        boolean walks = stops.stream().anyMatch(stop -> stop.delivery.details().vehicle() == Vehicle.FOOT);
        slowKmh = rules.arrivalSpeedKmh() * (walks ? WALKER_SHARE_OF_ARRIVAL_SPEED : 1);
    }

    @Nullable
    Position haltedAt() {
        return haltedAt;
    }

    /**
     * Takes the courier to a fix that is newer than all before it.
     *
     * @param isNext whether a stop is at the door that the courier is expected at
     */
    Change move(@Nullable Waypoint from, Fix fix, Predicate<OpenStop> isNext) {
        Step step = from == null ? Step.at(fix) : Step.of(from, fix, haltedAt, slowKmh);
        boolean wasHalted = haltedAt != null;
        haltedAt = step.haltedAt();
        Map<OpenStop, Visit> before = new LinkedHashMap<>();
        for (OpenStop stop : stops) {
            stop.metresAway = fix.position().metresTo(stop.delivery.destination());
            Visit visit =
                    stop.visit.after(step, wasHalted && stop.approach.near(), stop.metresAway, stop.delivery, rules);
            stop.approach = stop.approach.at(stop.metresAway);
            boolean concerned =
                    !visit.equals(stop.visit) || stop.metresAway <= rules.arrivalRadiusM() + rules.sameDoorM();
            if (concerned && isReady(stop, fix.eventTime(), isNext)) {
                before.put(stop, stop.visit);
                stop.visit = visit;
            }
        }
        shareStays(before.keySet(), fix.eventTime());

        List<OpenStop> reached = new ArrayList<>(0);
        boolean left = false;
        for (Map.Entry<OpenStop, Visit> entry : before.entrySet()) {
            Visit old = entry.getValue();
            Visit visit = entry.getKey().visit;
            left |= old.isAtDoor() && !visit.isAtDoor();
            // A stop that needs no time can be reached and left between two fixes.
            if (!old.isAtDoor() && visit.hasArrived() && !Objects.equals(old.stayedUntil(), visit.stayedUntil())) {
                reached.add(entry.getKey());
            }
        }
        if (!reached.isEmpty()) {
            leaveAllBut(reached, fix.eventTime());
        }
        return new Change(reached, left);
    }

    /** A courier who happens to stand by a stop that opens tonight is not waiting for it. */
    private static boolean isReady(OpenStop stop, Instant time, Predicate<OpenStop> isNext) {
        Instant opens = stop.delivery.details().windowStart();
        return !stop.lacksItsParcel()
                && (stop.visit.hasArrived() || opens == null || !opens.isAfter(time) || isNext.test(stop));
    }

    /** Stops at one door have one visit, even if the van stands just out of one's range. */
    private void shareStays(Set<OpenStop> nearby, Instant time) {
        List<OpenStop> stayedAt =
                nearby.stream().filter(stop -> stop.visit.goesOnAt(time)).toList();
        for (OpenStop stop : nearby) {
            for (OpenStop neighbour : stayedAt) {
                if (stop.visit.goesOnAt(time)) {
                    break;
                }
                if (neighbour.delivery.destination().isWithin(rules.sameDoorM(), stop.delivery.destination())) {
                    stop.visit = stop.visit.joining(neighbour.visit);
                }
            }
        }
    }

    private void leaveAllBut(List<OpenStop> reached, Instant time) {
        for (OpenStop stop : stops) {
            if (stop.visit.isAtDoor()
                    && !stop.visit.goesOnAt(time)
                    && stop.metresAway > rules.arrivalRadiusM()
                    && !reached.contains(stop)) {
                stop.visit = stop.visit.leaving(stop.delivery);
            }
        }
    }

    /** Looks among fixes, oldest first, that were held up while newer ones came in. */
    void catchUp(List<Fix> late, Waypoint newest, Predicate<OpenStop> isNext) {
        List<Step> steps = new ArrayList<>();
        Step step = Step.at(late.get(0));
        for (Fix fix : late.subList(1, late.size())) {
            if (fix.eventTime().isAfter(step.to().eventTime())) {
                step = Step.of(step.to(), fix, step.haltedAt(), slowKmh);
                steps.add(step);
            }
        }
        for (OpenStop stop : stops) {
            Visit visit = Visit.NONE;
            Position door = stop.delivery.destination();
            for (Step each : steps) {
                visit = visit.after(each, false, each.to().position().metresTo(door), stop.delivery, rules);
            }
            if (visit.isAtDoor() && !newest.position().isWithin(rules.arrivalRadiusM(), door)) {
                visit = visit.leaving(stop.delivery);
            }
            if (visit.hasArrived() && isReady(stop, step.to().eventTime(), isNext)) {
                stop.visit = stop.visit.including(visit);
            }
        }
    }
}
