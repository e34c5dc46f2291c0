package couriereta.pipeline;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a listing changed in the cache.
 *
 * @param offRoute the stops past the limits of their courier's {@link Route}, as far as they were looked at
 */
record CacheUpdate(List<Delivery> changed, int offRoute, int unreadableItems) {
    private static final Duration RENEW_AFTER = DestinationStore.RETENTION.minusDays(1);

    /** The copies that another invocation has written since a listing began. They may be newer than it, so it must not undo them. */
    static Set<String> cachedAfter(Instant listedAt, Found<Delivery> cached) {
        return cached.items().values().stream()
                .filter(delivery -> delivery.revision().isAfter(listedAt))
                .map(Delivery::id)
                .collect(Collectors.toSet());
    }

    /**
     * For a listing of every active delivery.
     *
     * @param newer see {@link #cachedAfter}
     */
    static CacheUpdate ofAll(
            DestinationStore store,
            DestinationStore.Snapshot cache,
            List<Delivery> listed,
            Set<String> newer,
            List<String> removed,
            Instant now) {
        return write(store, cache, cache.deliveries(), changed(listed, newer, cache.cached(), now), removed, now);
    }

    /**
     * For a listing of some. It reads what they bear on by key, and takes the other stops of a route from the route itself.
     *
     * @param couriers whose routes may hold a removed stop, besides those that the cache names
     */
    static CacheUpdate ofSome(
            DestinationStore store,
            List<Delivery> listed,
            Instant listedAt,
            List<String> removed,
            Set<String> couriers,
            Instant now) {
        Set<String> ids = new HashSet<>(removed);
        listed.forEach(delivery -> ids.add(delivery.id()));
        Found<Delivery> cached = store.find(ids);
        Set<String> affected = new HashSet<>(couriers);
        Stream.concat(listed.stream(), cached.items().values().stream())
                .map(Delivery::courierId)
                .filter(Objects::nonNull)
                .forEach(courierId -> affected.add(Ids.fold(courierId)));
        Found<Route> routes = store.findRoutes(affected);
        Map<String, Delivery> known = new HashMap<>();
        // After a failed run a stop can be on two routes. Such a copy stays until a run meets both, and misleads
        // nobody: it has an older revision than its row.
        routes.items()
                .values()
                .forEach(route -> route.stops()
                        .forEach(stop -> known.merge(
                                stop.id(), stop, BinaryOperator.maxBy(Comparator.comparing(Delivery::revision)))));
        known.putAll(cached.items());
        List<Delivery> changed = changed(listed, cachedAfter(listedAt, cached), cached, now);
        return write(store, new DestinationStore.Snapshot(cached, routes, Map.of()), known, changed, removed, now);
    }

    private static CacheUpdate write(
            DestinationStore store,
            DestinationStore.Snapshot cache,
            Map<String, Delivery> known,
            List<Delivery> changed,
            List<String> removed,
            Instant now) {
        Map<String, Delivery> active = new HashMap<>(known);
        changed.forEach(delivery -> active.put(delivery.id(), delivery));
        removed.forEach(active::remove);
        Map<String, Route> routes = Route.allOf(active.values());

        // Deliveries before routes: no route may hold a revision that a failed run leaves nowhere else.
        store.putAll(changed);
        store.deleteAll(removed);
        store.putRoutes(
                routes.values().stream()
                        .filter(route -> !route.equals(cache.routes().get(route.courierId())))
                        .toList(),
                now);
        store.deleteRoutes(cache.routes().keys().stream()
                .filter(courierId -> !routes.containsKey(courierId))
                .toList());

        long assigned = active.values().stream()
                .filter(delivery -> delivery.courierId() != null)
                .count();
        return new CacheUpdate(
                changed,
                (int) assigned
                        - routes.values().stream()
                                .mapToInt(route -> route.stops().size())
                                .sum(),
                cache.cached().unreadable().size() + cache.routes().unreadable().size());
    }

    private static List<Delivery> changed(
            List<Delivery> listed, Set<String> newer, Found<Delivery> cached, Instant now) {
        List<Delivery> changed = new ArrayList<>();
        for (Delivery delivery : listed) {
            if (newer.contains(delivery.id())) {
                continue;
            }
            Delivery old = cached.get(delivery.id());
            if (old == null) {
                changed.add(delivery.withRevision(now));
            } else if (!old.equals(delivery.withRevision(old.revision()))
                    || old.revision().plus(RENEW_AFTER).isBefore(now)) {
                changed.add(delivery.withRevision(
                        now.isAfter(old.revision()) ? now : old.revision().plusMillis(1)));
            }
        }
        return changed;
    }
}
