package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the stops that concern each of some couriers: their route's, and the unassigned ones that their phone names. */
final class StopsReader {
    private final DestinationStore store;
    private final DestinationMemo memo;
    private final FaultLog faults;
    private final Duration plannedBeyond;
    private final Map<String, Delivery> known = new HashMap<>();

    StopsReader(DestinationStore store, DestinationMemo memo, FaultLog faults, Duration plannedBeyond) {
        this.store = store;
        this.memo = memo;
        this.faults = faults;
        this.plannedBeyond = plannedBeyond;
    }

    /** The deliveries that were found so far, by {@link Ids#fold}ed id. */
    Map<String, Delivery> known() {
        return known;
    }

    Map<String, List<Delivery>> read(
            Map<String, CourierReader.Request> requests, Found<CourierState> states, Instant now) {
        Found<Route> routes = faults.count("route", store.findRoutes(requests.keySet()));
        Map<String, List<Delivery>> stops = new HashMap<>();
        Map<String, Collection<String>> offRoute = new HashMap<>();
        Map<String, List<String>> justLost = new HashMap<>();
        requests.forEach((courierId, request) -> {
            Route route = routes.get(courierId);
            CourierState state = states.get(courierId);
            List<Delivery> own = new ArrayList<>();
            if (route != null) {
                own.addAll(route.stops());
                own.addAll(RelevantClosings.of(route, state, request, plannedBeyond, now));
            }
            Map<String, String> others = new TreeMap<>();
            request.named().forEach(id -> others.put(Ids.fold(id), id));
            for (Delivery stop : own) {
                if (!stop.isHandedOver()) {
                    String id = Ids.fold(stop.id());
                    others.remove(id);
                    known.put(id, stop);
                } else if (request.readings().isEmpty() && isJustLostAndNamed(stop, state)) {
                    justLost.computeIfAbsent(courierId, none -> new ArrayList<>())
                            .add(stop.id());
                }
            }
            stops.put(courierId, own);
            if (!others.isEmpty()) {
                offRoute.put(courierId, others.values());
            }
        });

        Set<String> wanted = new HashSet<>();
        offRoute.values().forEach(wanted::addAll);
        justLost.values().forEach(wanted::addAll);
        Found<Delivery> named = faults.count("destination", memo.find(wanted, store, now));
        named.items().forEach(known::putIfAbsent);
        offRoute.forEach((courierId, ids) -> {
            List<Delivery> own = requireNonNull(stops.get(courierId));
            boolean hasRoute = own.stream().anyMatch(Delivery::isOpen);
            // Until refresh has published a route, a phone that names its own stop must not go without an ETA.
            add(ids, named, stop -> hasRoute ? stop.courierId() == null : stop.follows(courierId), own);
        });
        justLost.forEach((courierId, ids) -> add(
                ids, named, stop -> stop.isOpen() && stop.courierId() == null, requireNonNull(stops.get(courierId))));
        return stops;
    }

    /** If it is unassigned now, it follows this phone. Watch cannot know, since the state still has it on the route. */
    private static boolean isJustLostAndNamed(Delivery stop, @Nullable CourierState state) {
        return state != null
                && state.route().isOpen(stop.id())
                && state.route().isAssigned(stop.id())
                && state.sightings().stream().anyMatch(fix -> Ids.same(fix.deliveryId(), stop.id()));
    }

    private static void add(
            Collection<String> ids, Found<Delivery> named, Predicate<Delivery> follows, List<Delivery> own) {
        for (String id : ids) {
            Delivery delivery = named.get(Ids.fold(id));
            if (delivery != null && follows.test(delivery)) {
                own.removeIf(stop -> stop.id().equals(delivery.id()));
                own.add(delivery);
            }
        }
    }
}
