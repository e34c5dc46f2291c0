package couriereta.replay.accuracy;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.RouteRules;
import couriereta.route.StopDetails;
import couriereta.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Follows a courier toward one door, in a fixed space, until it is known when they got there. */
final class LastLeg {
    private static final int MOST_MOMENTS = 24;

    /** Shorter steps may be GPS noise, which would add up while a courier stands. */
    private static final double STEP_KM = 0.04;

    /** A courier may park this far from the door, and walk. */
    private static final double PARKING_KM = 0.3;

    /** A shorter halt near the door may be a traffic light. */
    private static final double PARKED_MINUTES = 1;

    private static final double FASTEST_KM_PER_MINUTE = 2;

    private final Delivery stop;
    private final double queuedMinutes;
    private final Thinned<Trip.Moment> moments = new Thinned<>(MOST_MOMENTS);
    private Sighting last;
    private Position counted;
    private double drivenKm;
    private @Nullable Instant seenArrival;

    LastLeg(Delivery stop, Sighting first, double queuedMinutes) {
        this.queuedMinutes = queuedMinutes;
        this.stop = stop;
        last = first;
        counted = first.position();
        moments.add(new Trip.Moment(first, 0));
    }

    boolean isOf(Delivery delivery, String courierId) {
        return stop.destination().equals(delivery.destination())
                && last.courierId().equals(courierId);
    }

    void add(Sighting sighting) {
        if (!sighting.isNewerThan(last)) {
            return;
        }
        last = sighting;
        seenArrival = null; // The visit has been forgotten.
        double stepKm = counted.kmTo(sighting.position());
        if (stepKm > STEP_KM) {
            drivenKm += stepKm;
            counted = sighting.position();
        }
        moments.add(new Trip.Moment(sighting, drivenKm));
    }

    void arrive(Instant at) {
        seenArrival = at;
    }

    /**
     * Null if no part of the way is known to be travel alone.
     *
     * @param doors where the courier has delivered so far, by the time
     */
    @Nullable
    Trip finish(Completed completed, NavigableMap<Instant, Position> doors, Settings settings) {
        Duration usualDoorTime = settings.eta().doorTime();
        Instant arrivedAt = seenArrival == null ? inferArrival(completed.deliveredAt(), usualDoorTime) : seenArrival;
        if (arrivedAt == null) {
            return null;
        }
        Map.Entry<Instant, Position> lastDoor = doors.lowerEntry(arrivedAt);
        // Unless they were seen to come early, a courier may have spent the time until the window anywhere.
        Instant opens = requireNonNullElse(stop.details().windowStart(), Instant.MIN);
        Instant free = seenArrival != null && seenArrival.isBefore(opens) ? Instant.MIN : opens;
        List<Trip.Moment> travelling = moments.items().stream()
                .filter(moment -> !moment.sighting().eventTime().isBefore(free))
                .filter(moment -> moment.sighting().eventTime().isBefore(arrivedAt))
                .dropWhile(moment -> lastDoor != null && !hasLeft(lastDoor, moment.sighting(), settings.routes()))
                .toList();
        if (travelling.isEmpty()) {
            return null;
        }
        Delivery bare = stop.withDetails(
                new StopDetails(null, null, null, null, stop.details().vehicle(), null));
        return new Trip(
                completed, bare, travelling, queuedMinutes, drivenKm + counted.kmTo(stop.destination()), arrivedAt);
    }

    /** A courier may stay at a door long after the delivery there is recorded. */
    private static boolean hasLeft(Map.Entry<Instant, Position> door, Sighting sighting, RouteRules rules) {
        return !sighting.eventTime().isBefore(door.getKey())
                && !door.getValue().isWithin(rules.arrivalRadiusM(), sighting.position());
    }

    /** Null if the courier cannot have been at the destination, which is then a wrong one. */
    private @Nullable Instant inferArrival(Instant deliveredAt, Duration usualDoorTime) {
        double leftKm = last.position().kmTo(stop.destination());
        if (leftKm > PARKING_KM + FASTEST_KM_PER_MINUTE * Minutes.between(last.eventTime(), deliveredAt)) {
            return null;
        }
        if (leftKm <= PARKING_KM && last.pace().stillMinutes() >= PARKED_MINUTES) {
            return last.eventTime().minusMillis(Math.round(last.pace().stillMinutes() * Minutes.MILLIS));
        }
        // A courier who was still under way by then spent no such time at the door.
        Instant beforeDoorTime =
                deliveredAt.minus(requireNonNullElse(stop.details().serviceTime(), usualDoorTime));
        return beforeDoorTime.isAfter(last.eventTime()) ? beforeDoorTime : deliveredAt;
    }
}
