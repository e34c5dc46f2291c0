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
    /** A walker passes a door at walking pace too, so only a real halt counts. */
    private static final double WALKER_SHARE_OF_ARRIVAL_SPEED = 0.3;

    /** Wide enough for a door whose geocode is off, and where no arrival was seen for that reason. */
    private static final int ABOUT_THE_DOOR_M = 250;

    /** Closed stops are kept in rounds: the last to close, and all that closed this shortly before it. */
    private static final Duration CLOSED_TOGETHER = Duration.ofMinutes(15);

    private final RouteRules rules;
    private final Instant now;
    private final RouteProgress stored;
    private final Map<String, OpenStop> byId = new LinkedHashMap<>();
    private final Map<Long, OpenStop> byKey = new HashMap<>();

    /** The assigned stops that can be reached, in sequence. */
    private final List<OpenStop> route = new ArrayList<>();

    private final Map<String, List<OpenStop>> pickupsByOrder = new HashMap<>();
    private @Nullable String anyAssignedId;
    private double slowKmh;
    private @Nullable Position haltedAt;
    private @Nullable Naming latestNaming;
    private @Nullable OpenStop namedFirst;
    private @Nullable String nextStopId;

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
        haltedAt = stored.haltedAt();
        latestNaming = stored.latestNaming();
        slowKmh = rules.arrivalSpeedKmh();
        for (Delivery delivery : stops) {
            long key = Ids.key(delivery.id());
            OpenStop stop = new OpenStop(delivery, stored.stops().get(key), shown.apply(delivery));
            byId.put(delivery.id(), stop);
            byKey.put(key, stop);
            add(stop, delivery.details());
        }
        namedFirst = firstNamed();
    }

    private void add(OpenStop stop, StopDetails details) {
        if (details.vehicle() == Vehicle.FOOT) {
            slowKmh = rules.arrivalSpeedKmh() * WALKER_SHARE_OF_ARRIVAL_SPEED;
        }
        if (stop.delivery.courierId() == null) {
            return;
        }
        anyAssignedId = stop.delivery.id();
        if (rules.isReachable(stop.delivery)) {
            route.add(stop);
            if (details.isPickup() && details.orderId() != null) {
                pickupsByOrder
                        .computeIfAbsent(details.orderId(), id -> new ArrayList<>())
                        .add(stop);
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
                                && (stop.visit().hasArrived() || stop.closestM() <= ABOUT_THE_DOOR_M));
    }

    /** Stops that were away for a while, or that an earlier release kept no progress of, are no new work. */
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
        Step step = from == null ? Step.at(fix) : Step.of(from, fix, haltedAt, slowKmh);
        haltedAt = step.haltedAt();
        boolean left = false;
        List<OpenStop> reached = new ArrayList<>(0);
        for (OpenStop stop : byId.values()) {
            stop.metresAway = fix.position().metresTo(stop.delivery.destination());
            stop.closestM = (int) Math.min(stop.closestM, stop.metresAway);
            boolean wasAtDoor = stop.visit.isAtDoor();
            if (!awaitsPickup(stop)) {
                stop.visit = stop.visit.after(step, stop.metresAway, stop.delivery, rules);
            }
            left |= wasAtDoor && !stop.visit.isAtDoor();
            if (!wasAtDoor && stop.visit.hasArrived() && isOfThisStep(stop.visit, step)) {
                reached.add(stop);
            }
        }
        reached.forEach(this::onArrival);
        if ((namedFirst == null && Skips.onMove(route)) || left || !reached.isEmpty()) {
            nextStopId = null;
        }
        return left;
    }

    /** A stop that needs no time can be reached and left between two fixes. */
    private static boolean isOfThisStep(Visit visit, Step step) {
        return !requireNonNull(visit.stayedUntil()).isBefore(step.from().eventTime());
    }

    private void onArrival(OpenStop reached) {
        for (OpenStop other : route) {
            if (other.visit.isAtDoor() && !other.equals(reached) && other.metresAway > rules.arrivalRadiusM()) {
                other.visit = other.visit.leaving(other.delivery);
            }
        }
        Skips.onArrival(reached, route);
        namedFirst = firstNamed();
    }

    /** Nobody hands over a parcel that they have yet to fetch. */
    private boolean awaitsPickup(OpenStop stop) {
        StopDetails details = stop.delivery.details();
        return details.orderId() != null
                && !details.isPickup()
                && !stop.visit.hasArrived()
                && pickupsByOrder.getOrDefault(details.orderId(), List.of()).stream()
                        .anyMatch(pickup -> !pickup.visit.hasArrived());
    }

    /** Looks for visits among fixes, oldest first, that were held up while newer ones came in. */
    public void catchUp(List<Fix> late, Waypoint newest) {
        List<Step> steps = new ArrayList<>();
        Step step = Step.at(late.get(0));
        for (Fix fix : late.subList(1, late.size())) {
            if (fix.eventTime().isAfter(step.to().eventTime())) {
                step = Step.of(step.to(), fix, step.haltedAt(), slowKmh);
                steps.add(step);
            }
        }
        for (OpenStop stop : byId.values()) {
            Visit visit = Visit.NONE;
            Position door = stop.delivery.destination();
            for (Step each : steps) {
                visit = visit.after(each, each.to().position().metresTo(door), stop.delivery, rules);
            }
            if (visit.isAtDoor() && !newest.position().isWithin(rules.arrivalRadiusM(), door)) {
                visit = visit.leaving(stop.delivery);
            }
            if (visit.hasArrived() && !awaitsPickup(stop)) {
                stop.visit = stop.visit.including(visit);
                nextStopId = null;
            }
        }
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
            nextStopId = null;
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
        if (nextStopId == null && hasRoute()) {
            StopOrder order = new StopOrder(route, latestNaming, from, now, rules);
            nextStopId = order.hasNext() ? order.next().get(0).delivery().id() : anyAssignedId;
        }
        return nextStopId;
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
        return new RouteProgress(stops, haltedAt, latestNaming);
    }

    private static Instant closedAt(Map.Entry<Long, StopProgress> entry) {
        return requireNonNull(entry.getValue().closedAt());
    }
}
