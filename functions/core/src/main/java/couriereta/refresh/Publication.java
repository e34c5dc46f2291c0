package couriereta.refresh;

import couriereta.advance.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a run of refresh changes.
 *
 * @param before the index as it is stored
 * @param during the index that leads the next run to whatever this one may leave half done
 * @param withdrawn those who have a route no more
 * @param ended the deliveries that must not be stored any more
 */
record Publication(
        RouteIndex before,
        RouteIndex during,
        RouteIndex after,
        List<Delivery> deliveries,
        List<Route> routes,
        List<String> withdrawn,
        Set<String> ended) {

    /** Returns how many rows it removed. */
    int write(Stores stores, Instant now) {
        DestinationStore store = stores.destinations();
        if (!during.equals(before)) {
            store.putIndex(during);
        }
        // Copies before routes and rows: a reader who finds those two at odds asks the copy.
        store.putAll(deliveries);
        store.deleteAll(List.copyOf(store.find(ended).keys()));
        store.putRoutes(routes, now);
        store.deleteRoutes(withdrawn);
        List<String> rows = stores.etas().find(ended).keys().stream().sorted().toList();
        stores.etas().deleteAll(rows);
        if (!after.equals(during)) {
            store.putIndex(after);
        }
        return rows.size();
    }

    Set<String> holders() {
        return Stream.concat(routes.stream().map(Route::courierId), withdrawn.stream())
                .collect(Collectors.toSet());
    }
}
