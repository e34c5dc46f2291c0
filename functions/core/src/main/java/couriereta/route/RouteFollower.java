package couriereta.route;

import static java.util.Objects.requireNonNull;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one courier along their stops while a batch is applied: a {@link RouteProgress} in the making. */
public final class RouteFollower {
    /** Closed stops are kept in rounds: the last to close, and all that closed this shortly before it. */
    private static final Duration CLOSED_TOGETHER = Duration.ofMinutes(15);

    private final RouteRules rules;
    private final Instant now;
    private final RouteProgress stored;
    private final Map<String, OpenStop> byId = new LinkedHashMap<>();
    private final Map<Long, OpenStop> byKey = new HashMap<>();

    /** The assigned stops that can be reached, in sequence. */
    private final List<OpenStop> route = new ArrayList<>();

    private final Visits visits;
    private @Nullable String anyAssignedId;

    private @Nullable Naming latestNaming;
    private @Nullable OpenStop namedFirst;

    /** The ids at the next door, until something happens that may change them. */
    private @Nullable List<String> nextDoor;

    /**
     * Starts from what is stored of one courier.
     *
     * @param stops the courier's route in sequence, and the unassigned deliveries that their phone names
     * @param shown the visit to start from where a stop is not remembered
     */
    public RouteFollower(
            RouteProgress stored,
            List<Delivery> stops,
            Function<Delivery, Visit> shown,
            RouteRules rules,
            Instant now) {
        this.stored = stored;
        this.rules = rules;
        this.now = now;

        latestNaming = stored.latestNaming();

        for (Delivery delivery : stops) {
            long key = Ids.key(delivery.id());
            OpenStop stop = new OpenStop(delivery, stored.stops().get(key), shown.apply(delivery));
            byId.put(delivery.id(), stop);
            byKey.put(key, stop);
            if (delivery.courierId() != null) {
                anyAssignedId = delivery.id();
                if (rules.isReachable(delivery)) {
                    route.add(stop);
                }
            }
        }
        tieOrders();
        visits = new Visits(byId.values(), stored.haltedAt(), rules);
        namedFirst = firstNamed();
    }

    private void tieOrders() {
        for (OpenStop pickup : route) {
            StopDetails fetch = pickup.delivery.details();
            if (fetch.isPickup() && fetch.orderId() != null) {
                route.stream()
                        .filter(stop -> !stop.delivery.details().isPickup()
                                && fetch.orderId()
                                        .equals(stop.delivery.details().orderId()))
                        .forEach(dropOff -> dropOff.pickups.add(pickup));
            }
        }
    }

    public boolean hasRoute() {
        return anyAssignedId != null;
    }

    /** Whether a wait has just come to its end: for a first stop, or at the door of one that has now finished. */
    public boolean startsNewLeg() {
        return (hasRoute() && !stored.hasRoute() && !resumes())
                || closing()
                        .map(Map.Entry::getValue)
                        .anyMatch(stop -> stop.assigned()
                                && !stop.visit().departed()
                                && (stop.visit().hasArrived() || stop.approach().near()));
    }

    /** Stops that were away for a while are no new work. */
    private boolean resumes() {
        return byKey.keySet().stream().anyMatch(stored.stops()::containsKey);
    }

    /** Whether a stop that was open is not any more. */
    public boolean closesAny() {
        return closing().findAny().isPresent();
    }

    private Stream<Map.Entry<Long, StopProgress>> closing() {
        return stored.stops().entrySet().stream()
                .filter(entry -> entry.getValue().isOpen() && !byKey.containsKey(entry.getKey()));
    }

    /**
     * Takes the courier to a fix that is newer than all before it.
     *
     * @return whether they have left a door
     */
    public boolean move(@Nullable Waypoint from, Fix fix) {
        Visits.Change change = visits.move(from, fix, stop -> isNext(stop, fix.position()));
        change.reached().forEach(stop -> Skips.onArrival(stop, route));
        // While the phone says where the courier is going, their position need not be read for it.
        boolean told = namedFirst != null && !requireNonNull(latestNaming).hasLapsedAt(fix.eventTime());
        if ((!told && Skips.onMove(route))
                || change.leftADoor()
                || !change.reached().isEmpty()) {
            namedFirst = firstNamed();
            nextDoor = null;
        }
        return change.leftADoor();
    }

    /** Looks for visits among fixes, oldest first, that were held up while newer ones came in. */
    public void catchUp(List<Fix> late, Waypoint newest) {
        visits.catchUp(late, newest, stop -> isNext(stop, newest.position()));
        nextDoor = null;
    }

    /** The phone named this delivery, in a fix no older than any before it. */
    public void name(String deliveryId, Instant eventTime) {
        OpenStop stop = byId.get(deliveryId);
        if (stop == null || stop.delivery.courierId() == null) {
            return;
        }
        stop.naming = Naming.after(stop.naming, eventTime);
        latestNaming = stop.naming;
        OpenStop first = firstNamed();
        if (first != null && !first.equals(namedFirst)) {
            Skips.onTurningTo(first, route);
            nextDoor = null;
        }
        namedFirst = first;
    }

    private @Nullable OpenStop firstNamed() {
        for (OpenStop stop : route) {
            if (stop.isNamed(latestNaming) && !stop.visit.departed()) {
                return stop;
            }
        }
        return null;
    }

    /** The stop that a fix which names none is archived under; null if the courier is assigned none. */
    public @Nullable String nextStopId(Position from) {
        List<String> door = nextDoor(from);
        return door.isEmpty() ? anyAssignedId : door.get(0);
    }

    private boolean isNext(OpenStop stop, Position from) {
        return stop.delivery.courierId() == null || nextDoor(from).contains(stop.delivery.id());
    }

    private List<String> nextDoor(Position from) {
        if (nextDoor == null) {
            StopOrder order = new StopOrder(route, latestNaming, from, now, rules);
            nextDoor = order.hasNext()
                    ? order.next().stream().map(stop -> stop.delivery().id()).toList()
                    : List.of();
        }
        return nextDoor;
    }

    /** Of the assigned stops that can be reached. */
    public Plan plan(@Nullable Position from) {
        StopOrder order = new StopOrder(route, latestNaming, from, now, rules);
        List<List<Stop>> doors = new ArrayList<>();
        while (order.hasNext()) {
            doors.add(order.next());
        }
        return new Plan(
                route.stream()
                        .filter(stop -> stop.visit.departed())
                        .map(OpenStop::toStop)
                        .toList(),
                doors);
    }

    /** An unassigned delivery is a route by itself. */
    public Plan planOf(Delivery unassigned) {
        return Plan.ofOne(requireNonNull(byId.get(unassigned.id())).toStop());
    }

    public RouteProgress toProgress() {
        Map<Long, StopProgress> stops = new HashMap<>();
        byKey.forEach((key, stop) -> stops.put(key, stop.toProgress()));
        List<Map.Entry<Long, StopProgress>> closed = stored.stops().entrySet().stream()
                .filter(entry -> !byKey.containsKey(entry.getKey()))
                .map(entry -> entry.getValue().isOpen()
                        ? Map.entry(entry.getKey(), entry.getValue().closing(now))
                        : entry)
                .sorted(Comparator.comparing(RouteFollower::closedAt).reversed().thenComparing(Map.Entry::getKey))
                .limit(Route.MOST_STOPS)
                .toList();
        for (Map.Entry<Long, StopProgress> entry : closed) {
            if (closedAt(entry).plus(CLOSED_TOGETHER).isAfter(closedAt(closed.get(0)))
                    && closedAt(entry).plus(rules.keepClosedFor()).isAfter(now)) {
                stops.put(entry.getKey(), entry.getValue());
            }
        }
        return new RouteProgress(stops, visits.haltedAt(), latestNaming);
    }

    private static Instant closedAt(Map.Entry<Long, StopProgress> entry) {
        return requireNonNull(entry.getValue().closedAt());
    }
}
