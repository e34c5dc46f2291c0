package couriereta.lambda.dynamo;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.text.Found;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The destinations cache: an item for each delivery, one for each route, the index and the marks. */
record DynamoDestinationStore(TableCalls table, RouteDecoder decoder) implements DestinationStore {
    private static final String ID = Table.DESTINATIONS.partitionKey();

    // No delivery has the key of a mark or a route: ids lose the spaces around them.
    private static final String MARK = " ";
    private static final String ROUTE = " route#";

    private static final String STAND_IN = " stand-in#";

    private static final String MARKED_AT = "marked_at";

    private static final String STOPS = "stops";
    private static final String PAST = "past";
    private static final String INDEX = " index";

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
        table.get(courierIds.stream().map(id -> key(keyOfRoute(id))).toList()).forEach(item -> addRoute(item, found));
        return found.toFound();
    }

    @Override
    public Snapshot scan() {
        FoundItems<Delivery> deliveries = new FoundItems<>();
        FoundItems<Route> routes = new FoundItems<>();
        List<Item> marks = new ArrayList<>();
        table.scan(
                /* consistent= */ true, item -> {
                    String id = item.text(ID);
                    if (isRoute(item)) {
                        addRoute(item, routes);
                    } else if (id.startsWith(MARK)) {
                        marks.add(item);
                    } else {
                        deliveries.add(id, () -> DeliveryItem.read(item));
                    }
                });
        return new Snapshot(deliveries.toFound(), routes.toFound(), marksIn(marks));
    }

    @Override
    public Inventory inventory() {
        Set<String> ids = new HashSet<>();
        FoundItems<Route> routes = new FoundItems<>();
        table.scanOnly(ID + ", " + STOPS + ", " + PAST, item -> {
            if (isRoute(item)) {
                addRoute(item, routes);
            } else if (!item.text(ID).startsWith(MARK)) {
                ids.add(item.text(ID));
            }
        });
        return new Inventory(ids, routes.toFound());
    }

    private static boolean isRoute(Item item) {
        return item.text(ID).startsWith(ROUTE) || item.text(ID).startsWith(STAND_IN);
    }

    @Override
    public Map<Mark, Instant> marks() {
        return marksIn(table.get(
                Stream.of(Mark.values()).map(DynamoDestinationStore::key).toList()));
    }

    /** One that cannot be read is as good as absent. */
    private static Map<Mark, Instant> marksIn(List<Item> items) {
        FoundItems<Instant> times = new FoundItems<>();
        items.forEach(item -> times.add(item.text(ID), () -> item.epochMillis(MARKED_AT)));
        Map<Mark, Instant> marks = new EnumMap<>(Mark.class);
        for (Mark mark : Mark.values()) {
            marks.compute(mark, (same, none) -> times.toFound().get(MARK + mark.label()));
        }
        return marks;
    }

    @Override
    public @Nullable RouteIndex index() {
        return new LargeValue(table, INDEX).read(RouteIndexCodec::decode);
    }

    @Override
    public void putIndex(RouteIndex index) {
        new LargeValue(table, INDEX).write(RouteIndexCodec.encode(index));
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
        return key(keyOfRoute(route.courierId()))
                .with(STOPS, RouteCodec.encode(route))
                .with(PAST, RouteCodec.encodePast(route))
                .with(Table.TTL, now.plus(RETENTION).getEpochSecond());
    }

    @Override
    public void deleteRoutes(List<String> courierIds) {
        deleteAll(courierIds.stream().map(DynamoDestinationStore::keyOfRoute).toList());
    }

    @Override
    public void mark(Mark mark, Instant at) {
        table.putAll(List.of(item(mark, at)));
    }

    @Override
    public boolean lease(Instant due, Instant until) {
        return table.putEach(
                        List.of(item(Mark.LEASED, until)),
                        item -> new TableCalls.Conditional(
                                item,
                                "attribute_not_exists(marked_at) OR marked_at < :at",
                                Item.empty().with(":at", due.toEpochMilli())))
                .isEmpty();
    }

    private static Item item(Mark mark, Instant at) {
        return key(mark).with(MARKED_AT, at.toEpochMilli());
    }

    private static Item key(Mark mark) {
        return key(MARK + mark.label());
    }

    @Override
    public void unmark(Mark mark) {
        deleteAll(List.of(MARK + mark.label()));
    }

    private void addRoute(Item item, FoundItems<Route> routes) {
        String courierId = item.text(ID).substring(item.text(ID).indexOf('#') + 1);
        routes.add(
                courierId,
                () -> decoder.decode(courierId, item.bytes(STOPS), item.has(PAST) ? item.bytes(PAST) : null));
    }

    private static String keyOfRoute(String courierId) {
        return (Route.isStandIn(courierId) ? STAND_IN : ROUTE) + courierId;
    }

    private static Item key(String id) {
        return Item.empty().with(ID, id);
    }
}
