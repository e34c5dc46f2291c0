package couriereta.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.courier.CourierState;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads all that {@link Advance} needs for some couriers, in the order that keeps a finished delivery's row away. */
final class CourierReader {

    /**
     * What is asked for one courier.
     *
     * @param named deliveries to look up if they are not on the route
     */
    record Request(List<Reading> readings, Set<String> named, List<Sighting> parked) {
        Request withoutReadings() {
            return new Request(List.of(), named, parked);
        }
    }

    private final Stores stores;
    private final DestinationMemo memo;
    private final Map<String, Delivery> known = new HashMap<>();
    private final FaultLog faultLog;

    CourierReader(Stores stores, DestinationMemo memo, FaultLog faultLog) {
        this.stores = stores;
        this.memo = memo;
        this.faultLog = faultLog;
    }

    /** The deliveries that were found active so far, by {@link Ids#fold}ed id. */
    Map<String, Delivery> known() {
        return known;
    }

    /** With {@code distrust}, every row is read, not only those that the states do not remember. */
    List<Advance.Input> read(Map<String, Request> requests, boolean distrust, Instant now) {
        // States first: whoever wrote one had a route no newer than the one read next.
        return read(requests, faultLog.count("state", stores.couriers().find(requests.keySet())), distrust, now);
    }

    /** With states that have just been read. */
    List<Advance.Input> read(Map<String, Request> requests, Found<CourierState> states, boolean distrust, Instant now) {
        Map<String, List<Delivery>> stops = stopsOf(requests, now);

        Set<String> unsure = new HashSet<>();
        requests.forEach((courierId, request) -> {
            CourierState state = states.get(courierId);
            // An invocation that died may have stored the state and not the rows.
            boolean retried = state != null
                    && request.readings().stream()
                            .anyMatch(reading -> state.log().hasApplied(reading.receipt()));
            for (Delivery stop : requireNonNull(stops.get(courierId))) {
                if (distrust || retried || state == null || !state.route().isOpen(stop.id())) {
                    unsure.add(stop.id());
                }
            }
        });
        // Rows before deliveries: a row that is missing because its delivery has finished is then known for that.
        StoredRows rows =
                new StoredRows(unsure, faultLog.count("row", stores.etas().find(unsure)));
        Found<Delivery> current =
                faultLog.count("destination", stores.destinations().find(unsure));
        memo.update(unsure, current.items());

        List<Advance.Input> inputs = new ArrayList<>(requests.size());
        requests.forEach((courierId, request) -> {
            List<Delivery> confirmed = new ArrayList<>();
            for (Delivery stop : requireNonNull(stops.get(courierId))) {
                Delivery latest = unsure.contains(stop.id()) ? current.get(stop.id()) : stop;
                if (latest != null && latest.follows(courierId)) {
                    confirmed.add(latest);
                }
            }
            CourierState state = requireNonNullElse(states.get(courierId), CourierState.blank(courierId, 0));
            inputs.add(new Advance.Input(
                    state,
                    confirmed,
                    rows,
                    request.readings().stream().map(this::respelt).toList(),
                    request.parked()));
        });
        return inputs;
    }

    /** With the delivery that it names in the database's spelling. */
    private Reading respelt(Reading reading) {
        if (reading instanceof Fix fix && fix.deliveryId() != null) {
            Delivery named = known.get(Ids.fold(fix.deliveryId()));
            return named == null || named.id().equals(fix.deliveryId()) ? fix : fix.naming(named.id());
        }
        return reading;
    }

    private Map<String, List<Delivery>> stopsOf(Map<String, Request> requests, Instant now) {
        Found<Route> routes = faultLog.count("route", stores.destinations().findRoutes(requests.keySet()));
        Map<String, List<Delivery>> stops = new HashMap<>();
        Map<String, Set<String>> offRoute = new HashMap<>();
        Set<String> wanted = new HashSet<>();
        requests.forEach((courierId, request) -> {
            Route route = routes.get(courierId);
            List<Delivery> own = new ArrayList<>(route == null ? List.of() : route.stops());
            Map<String, String> others = new TreeMap<>();
            request.named().forEach(id -> others.put(Ids.fold(id), id));
            for (Delivery stop : own) {
                others.remove(Ids.fold(stop.id()));
                known.put(Ids.fold(stop.id()), stop);
            }
            stops.put(courierId, own);
            offRoute.put(courierId, others.keySet());
            wanted.addAll(others.values());
        });

        Found<Delivery> named = faultLog.count("destination", memo.find(wanted, stores.destinations(), now));
        named.items().forEach(known::putIfAbsent);
        offRoute.forEach((courierId, ids) -> {
            for (String id : ids) {
                Delivery delivery = named.get(id);
                // Until refresh has published a route, a phone that names its own stop must not go without an ETA.
                if (delivery != null
                        && (routes.get(courierId) == null
                                ? delivery.follows(courierId)
                                : delivery.courierId() == null)) {
                    requireNonNull(stops.get(courierId)).add(delivery);
                }
            }
        });
        return stops;
    }
}
