package couriereta.lambda.dynamo;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The destinations cache: an item for each active delivery, one for each courier's route, and the marks. */
record DynamoDestinationStore(TableCalls table) implements DestinationStore {
    private static final String ID = Table.DESTINATIONS.partitionKey();

    // No delivery has the key of a mark or a route: ids lose the spaces around them.
    private static final String MARK = " ";
    private static final String ROUTE = " route#";

    /** Routes have it too: by it, release 0.1.0 knows an item that is no delivery. */
    private static final String MARKED_AT = "marked_at";

    private static final String STOPS = "stops";

    @Override
    public Found<Delivery> find(Set<String> ids) {
        FoundItems<Delivery> found = new FoundItems<>();
        table.get(ids.stream().map(DynamoDestinationStore::key).toList())
                .forEach(item -> found.add(item.text(ID), () -> DeliveryItem.read(item)));
        return found.toFound();
    }

    @Override
    public Found<Route> findRoutes(Set<String> courierIds) {
        FoundItems<Route> found = new FoundItems<>();
        table.get(courierIds.stream().map(id -> key(ROUTE + id)).toList()).forEach(item -> addRoute(item, found));
        return found.toFound();
    }

    @Override
    public Snapshot scan() {
        FoundItems<Delivery> deliveries = new FoundItems<>();
        FoundItems<Route> routes = new FoundItems<>();
        FoundItems<Instant> times = new FoundItems<>();
        table.scan(
                /* consistent= */ true, item -> {
                    String id = item.text(ID);
                    if (id.startsWith(ROUTE)) {
                        addRoute(item, routes);
                    } else if (id.startsWith(MARK)) {
                        times.add(id, () -> item.epochMillis(MARKED_AT));
                    } else {
                        deliveries.add(id, () -> DeliveryItem.read(item));
                    }
                });
        Map<Mark, Instant> marks = new EnumMap<>(Mark.class);
        for (Mark mark : Mark.values()) {
            marks.compute(mark, (same, none) -> times.toFound().get(MARK + mark.label()));
        }
        return new Snapshot(deliveries.toFound(), routes.toFound(), marks);
    }

    @Override
    public void putAll(List<Delivery> deliveries) {
        table.putAll(deliveries.stream().map(DeliveryItem::write).toList());
    }

    @Override
    public void deleteAll(List<String> ids) {
        table.deleteAll(ids.stream().map(DynamoDestinationStore::key).toList());
    }

    @Override
    public void putRoutes(List<Route> routes, Instant now) {
        table.putAll(routes.stream().map(route -> item(route, now)).toList());
    }

    static Item item(Route route, Instant now) {
        return key(ROUTE + route.courierId())
                .with(STOPS, RouteCodec.encode(route))
                .with(MARKED_AT, now.toEpochMilli())
                .with(Table.TTL, now.plus(RETENTION).getEpochSecond());
    }

    @Override
    public void deleteRoutes(List<String> courierIds) {
        deleteAll(courierIds.stream().map(id -> ROUTE + id).toList());
    }

    @Override
    public void mark(Mark mark, Instant at) {
        table.putAll(List.of(key(MARK + mark.label()).with(MARKED_AT, at.toEpochMilli())));
    }

    @Override
    public void unmark(Mark mark) {
        deleteAll(List.of(MARK + mark.label()));
    }

    private static void addRoute(Item item, FoundItems<Route> routes) {
        String courierId = item.text(ID).substring(ROUTE.length());
        routes.add(courierId, () -> RouteCodec.decode(courierId, item.bytes(STOPS)));
    }

    private static Item key(String id) {
        return Item.empty().with(ID, id);
    }
}
