package couriereta.pipeline;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the stores hold of some couriers and deliveries, or of all. The states are no newer than the rows, nor the rows newer than
 * the cache: a row whose delivery is missing here has finished.
 *
 * @param answersForCourier whether all of this courier's stops are here
 * @param answersForDelivery whether a delivery that no courier here answers for has none at all
 */
public record Excerpt(
        CourierStore.Snapshot couriers,
        Found<EtaRow> rows,
        DestinationStore.Snapshot cache,
        Predicate<String> answersForCourier,
        Predicate<String> answersForDelivery) {

    static Excerpt ofAll(Stores stores, Instant now) {
        return new Excerpt(
                stores.couriers().scan(now),
                stores.etas().scan(),
                stores.destinations().scan(),
                any -> true,
                any -> true);
    }

    /**
     * Reads by key: these couriers and deliveries, whoever has or had those, and all their stops.
     *
     * @param parked see {@link CourierStore.Snapshot}
     */
    public static Excerpt around(
            Stores stores, Set<String> courierIds, Set<String> deliveryIds, List<Sighting> parked) {
        Set<String> couriers = new HashSet<>();
        Found<Delivery> asked = stores.destinations().find(deliveryIds);
        Stream.of(
                        courierIds.stream(),
                        asked.items().values().stream().map(Delivery::courierId),
                        stores.etas().find(asked.items().keySet()).items().values().stream()
                                .map(EtaRow::courierId))
                .flatMap(ids -> ids)
                .filter(Objects::nonNull)
                .forEach(id -> couriers.add(Ids.fold(id)));

        Found<CourierState> states = stores.couriers().find(couriers);
        Found<Route> routes = stores.destinations().findRoutes(couriers);
        couriers.removeAll(routes.unreadable());
        Set<String> ids = new HashSet<>(deliveryIds);
        routes.items().values().forEach(route -> route.stops().forEach(stop -> ids.add(stop.id())));
        Stream.concat(states.items().values().stream().flatMap(state -> state.sightings().stream()), parked.stream())
                .map(Sighting::deliveryId)
                .filter(Objects::nonNull)
                .forEach(named -> {
                    ids.add(named);
                    ids.addAll(Ids.otherSpellings(named));
                });
        Found<EtaRow> rows = stores.etas().find(ids);
        return new Excerpt(
                new CourierStore.Snapshot(states, parked),
                rows,
                new DestinationStore.Snapshot(stores.destinations().find(ids), routes, Map.of()),
                couriers::contains,
                deliveryIds::contains);
    }
}
