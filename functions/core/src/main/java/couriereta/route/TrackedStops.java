package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.text.Ids;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All the stops of one courier, open or lately closed, from what is stored of them to what is to be. */
public final class TrackedStops {

    /** Stops that are out of sight are kept in rounds: the last to go, and all that went this shortly before it. */
    private static final Duration GONE_TOGETHER = Duration.ofMinutes(15);

    /** Some apps go on naming their last delivery all evening. */
    private static final Duration NAMED_AFTER_CLOSING = Duration.ofMinutes(15);

    private static final Comparator<TrackedStop> BY_SEQUENCE =
            (one, other) -> Route.soonestFirst(one.delivery, other.delivery);

    /** As of the courier's newest fix. */
    DayProgress day;

    /** Those that {@link #openAt} last left out. */
    private Set<TrackedStop> lastPlanned = Set.of();

    private final List<TrackedStop> closedWhilePlanned = new ArrayList<>(0);

    private final RouteProgress stored;
    private final RouteRules rules;
    private final Instant now;
    private final Map<String, TrackedStop> byId;
    private final List<TrackedStop> inSequence;

    /** From then on, every promise is too near for its stop to be planned. */
    private final Instant plannedUntil;

    /**
     * Starts from what is stored of one courier.
     *
     * @param stops the courier's route with its closed stops, and the unassigned deliveries that their phone names
     * @param newest the time of the last fix that the stored progress has seen
     * @param shown the progress to start from where a stop is not remembered
     */
    public TrackedStops(
            RouteProgress stored,
            List<Delivery> stops,
            Instant newest,
            Function<Delivery, StopProgress> shown,
            RouteRules rules,
            Instant now) {
        this.stored = stored;
        this.rules = rules;
        this.now = now;
        day = stored.day();
        byId = new HashMap<>(2 * stops.size());
        inSequence = new ArrayList<>(stops.size());
        Instant lastPromise = Instant.EPOCH;
        for (Delivery delivery : stops) {
            long key = Ids.key(delivery.id());
            StopProgress progress = stored.stops().get(key);
            StopProgress known = progress != null && progress.isOf(delivery) ? progress : null;
            TrackedStop stop = new TrackedStop(
                    delivery, key, known == null ? shown.apply(delivery) : known, known != null, newest);
            Optional.ofNullable(byId.put(delivery.id(), stop)).ifPresent(inSequence::remove);
            inSequence.add(stop);
            lastPromise = Timestamps.latest(lastPromise, delivery.promise());
            if (!delivery.isOpen() && stored.isDoneWith(delivery, newest)) {
                stop.finding = requireNonNullElse(
                        stop.finding,
                        new Finding(Presence.shownBy(stop.visit.arrivedAt()), stop.visit.arrivedAt(), newest));
                stop.done = known == null || stop.finding.arrivedAt() != null;
            } else {
                stop.unnamed = known == null && !stop.isAssigned() && !stop.visit.hasArrived();
            }
        }
        plannedUntil = lastPromise.minus(rules.plannedBeyond());
        inSequence.sort(BY_SEQUENCE);
        tieOrders();
    }

    /** Whether what is stored under this id is of this delivery, and not of an earlier one that had it. */
    public boolean remembers(Delivery delivery) {
        return requireNonNull(byId.get(delivery.id())).remembered;
    }

    private void tieOrders() {
        Map<String, List<TrackedStop>> orders = new HashMap<>();
        for (TrackedStop stop : inSequence) {
            String orderId = stop.delivery.details().orderId();
            if (orderId != null && stop.isAssigned() && rules.isReachable(stop.delivery)) {
                orders.computeIfAbsent(orderId, id -> new ArrayList<>(2)).add(stop);
            }
        }
        for (List<TrackedStop> order : orders.values()) {
            for (TrackedStop pickup : order) {
                for (TrackedStop dropOff : order) {
                    if (pickup.delivery.details().isPickup()
                            && !dropOff.delivery.details().isPickup()) {
                        dropOff.pickups.add(pickup);
                        pickup.dropOffs.add(dropOff);
                    }
                }
            }
        }
    }

    RouteProgress stored() {
        return stored;
    }

    @Nullable
    TrackedStop get(String deliveryId) {
        return byId.get(deliveryId);
    }

    /** The slowest that any stop states. */
    Vehicle vehicle() {
        Vehicle slowest = null;
        for (TrackedStop stop : inSequence) {
            Vehicle vehicle = requireNonNullElse(stop.delivery.details().vehicle(), Vehicle.VAN);
            if (stop.finding == null && (slowest == null || vehicle.usualKmh() < slowest.usualKmh())) {
                slowest = vehicle;
            }
        }
        return requireNonNullElse(slowest, Vehicle.VAN);
    }

    /** The phone has named this delivery. */
    public void notice(@Nullable String named) {
        TrackedStop stop = byId.get(named);
        if (stop != null) {
            stop.unnamed = false;
        }
    }

    /** Returns whether any of these stops has gone on to its next spell. */
    boolean reopen(Instant time, Predicate<TrackedStop> which) {
        boolean any = false;
        for (TrackedStop stop : inSequence) {
            any |= stop.hasLaterSpell() && which.test(stop) && stop.reopen(time);
        }
        if (any) {
            inSequence.sort(BY_SEQUENCE);
        }
        return any;
    }

    List<TrackedStop> inSequence() {
        return inSequence;
    }

    Set<TrackedStop> plannedAt(Instant time) {
        return time.isBefore(plannedUntil) ? new PlannedStops(inSequence, day, time, rules).find() : Set.of();
    }

    /** Of the assigned stops that are not yet today's work, once the present has been presumed. */
    public Set<String> plannedIds() {
        Set<String> ids = new HashSet<>();
        lastPlanned.forEach(stop -> ids.add(stop.delivery.id()));
        return ids;
    }

    /** Those that can be reached, had been given by then, are not planned, and have not been found closed. */
    List<TrackedStop> openAt(Instant time) {
        lastPlanned = plannedAt(time);
        closedWhilePlanned.clear();
        List<TrackedStop> open = new ArrayList<>(byId.size());
        for (TrackedStop stop : inSequence) {
            if (stop.finding == null && concerns(stop, time) && !lastPlanned.contains(stop)) {
                (hasClosedWhilePlanned(stop, time) ? closedWhilePlanned : open).add(stop);
            }
        }
        return open;
    }

    private boolean hasClosedWhilePlanned(TrackedStop stop, Instant time) {
        Closing closing = stop.delivery.closing();
        return closing != null
                && !closing.publishedAt().isAfter(time)
                && stop.delivery.promise().isAfter(closing.publishedAt().plus(rules.plannedBeyond()))
                && plannedAt(closing.publishedAt().minusMillis(1)).contains(stop);
    }

    /** Of those that {@link #openAt} last left out, the ones that await their finding. */
    List<TrackedStop> closedWhilePlanned() {
        return closedWhilePlanned;
    }

    /** The first drop-off of a shift that starts within hours, if it is still planned. */
    @Nullable
    TrackedStop firstOfComingShift(Instant time) {
        return inSequence.stream()
                .filter(stop -> {
                    Instant start = stop.delivery.details().day().start();
                    return start != null
                            && start.isAfter(time)
                            && !start.isAfter(time.plus(rules.plannedBeyond()))
                            && stop.delivery.wasOpenAt(time)
                            && !stop.delivery.details().isPickup();
                })
                .findFirst()
                .filter(lastPlanned::contains)
                .orElse(null);
    }

    List<TrackedStop> openBetween(Instant start, Instant end) {
        Set<TrackedStop> planned = plannedAt(end);
        return inSequence.stream()
                .filter(stop -> concerns(stop, end) && !stop.done && !planned.contains(stop))
                .filter(stop -> stop.delivery.isOpen()
                        || requireNonNull(stop.delivery.closing()).publishedAt().isAfter(start))
                .toList();
    }

    private boolean concerns(TrackedStop stop, Instant time) {
        return !stop.delivery.lifetime().givenAt().isAfter(time) && !stop.unnamed && rules.isReachable(stop.delivery);
    }

    /** Refresh's clock may be a little ahead of this function's. */
    public Instant notBeforeAnyChange(Instant time) {
        Instant latest = time;
        for (TrackedStop stop : inSequence) {
            latest = Timestamps.latest(latest, stop.delivery.revision());
        }
        return latest;
    }

    /** Of the assigned stops that were open and not planned then, the first that had not been left, or else any. */
    public @Nullable String firstOpenAt(Instant time) {
        Set<TrackedStop> planned = plannedAt(time);
        String any = null;
        for (TrackedStop stop : inSequence) {
            if (stop.isAssigned() && stop.latest.wasOpenAt(time) && !planned.contains(stop)) {
                any = stop.delivery.id();
                if (!(stop.visit.departed() && stop.visit.endedBefore(time)) && rules.isReachable(stop.delivery)) {
                    return any;
                }
            }
        }
        return any;
    }

    /** Whether a fix of that time which names this delivery might as well name none: it is planned, or had long been closed. */
    public boolean isNoWorkAt(String deliveryId, Instant time) {
        TrackedStop stop = byId.get(deliveryId);
        if (stop != null) {
            Closing closing = stop.latest.asOf(time).closing();
            return isLongBefore(closing == null ? null : closing.publishedAt(), time)
                    || (time.isBefore(plannedUntil) && new PlannedStops(inSequence, day, time, rules).includes(stop));
        }
        StopProgress gone = stored.stops().get(Ids.key(deliveryId));
        return gone != null && (gone.assigned() || gone.finding() != null) && isLongBefore(gone.closedAt(), time);
    }

    private static boolean isLongBefore(@Nullable Instant closedAt, Instant time) {
        return closedAt != null && closedAt.plus(NAMED_AFTER_CLOSING).isBefore(time);
    }

    /** Whether the database gave the courier anything to do at that time. */
    public boolean hasRouteAt(Instant time) {
        return firstOpenAt(time) != null;
    }

    /** Whether a wait came to its end in this time: for a first stop, or at the door of one that then closed. */
    public boolean startsNewLeg(Instant after, Instant until) {
        return startsNewLeg(stop -> stop.delivery.wasOpenAt(after), until);
    }

    /** The same, for changes of the orders from before the newest fix that the stored progress has not seen. */
    public boolean startedNewLegUnseen(Instant newest) {
        return startsNewLeg(
                stop -> stop.remembered && !stop.delivery.lifetime().givenAt().isAfter(newest), newest);
    }

    private boolean startsNewLeg(Predicate<TrackedStop> wasFollowed, Instant until) {
        boolean hadRoute = false;
        boolean hasRoute = false;
        for (TrackedStop stop : inSequence) {
            if (stop.isAssigned() && stop.finding == null) {
                boolean wasOpen = wasFollowed.test(stop);
                boolean isOpen = stop.delivery.wasOpenAt(until);
                if (wasOpen && !isOpen && !stop.visit.departed() && (stop.visit.hasArrived() || stop.approach.near())) {
                    return true;
                }
                hadRoute |= wasOpen;
                hasRoute |= isOpen;
            }
        }
        return hasRoute && !hadRoute;
    }

    /** Whether a stop that was open is not any more. */
    public boolean closesAny() {
        int stillOpen = 0;
        for (TrackedStop stop : inSequence) {
            StopProgress known = stored.stops().get(stop.key);
            stillOpen += stop.latest.isOpen() && known != null && known.isOpen() ? 1 : 0;
        }
        int wereOpen = 0;
        for (StopProgress stop : stored.stops().values()) {
            wereOpen += stop.isOpen() ? 1 : 0;
        }
        return stillOpen < wereOpen;
    }

    public Stop stopOf(Delivery delivery) {
        return requireNonNull(byId.get(delivery.id())).toStop();
    }

    public ClosedStop closedStopOf(Delivery delivery) {
        TrackedStop stop = requireNonNull(byId.get(delivery.id()));
        Finding finding = requireNonNullElse(stop.finding, Finding.NONE);
        Instant arrivedAt = finding.arrivedAt();
        Visit visit = Visit.of(
                arrivedAt, arrivedAt == null || stop.visit.endedBefore(arrivedAt) ? null : stop.visit.departedAt());
        return new ClosedStop(new Stop(delivery, visit, stop.toStop().attempt()), finding.presence(), stop.pickupWait);
    }

    /** A delivery that the phone still names is never forgotten, or its courier would not be known to be off duty. */
    Map<Long, StopProgress> toProgress(Set<String> named) {
        Map<Long, StopProgress> stops = new HashMap<>(2 * inSequence.size());
        int remembered = 0;
        for (TrackedStop stop : inSequence) {
            remembered += stop.remembered ? 1 : 0;
            if (!stop.done || named.contains(stop.delivery.id())) {
                stops.put(stop.key, stop.toProgress());
            }
        }
        if (remembered < stored.stops().size()) {
            addGone(named, stops);
        }
        return stops;
    }

    /** Adds those of the stored stops that are no longer given, and are still worth keeping. */
    private void addGone(Set<String> named, Map<Long, StopProgress> stops) {
        Set<Long> namedKeys = named.stream().map(Ids::key).collect(Collectors.toSet());
        Set<Long> keys = inSequence.stream().map(stop -> stop.key).collect(Collectors.toSet());
        List<Map.Entry<Long, StopProgress>> gone = stored.stops().entrySet().stream()
                .filter(entry -> !keys.contains(entry.getKey()))
                .map(entry -> entry.getValue().isOpen()
                        ? Map.entry(entry.getKey(), entry.getValue().closing(now))
                        : entry)
                .sorted(Comparator.comparing(TrackedStops::closedAt).reversed().thenComparing(Map.Entry::getKey))
                .limit(Route.MOST_STOPS)
                .toList();
        for (Map.Entry<Long, StopProgress> entry : gone) {
            if (namedKeys.contains(entry.getKey())
                    || (closedAt(entry).plus(GONE_TOGETHER).isAfter(closedAt(gone.get(0)))
                            && closedAt(entry).plus(Lifetime.RETURNS_WITHIN).isAfter(now))) {
                stops.put(entry.getKey(), entry.getValue());
            }
        }
    }

    private static Instant closedAt(Map.Entry<Long, StopProgress> entry) {
        return requireNonNull(entry.getValue().closedAt());
    }
}
