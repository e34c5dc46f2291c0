package couriereta.refresh;

import static java.util.Objects.requireNonNull;

import couriereta.advance.Stores;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource.Row;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.route.RouteIndex.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores what a {@link RouteComparison} found, in an order that lets the next run mend whatever this one leaves half done. */
final class Publication {
    /** An owner who does not change is read again this often, which renews their stops' TTL. */
    static final Duration RECHECK_AFTER = Duration.ofDays(1);

    /** A row can be bad for another courier's sake, as when two have the same id. */
    private static final Duration RECHECK_BAD_AFTER = Duration.ofMinutes(1);

    /** Closed stops are dropped only when their owner is read. */
    private static final Duration RECHECK_CLOSED_AFTER = Duration.ofHours(1);

    /** Longer than any invocation runs. One that had found the delivery active may make its row again until then. */
    static final Duration SECOND_LOOK_AFTER = Duration.ofMinutes(1);

    private final RouteIndex before;
    private final DueOwners due;
    private final RouteComparison found;
    private final Instant now;

    /**
     * What was stored.
     *
     * @param holders those whose routes changed
     */
    record Result(RouteIndex index, Set<String> holders, int rowsRemoved) {}

    Publication(RouteIndex before, DueOwners due, RouteComparison found, Instant now) {
        this.before = before;
        this.due = due;
        this.found = found;
        this.now = now;
    }

    /** {@code dropped} are the closed stops that have been taken off their routes. Those that are gone but in doubt stay. */
    Result write(Stores stores, Set<String> dropped, int stopsBeforeDoubt) {
        Map<String, Instant> missed = new HashMap<>(before.missed());
        missed.keySet().removeIf(id -> found.rows.containsKey(id) || found.changed.containsKey(id));
        found.gone.keySet().forEach(id -> missed.putIfAbsent(id, now));
        RouteIndex during = new RouteIndex(
                new HashMap<>(before.owners()), new HashMap<>(before.loose()), stopsBeforeDoubt, before.missed());
        RouteIndex after =
                new RouteIndex(new HashMap<>(before.owners()), new HashMap<>(before.loose()), stopsBeforeDoubt, missed);
        Map<String, List<Row>> rowsByOwner = found.rows.values().stream().collect(Collectors.groupingBy(Row::owner));
        List<Route> routes = new ArrayList<>();
        List<String> withdrawn = new ArrayList<>();
        found.stops.forEach((owner, stops) -> {
            List<Route> parts = Route.split(owner, stops.values());
            List<String> holders = before.holdersOf(owner);
            boolean rewritten = routes.addAll(parts.stream()
                    .filter(route -> !route.equals(found.published.get(route.courierId())))
                    .toList());
            boolean shortened =
                    withdrawn.addAll(holders.stream().skip(parts.size()).toList());
            if (rewritten || shortened) {
                during.owners().put(owner, before.entryOf(owner).unsettled(parts.size()));
            }
            // With several routes, a stop can be on its way from one to the next.
            if (rewritten && Math.max(parts.size(), holders.size()) > 1) {
                stops.values().stream()
                        .filter(stop -> !stop.isHandedOver())
                        .forEach(stop -> during.loose().put(stop.id(), RouteIndex.AT_ONCE));
            }
            after.owners()
                    .compute(
                            owner,
                            (same, old) -> stops.isEmpty() && !found.hashes.containsKey(owner)
                                    ? null
                                    : entryOf(
                                            owner, stops.values(), parts, rowsByOwner.getOrDefault(owner, List.of())));
        });
        Set<String> ended = new HashSet<>(found.strays);
        ended.addAll(dropped);
        Stream.concat(found.changed.keySet().stream(), dropped.stream())
                .forEach(id -> during.loose().put(id, RouteIndex.AT_ONCE));
        after.loose()
                .keySet()
                .removeIf(id ->
                        !found.gone.containsKey(id) && (due.loose().contains(id) || found.changed.containsKey(id)));
        Stream.concat(
                        found.changed.values().stream()
                                .filter(stop -> !stop.isOpen())
                                .map(Delivery::id),
                        due.loose().stream()
                                .filter(id ->
                                        RouteIndex.AT_ONCE.equals(before.loose().get(id))
                                                && !found.gone.containsKey(id)
                                                && (!found.rows.containsKey(id)
                                                        || requireNonNull(found.rows.get(id))
                                                                .isClosed())))
                .forEach(id -> after.loose().put(id, now.plus(SECOND_LOOK_AFTER)));
        found.stillEnding.forEach(id -> after.loose().put(id, now.plus(SECOND_LOOK_AFTER)));
        DestinationStore store = stores.destinations();
        if (!during.equals(before)) {
            store.putIndex(during);
        }
        // Copies before routes and rows: a reader who finds those two at odds asks the copy.
        store.putAll(List.copyOf(found.changed.values()));
        store.deleteAll(List.copyOf(store.find(ended).keys()));
        store.putRoutes(routes, now);
        store.deleteRoutes(withdrawn);
        List<String> rows = stores.etas().find(ended).keys().stream().sorted().toList();
        stores.etas().deleteAll(rows);
        if (!after.equals(during)) {
            store.putIndex(after);
        }
        return new Result(
                after,
                Stream.concat(routes.stream().map(Route::courierId), withdrawn.stream())
                        .collect(Collectors.toSet()),
                rows.size());
    }

    private Entry entryOf(String owner, Collection<Delivery> stops, List<Route> parts, List<Row> rows) {
        List<String> ids =
                stops.stream().filter(Delivery::isOpen).map(Delivery::id).toList();
        Entry old = before.entryOf(owner);
        int offRoute = Route.isStandIn(owner) || parts.isEmpty()
                ? 0
                : ids.size() - parts.get(0).stops().size();
        if (!due.owners().contains(owner)) {
            // Only some of their rows were read.
            return new Entry(
                    old.hash(),
                    RouteIndex.AT_ONCE,
                    parts.size(),
                    ids.size(),
                    offRoute,
                    old.badRows(),
                    old.unknownValues());
        }
        int bad = (int) rows.stream().filter(row -> row.delivery() == null).count();
        Instant recheckAt = old.recheckAt().isAfter(now) ? old.recheckAt() : now.plus(RECHECK_AFTER);
        if (ids.stream().anyMatch(found.gone::containsKey)) {
            recheckAt = RouteIndex.AT_ONCE;
        } else if (bad > 0
                || ids.size() != rows.stream().filter(row -> !row.isClosed()).count()) {
            recheckAt = Collections.min(List.of(recheckAt, now.plus(RECHECK_BAD_AFTER)));
        } else if (stops.size() > ids.size()) {
            recheckAt = Collections.min(List.of(recheckAt, now.plus(RECHECK_CLOSED_AFTER)));
        }
        return new Entry(
                found.hashes.getOrDefault(owner, 0L),
                recheckAt,
                parts.size(),
                ids.size(),
                offRoute,
                bad,
                rows.stream().mapToInt(row -> row.unknownValues().size()).sum());
    }
}
