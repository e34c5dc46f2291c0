package couriereta.route;

import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives each stay to the door that it was for. One stay serves one door. */
final class Visits {

    /** In arrival radii. Two fixes must agree that the courier has gone, unless one is too far off to be a stray. */
    private static final double GONE = 1.5;

    private static final double SURELY_GONE = 4;

    /** Over a longer gap, the straight line says little about the way that was taken. */
    private static final Duration LONGEST_PASSING_STEP = Duration.ofMinutes(3);

    /** How good a stop's claim to a stay is, best first. */
    private enum Claim {
        /** It is in turn, or the courier is at it already. */
        DUE,
        OUT_OF_TURN,
        RETURN,
        NONE
    }

    /** The stops that are open at the time in question, in sequence. */
    private final List<TrackedStop> stops;

    private final Predicate<TrackedStop> isNamedFirst;
    private final Predicate<TrackedStop> isNext;
    private final RouteRules rules;

    /** {@code isNext} says whether a stop is at the door that the courier is expected at. */
    Visits(
            List<TrackedStop> stops,
            Predicate<TrackedStop> isNamedFirst,
            Predicate<TrackedStop> isNext,
            RouteRules rules) {
        this.stops = stops;
        this.isNamedFirst = isNamedFirst;
        this.isNext = isNext;
        this.rules = rules;
    }

    /**
     * Takes a stay that has grown to its door's stops, or finds its door.
     *
     * @param here where the courier was at its end
     * @return the stay with its door, if it has one
     */
    Stay serve(Stay stay, Position here) {
        Position door = stay.door();
        if (door == null) {
            TrackedStop claimant = stay.lasts(rules.arrivalStay()) ? claimant(stay, here) : null;
            if (claimant == null) {
                return stay;
            }
            door = claimant.door();
            Stay served = stay.serving(door, isDoubtful(claimant, stay));
            arrive(claimant, served);
            return shareAt(door, served);
        }
        return shareAt(door, stay);
    }

    private @Nullable TrackedStop claimant(Stay stay, Position here) {
        List<TrackedStop> near = new ArrayList<>(stops);
        near.removeIf(stop -> !here.isWithin(rules.arrivalRadiusM(), stop.door())
                && !(stay.place().isWithin(3 * rules.arrivalRadiusM(), stop.door())
                        && stay.metresTo(stop.door()) <= rules.arrivalRadiusM()));
        if (near.isEmpty()) {
            return null;
        }
        boolean anyUnvisited = near.stream().anyMatch(stop -> !stop.visit.hasArrived());
        return near.stream()
                .filter(stop ->
                        stop.pickups.stream().noneMatch(pickup -> near.contains(pickup) && !pickup.visit.hasArrived()))
                .filter(stop ->
                        claimOf(stop, stay).compareTo(anyUnvisited && !isProper(stay) ? Claim.RETURN : Claim.NONE) < 0)
                .min(Comparator.comparing((TrackedStop stop) -> claimOf(stop, stay))
                        .thenComparingDouble(stop -> stay.middle().metresTo(stop.door())))
                .orElse(null);
    }

    private Claim claimOf(TrackedStop stop, Stay whole) {
        Stay stay = stop.shareOf(whole);
        if (stop.visit.hasArrived()) {
            return stop.visit.isAtDoor() || stop.visit.overlaps(stay) ? Claim.DUE : Claim.RETURN;
        }
        // One who was standing there when they were given the order has not brought its parcel.
        if (!stay.lasts(rules.arrivalStay())
                || !isReady(stop, stay.until())
                || (stop.lacksItsParcel() && !(isProper(stay) && stay.equals(whole)))) {
            return Claim.NONE;
        }
        if (isInTurn(stop, stay.until())) {
            return Claim.DUE;
        }
        return isProper(stay) ? Claim.OUT_OF_TURN : Claim.NONE;
    }

    /** The stay goes on for the stops that it serves, and takes in those that follow them directly at the same door. */
    private Stay shareAt(Position door, Stay stay) {
        Stay shared = stay;
        TrackedStop before = null;
        boolean served = false;
        for (TrackedStop stop : stops) {
            if (door.isWithin(rules.sameDoorM(), stop.door())) {
                if (stop.visit.overlaps(stay)) {
                    shared = shared.provisional() && !isDoubtful(stop, stay) ? shared.serving(door, false) : shared;
                    stop.stay(shared);
                    implyPickups(stop);
                } else if (joins(stop, before, stay)) {
                    stop.stay(shared);
                }
                served |= stop.visit.isAtDoor();
            }
            before = stop;
        }
        // A closing may have given the stay another door than the one that it began with.
        if (served) {
            leaveOtherDoors(door, stay.until().plusMillis(1));
        }
        return shared;
    }

    private boolean joins(TrackedStop stop, @Nullable TrackedStop before, Stay stay) {
        Instant renewedAt = stop.delivery.lifetime().renewedAt();
        // The stay may have got this door, from afar, by a closing that has been withdrawn.
        boolean wasClosed = !stop.delivery.lifetime().earlier().isEmpty();
        return !stop.visit.hasArrived()
                && !stop.lacksItsParcel()
                && !(wasClosed && stay.metresTo(stop.door()) > rules.arrivalRadiusM())
                && !(stay.since().isBefore(renewedAt) && !renewedAt.isAfter(stay.until()))
                && stop.shareOf(stay).lasts(rules.arrivalStay())
                && isReady(stop, stay.until())
                && (isInTurn(stop, stay.until()) || (before != null && before.visit.overlaps(stay)));
    }

    private void arrive(TrackedStop reached, Stay stay) {
        boolean first = !reached.visit.hasArrived();
        Instant renewedAt = reached.delivery.lifetime().renewedAt();
        reached.stay(renewedAt.isAfter(stay.until()) || !first ? stay : stay.from(renewedAt));
        leaveOtherDoors(reached.door(), stay.until());
        if (first) {
            // A courier who goes on along the sequence from a stop was really there.
            TrackedStop before = before(reached);
            if (before != null && before.visit.provisional()) {
                before.visit = before.visit.asProvisional(false);
            }
            Skips.onArrival(reached, stops);
        }
    }

    private void leaveOtherDoors(Position door, Instant since) {
        for (TrackedStop stop : stops) {
            if (stop.visit.isAtDoor()
                    && stop.visit.endedBefore(since)
                    && !door.isWithin(rules.sameDoorM(), stop.door())) {
                stop.leave();
            }
        }
    }

    /** A proper stay at a drop-off shows that its pickups were made. */
    private void implyPickups(TrackedStop dropOff) {
        if (!dropOff.visit.provisional() && dropOff.visit.length().compareTo(rules.redLight()) >= 0) {
            dropOff.pickups.stream()
                    .filter(pickup -> !pickup.visit.hasArrived())
                    .forEach(pickup -> pickup.visit = Visit.IMPLIED);
        }
    }

    /** Where nothing says which stop is in turn, a short halt beside one may well be a red light. */
    private boolean isDoubtful(TrackedStop stop, Stay stay) {
        if (stop.visit.hasArrived() && !stop.visit.provisional()) {
            return false;
        }
        if (stop.delivery.stopSequence() == null && stop.isAssigned() && !isNamedFirst.test(stop)) {
            return !isProper(stay)
                    && stops.stream()
                            .anyMatch(other -> !other.visit.hasArrived()
                                    && !other.door().isWithin(rules.sameDoorM(), stop.door()));
        }
        TrackedStop before = before(stop);
        boolean followsOn = before != null
                && before.visit.length().compareTo(rules.redLight()) >= 0
                && before.visit.endedBefore(stay.since().plusMillis(1))
                && !before.visit.endedBefore(stay.since().minus(rules.provisionalFor()));
        return !followsOn && !isInTurn(stop, stay.until());
    }

    /** The stop that comes directly before this one in the sequence. */
    private @Nullable TrackedStop before(TrackedStop stop) {
        int at = stops.indexOf(stop);
        return at > 0 && stops.get(at - 1).isBefore(stop) ? stops.get(at - 1) : null;
    }

    boolean isInTurn(TrackedStop stop, Instant time) {
        return !stop.isAssigned() || isNamedFirst.test(stop) || awaitedBefore(stop, time) == 0;
    }

    private int awaitedBefore(TrackedStop stop, Instant time) {
        boolean comesLast = stop.delivery.stopSequence() == null || stop.turn == Turn.SKIPPED;
        int count = 0;
        for (TrackedStop other : stops) {
            if (other.isAssigned()
                    && (comesLast ? other.delivery.stopSequence() != null && !other.equals(stop) : other.isBefore(stop))
                    && (other.isAwaited() || (other.visit.hasArrived() && !other.visit.beganBefore(time)))
                    && !stop.pickups.contains(other)) {
                count++;
            }
        }
        return count;
    }

    /** Whether a courier who is last heard of here is at the door that they were going to. */
    boolean isAtNextDoor(Position position, Instant time) {
        return stops.stream()
                .anyMatch(stop -> position.isWithin(rules.arrivalRadiusM(), stop.door())
                        && (stop.visit.isAtDoor()
                                || (!stop.visit.hasArrived()
                                        && !stop.lacksItsParcel()
                                        && !stop.delivery.lifetime().givenAt().isAfter(time)
                                        && isInTurn(stop, time))));
    }

    /** A courier who happens to stand by a stop that opens tonight is not waiting for it. */
    private boolean isReady(TrackedStop stop, Instant time) {
        Instant opens = stop.delivery.details().windowStart();
        return opens == null || !opens.isAfter(time) || isNext.test(stop);
    }

    private boolean isProper(Stay stay) {
        return stay.lasts(rules.redLight());
    }

    /** Visits the stops that need no time, if the courier passed them between two fixes. One before them may have been missed. */
    void pass(Waypoint from, Waypoint to) {
        Duration duration = Timestamps.between(from.eventTime(), to.eventTime());
        for (TrackedStop stop : stops) {
            if (!stop.delivery.details().isPassedBy()
                    || stop.visit.hasArrived()
                    || duration.compareTo(LONGEST_PASSING_STEP) > 0) {
                continue;
            }
            double share = Math.max(0, from.position().shareOfWayNearest(to.position(), stop.door()));
            Position nearest = from.position().toward(to.position(), share);
            Instant at = from.eventTime().plusMillis(Math.round(Math.min(1, share) * duration.toMillis()));
            if (share < 1
                    && nearest.isWithin(rules.arrivalRadiusM(), stop.door())
                    && !stop.lacksItsParcel()
                    && isReady(stop, at)
                    && !at.isBefore(stop.delivery.lifetime().givenAt())
                    && (isInTurn(stop, at.plusMillis(1)) || awaitedBefore(stop, at.plusMillis(1)) == 1)) {
                arrive(stop, Stay.at(nearest, at, at).serving(stop.door(), !isInTurn(stop, at.plusMillis(1))));
            }
        }
    }

    /** Ends the visits that the courier has gone from.  */
    void leaveBehind(Position previous, Position here) {
        double radiusM = rules.arrivalRadiusM();
        for (TrackedStop stop : stops) {
            double metres = stop.visit.isAtDoor() ? stop.metresFrom(here) : 0;
            if (metres > GONE * radiusM
                    && (metres > SURELY_GONE * radiusM || !previous.isWithin(radiusM, stop.door()))) {
                stop.leave();
            }
        }
    }
}
