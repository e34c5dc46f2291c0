package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Describes the doors of one plan, in order, as {@link Situation}s. */
final class Situations {
    private static final double SHORT_WALK_M = 200;

    /** Stops that come within this time of each other were given together. */
    private static final Duration GIVEN_TOGETHER = Duration.ofMinutes(10);

    private final Situation.Courier courier;
    private final Instant from;

    /** Straight from the courier to each open stop, nearest first. */
    private final double[] distancesKm;

    /** When each was given to the courier, in seconds, earliest first. */
    private final double[] givenAt;

    private Situation.Ahead ahead = new Situation.Ahead(0, 0, 0, Duration.ZERO, 0, 0);
    private Position position;

    /** A courier who is {@code lost} is taken to set off now. */
    Situations(List<TimedDoor> doors, Sighting sighting, Habits habits, boolean lost, Instant now) {
        position = sighting.position();
        List<Delivery> stops = new ArrayList<>();
        doors.forEach(door -> door.stops().forEach(stop -> stops.add(stop.delivery())));
        distancesKm = new double[stops.size()];
        givenAt = new double[stops.size()];
        double lat = 0;
        double lon = 0;
        for (int at = 0; at < stops.size(); at++) {
            Delivery stop = stops.get(at);
            distancesKm[at] = position.kmTo(stop.destination());
            givenAt[at] = (double) stop.lifetime().givenAt().getEpochSecond();
            lat += stop.destination().lat();
            lon += stop.destination().lon();
        }
        Arrays.sort(distancesKm);
        Arrays.sort(givenAt);
        // In whole minutes, so that watch does not move the arrival of a courier who is reporting.
        Duration silent = Duration.ofMinutes(
                lost
                        ? 0
                        : Math.max(
                                0, Duration.between(sighting.eventTime(), now).toMinutes()));
        from = lost ? now : sighting.eventTime().plus(silent);
        double nextKm = doors.stream()
                .filter(door -> !door.isReached())
                .findFirst()
                .map(door -> position.kmTo(door.position()))
                .orElse(0.0);
        courier = new Situation.Courier(
                sighting,
                habits,
                silent,
                doors.get(0).stops().get(0).visit().arrivedAt(),
                stops.size(),
                nextKm,
                new Position(lat / stops.size(), lon / stops.size()),
                doors.get(doors.size() - 1).due());
    }

    /** Of the next doors, among which the courier is free to choose. */
    List<Situation> next(List<TimedDoor> doors) {
        long millis = 0;
        for (TimedDoor door : doors) {
            millis += door.due().toEpochMilli();
        }
        Situation.Choice choice =
                new Situation.Choice(ahead.doors(), doors.size(), Instant.ofEpochMilli(millis / doors.size()));
        List<Situation> situations = new ArrayList<>(doors.size());
        for (TimedDoor door : doors) {
            situations.add(new Situation(courier, passTo(door), choice, describe(door, doors), from, door.due()));
        }
        return situations;
    }

    /** Returns what comes before the door. */
    private Situation.Ahead passTo(TimedDoor door) {
        double legKm = position.kmTo(door.position());
        Situation.Ahead before = new Situation.Ahead(
                ahead.doors(), ahead.stops(), ahead.pickups(), ahead.stated(), ahead.routeKm() + legKm, legKm);
        position = door.position();
        ahead = new Situation.Ahead(
                before.doors() + 1,
                before.stops() + door.stops().size(),
                before.pickups() + door.pickups(),
                before.stated().plus(Stop.statedTime(door.stops())),
                before.routeKm(),
                legKm);
        return before;
    }

    private Situation.Door describe(TimedDoor door, List<TimedDoor> choice) {
        Delivery stop = door.stops().get(0).delivery();
        StopDetails details = stop.details();
        Instant given = stop.lifetime().givenAt();
        int neighbours = -door.stops().size();
        for (TimedDoor other : choice) {
            neighbours += door.position().isWithin(SHORT_WALK_M, other.position())
                    ? other.stops().size()
                    : 0;
        }
        return new Situation.Door(
                stop.destination(),
                door.stops().size(),
                countBelow(courier.sighting().position().kmTo(stop.destination()), distancesKm),
                countBelow((double) given.minus(GIVEN_TOGETHER).getEpochSecond(), givenAt),
                neighbours,
                given,
                door.paused(),
                stop.stopSequence() != null,
                details.isPickup(),
                details.windowStart(),
                details.vehicle());
    }

    private static int countBelow(double value, double[] sorted) {
        int found = Arrays.binarySearch(sorted, Math.nextDown(value));
        return found < 0 ? -found - 1 : found + 1;
    }
}
