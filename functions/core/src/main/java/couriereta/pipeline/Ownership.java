package couriereta.pipeline;

import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.route.StopProgress;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which courier answers for each active delivery: the assigned one, or else the one whose phone named it last.
 *
 * @param stops by courier
 * @param unattended the deliveries that nobody answers for
 */
record Ownership(Map<String, List<Delivery>> stops, List<Delivery> unattended) {

    /** A fix from before {@code horizon} gives no delivery to a courier, though a row keeps the one that it has. */
    static Ownership of(
            Map<String, Delivery> deliveries, CourierStore.Snapshot couriers, Found<EtaRow> rows, Instant horizon) {
        Map<String, List<Delivery>> stops = new TreeMap<>();
        Map<String, Delivery> left = new TreeMap<>(deliveries);
        Route.allOf(deliveries.values()).forEach((courierId, route) -> {
            stops.put(courierId, new ArrayList<>(route.stops()));
            route.stops().forEach(stop -> left.remove(stop.id()));
        });

        Stream<Sighting> shown =
                rows.items().values().stream().map(EtaRow::sighting).filter(Objects::nonNull);
        Stream<Sighting> remembered = Stream.concat(
                        couriers.states().items().values().stream().flatMap(state -> state.sightings().stream()),
                        couriers.parked().stream())
                .filter(fix -> !fix.eventTime().isBefore(horizon))
                .sorted(Comparator.comparing(Sighting::courierId));
        Map<String, Delivery> unassigned = new HashMap<>();
        left.values().stream()
                .filter(delivery -> delivery.courierId() == null)
                .forEach(delivery -> unassigned.put(Ids.fold(delivery.id()), delivery));
        Map<String, Sighting> claims = new TreeMap<>();
        Stream.concat(shown, remembered).forEach(fix -> {
            Delivery delivery = fix.deliveryId() == null ? null : unassigned.get(Ids.fold(fix.deliveryId()));
            if (delivery != null) {
                claims.merge(
                        delivery.id(), fix.naming(delivery.id()), (old, fresh) -> fresh.isNewerThan(old) ? fresh : old);
            }
        });
        claims.values().stream()
                .collect(Collectors.groupingBy(fix -> Ids.fold(fix.courierId())))
                .forEach((courierId, own) -> own.stream()
                        .sorted(Comparator.comparing(Sighting::eventTime).reversed())
                        .limit(Route.MOST_STOPS)
                        .forEach(fix -> stops.computeIfAbsent(courierId, id -> new ArrayList<>())
                                .add(left.remove(fix.deliveryId()))));

        // A courier whose last stop has just closed is advanced once more, so that their state knows. So is one whose
        // state must be rebuilt.
        couriers.states().items().forEach((courierId, state) -> {
            if (couriers.states().unreadable().contains(courierId)
                    || state.route().stops().values().stream().anyMatch(StopProgress::isOpen)) {
                stops.putIfAbsent(courierId, List.of());
            }
        });
        return new Ownership(stops, List.copyOf(left.values()));
    }
}
