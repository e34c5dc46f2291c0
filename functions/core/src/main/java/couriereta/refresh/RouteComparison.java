package couriereta.refresh;

import static java.util.Objects.requireNonNull;

import couriereta.advance.FaultLog;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.DeliverySource.Row;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.route.RouteIndex.Entry;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds some owners' rows in the orders database against what was published of them. It writes nothing. */
final class RouteComparison {
    private static final Duration RECHECK_AFTER = Duration.ofDays(1);
    private static final Duration RENEW_AFTER = DestinationStore.RETENTION.minus(RECHECK_AFTER.multipliedBy(2));

    /** A row can be bad for another courier's sake, as when two have the same id. */
    private static final Duration RECHECK_BAD_AFTER = Duration.ofMinutes(1);

    /** Longer than any invocation runs. One that had found the delivery active may make its row again until then. */
    private static final Duration SECOND_LOOK_AFTER = Duration.ofMinutes(1);

    private final DeliverySource source;
    private final DestinationStore store;
    private final RouteIndex index;
    private final FaultLog faults;
    private final Instant now;

    /** The owners whose routes have been read, with their stops as they are to be, by id. */
    private final Map<String, Map<String, Delivery>> stops = new HashMap<>();

    private final Map<String, Route> published = new HashMap<>();
    private final Map<String, Row> rows = new HashMap<>();
    private final Map<String, Long> hashes = new HashMap<>();
    private final List<Delivery> changed = new ArrayList<>();
    private final Set<String> gone = new HashSet<>();
    private final Set<String> lost = new HashSet<>();
    private final Set<String> damaged = new HashSet<>();
    private Work work = new Work(Set.of(), Set.of(), true);

    RouteComparison(DeliverySource source, DestinationStore store, RouteIndex index, FaultLog faults, Instant now) {
        this.source = source;
        this.store = store;
        this.index = index;
        this.faults = faults;
        this.now = now;
    }

    void compare(Work due, Map<String, Digest> digests) {
        work = due;
        List<Row> listed = source.rowsOf(
                due.owners().stream().map(digests::get).filter(Objects::nonNull).toList());
        readRoutes(due.owners());

        // A stop that has left its route may have finished or changed hands, and a new one may be on two rows.
        Set<String> asked = new HashSet<>(due.loose());
        stops.values().forEach(route -> asked.addAll(route.keySet()));
        Map<Boolean, List<Row>> bySameness = listed.stream().collect(Collectors.partitioningBy(this::isPublished));
        List<Row> same = requireNonNull(bySameness.get(true));
        Set<String> seen = new HashSet<>();
        same.stream()
                .map(Row::id)
                .filter(id -> seen.add(id) && !due.loose().contains(id))
                .forEach(asked::remove);
        requireNonNull(bySameness.get(false)).forEach(row -> asked.add(row.id()));
        same.stream().filter(row -> !asked.contains(row.id())).forEach(this::take);
        source.find(asked).forEach(this::take);

        Set<String> checked = new HashSet<>(asked);
        same.stream()
                .filter(row -> !index.entryOf(row.owner()).recheckAt().isAfter(now))
                .forEach(row -> checked.add(row.id()));
        checked.removeIf(id -> !Ids.isId(id));
        place(checked, faults.count("destination", store.find(checked)));
    }

    private boolean isPublished(Row row) {
        Delivery stop = stops.getOrDefault(row.owner(), Map.of()).get(row.id());
        return stop != null
                && row.delivery() != null
                && stop.equals(row.delivery().withRevision(stop.revision()));
    }

    private void take(Row row) {
        hashes.merge(row.owner(), row.hash(), Long::sum);
        // A bad row is counted with an owner whose counts this run renews.
        rows.merge(
                row.id(), row, (one, other) -> work.owners().contains(one.owner()) ? one.and(other) : other.and(one));
    }

    /** Puts each of these deliveries on its owner's route and takes it off any other, or finds it gone. */
    private void place(Set<String> ids, Found<Delivery> cached) {
        Map<String, String> owners = new HashMap<>();
        Map<String, Delivery> newest = new HashMap<>(cached.items());
        stops.values()
                .forEach(route -> route.values()
                        .forEach(stop -> newest.merge(
                                stop.id(), stop, BinaryOperator.maxBy(Comparator.comparing(Delivery::revision)))));
        for (String id : ids) {
            Row row = rows.get(id);
            Delivery old = newest.get(id);
            if (row == null) {
                gone.add(id);
                Optional.ofNullable(old).ifPresent(stop -> lost.add(id));
            } else if (row.delivery() != null) {
                newest.put(id, revised(row.delivery(), old));
                owners.put(id, row.owner());
            } else if (old != null) {
                // A row that turned bad is still an active delivery: its last good copy stays.
                String standIn = Route.isStandIn(row.owner()) ? row.owner() : Route.standIn("bad");
                owners.put(id, old.courierId() == null ? standIn : Ids.fold(old.courierId()));
            }
        }
        readRoutes(Set.copyOf(owners.values()));
        stops.values().forEach(route -> route.keySet().removeIf(owners::containsKey));
        owners.forEach((id, owner) -> {
            Delivery stop = requireNonNull(newest.get(id));
            requireNonNull(stops.get(owner)).put(id, stop);
            if (!stop.equals(cached.get(id))) {
                changed.add(stop);
            }
        });
    }

    private Delivery revised(Delivery listed, @Nullable Delivery old) {
        if (old == null) {
            return listed.withRevision(now);
        }
        boolean same = old.equals(listed.withRevision(old.revision()))
                && !old.revision().plus(RENEW_AFTER).isBefore(now);
        return same
                ? old
                : listed.withRevision(
                        Collections.max(List.of(now, old.revision().plusMillis(1))));
    }

    private void readRoutes(Set<String> owners) {
        List<String> unread =
                owners.stream().filter(owner -> !stops.containsKey(owner)).toList();
        Found<Route> found = faults.count(
                "route",
                store.findRoutes(unread.stream()
                        .flatMap(owner -> index.holdersOf(owner).stream())
                        .collect(Collectors.toSet())));
        published.putAll(found.items());
        damaged.addAll(found.unreadable());
        for (String owner : unread) {
            Map<String, Delivery> own = new HashMap<>();
            index.holdersOf(owner).stream()
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .forEach(route -> route.stops().forEach(stop -> own.put(stop.id(), stop)));
            stops.put(owner, own);
        }
    }

    /** How many deliveries that were published have left the database. */
    int lostStops() {
        return lost.size();
    }

    /** Whether a route could not be read, so that its finished stops are not known. */
    boolean metDamage() {
        return !damaged.isEmpty();
    }

    List<Row> rows() {
        return List.copyOf(rows.values());
    }

    /** Unless the loss is {@code believed}, what is gone stays where it is, to be looked for again. */
    Publication toPublication(boolean believed, int stopsBefore) {
        Set<String> ended = believed ? gone : Set.of();
        Map<String, List<Row>> rowsByOwner = rows.values().stream().collect(Collectors.groupingBy(Row::owner));
        Map<String, Entry> during = new HashMap<>(index.owners());
        Map<String, Entry> after = new HashMap<>(index.owners());
        List<Route> routes = new ArrayList<>();
        List<String> withdrawn = new ArrayList<>();
        Map<String, Instant> looseDuring = new HashMap<>(index.loose());
        stops.forEach((owner, own) -> {
            own.keySet().removeIf(ended::contains);
            List<Route> parts = Route.split(owner, own.values());
            List<Route> fresh = parts.stream()
                    .filter(route -> !route.equals(published.get(route.courierId())))
                    .toList();
            List<String> emptied =
                    index.holdersOf(owner).stream().skip(parts.size()).toList();
            routes.addAll(fresh);
            withdrawn.addAll(emptied);
            if (!fresh.isEmpty() || !emptied.isEmpty()) {
                during.put(owner, index.entryOf(owner).unsettled(parts.size()));
            }
            // With several routes, a stop can be on its way from one to the next.
            if (!fresh.isEmpty() && Math.max(parts.size(), index.entryOf(owner).routes()) > 1) {
                own.keySet().forEach(id -> looseDuring.put(id, RouteIndex.AT_ONCE));
            }
            List<Row> read = rowsByOwner.getOrDefault(owner, List.of());
            if (own.isEmpty() && !hashes.containsKey(owner)) {
                after.remove(owner);
            } else {
                after.put(owner, entryOf(owner, own, parts, read));
            }
        });
        Map<String, Instant> looseAfter = new HashMap<>(index.loose());
        looseAfter.keySet().removeAll(rows.keySet());
        changed.forEach(stop -> looseDuring.put(stop.id(), RouteIndex.AT_ONCE));
        for (String id : ended) {
            if (lost.contains(id) || RouteIndex.AT_ONCE.equals(index.loose().get(id))) {
                looseDuring.put(id, RouteIndex.AT_ONCE);
                looseAfter.put(id, now.plus(SECOND_LOOK_AFTER));
            } else {
                looseAfter.remove(id);
            }
        }
        int doubtBase = believed ? index.stopsBeforeDoubt() : stopsBefore;
        return new Publication(
                index,
                new RouteIndex(during, looseDuring, doubtBase),
                new RouteIndex(after, looseAfter, doubtBase),
                changed,
                routes,
                withdrawn,
                ended);
    }

    private Entry entryOf(String owner, Map<String, Delivery> own, List<Route> parts, List<Row> read) {
        Entry old = index.entryOf(owner);
        int offRoute = Route.isStandIn(owner) || parts.isEmpty()
                ? 0
                : own.size() - parts.get(0).stops().size();
        if (!work.owners().contains(owner)) {
            return new Entry(
                    old.hash(),
                    RouteIndex.AT_ONCE,
                    parts.size(),
                    own.size(),
                    offRoute,
                    old.badRows(),
                    old.unknownValues());
        }
        int bad = (int) read.stream().filter(row -> row.delivery() == null).count();
        boolean asListed = own.keySet().stream()
                .allMatch(id ->
                        rows.containsKey(id) && requireNonNull(rows.get(id)).delivery() != null);
        Instant recheckAt = old.recheckAt().isAfter(now) ? old.recheckAt() : now.plus(RECHECK_AFTER);
        if (own.keySet().stream().anyMatch(gone::contains)) {
            recheckAt = RouteIndex.AT_ONCE;
        } else if (bad > 0 || !asListed) {
            recheckAt = now.plus(RECHECK_BAD_AFTER);
        }
        return new Entry(
                hashes.getOrDefault(owner, 0L),
                recheckAt,
                parts.size(),
                own.size(),
                offRoute,
                bad,
                read.stream().mapToInt(row -> row.unknownValues().size()).sum());
    }
}
