package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Describes the doors of one plan, in order, as {@link Situation}s. */
final class Situations {
    private final Situation.Courier courier;
    private final Instant from;

    /** Straight from the courier to each open stop, nearest first. */
    private final double[] distancesKm;

    private Situation.Ahead ahead = new Situation.Ahead(0, 0, 0, Duration.ZERO, 0, 0);
    private Position position;

    /** A courier who is {@code lost} is taken to set off now. */
    Situations(List<List<Stop>> doors, Sighting sighting, Habits habits, boolean lost, Instant now) {
        position = sighting.position();
        distancesKm = doors.stream()
                .flatMap(List::stream)
                .mapToDouble(this::kmTo)
                .sorted()
                .toArray();
        // In whole minutes, so that watch does not move the arrival of a courier who is reporting.
        Duration silent = Duration.ofMinutes(
                lost
                        ? 0
                        : Math.max(
                                0, Duration.between(sighting.eventTime(), now).toMinutes()));
        from = lost ? now : sighting.eventTime().plus(silent);
        Stop first = doors.get(0).get(0);
        double nextKm = doors.stream()
                .map(door -> door.get(0))
                .filter(stop -> !stop.visit().hasArrived())
                .findFirst()
                .map(this::kmTo)
                .orElse(0.0);
        courier =
                new Situation.Courier(sighting, habits, silent, first.visit().arrivedAt(), distancesKm.length, nextKm);
    }

    /** Of the next door, which the estimator expects the courier at by {@code unlearned}. */
    Situation next(List<Stop> door, Instant unlearned) {
        Delivery stop = door.get(0).delivery();
        StopDetails details = stop.details();
        double legKm = position.kmTo(stop.destination());
        Situation.Ahead before = new Situation.Ahead(
                ahead.doors(), ahead.stops(), ahead.pickups(), ahead.stated(), ahead.routeKm() + legKm, legKm);
        position = stop.destination();
        ahead = new Situation.Ahead(
                before.doors() + 1,
                before.stops() + door.size(),
                before.pickups()
                        + (int) door.stream()
                                .filter(each -> each.delivery().details().isPickup())
                                .count(),
                before.stated().plus(Stop.statedTime(door)),
                before.routeKm(),
                legKm);

        double km = courier.sighting().position().kmTo(stop.destination());
        int nearer = -Arrays.binarySearch(distancesKm, Math.nextDown(km)) - 1;
        return new Situation(
                courier,
                before,
                new Situation.Door(
                        stop.destination(),
                        door.size(),
                        nearer,
                        stop.stopSequence() != null,
                        details.isPickup(),
                        details.windowStart(),
                        details.vehicle()),
                from,
                unlearned);
    }

    private double kmTo(Stop stop) {
        return position.kmTo(stop.delivery().destination());
    }
}
