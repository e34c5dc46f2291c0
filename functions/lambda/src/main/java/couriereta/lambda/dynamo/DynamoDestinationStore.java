package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Shard;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The destinations cache: an item for each active delivery, one for each courier's route, and the marks. */
record DynamoDestinationStore(TableCalls table) implements DestinationStore {
    private static final String ID = Table.DESTINATIONS.partitionKey();

    // No delivery has the key of a mark or a route: ids lose the spaces around them.
    private static final String MARK = " ";
    private static final String ROUTE = " route#";

    /** Routes have it too: by it, release 0.1.0 knows an item that is no delivery. */
    private static final String MARKED_AT = "marked_at";

    private static final String STOPS = "stops";
    private static final String DELIVERIES = "deliveries";
    private static final String SLICE = "slice";
    private static final String SLICES = "slices";
    private static final String FILLING = "filling";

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
    public Snapshot scan(Shard shard) {
        FoundItems<Delivery> deliveries = new FoundItems<>();
        FoundItems<Route> routes = new FoundItems<>();
        List<Item> marks = new ArrayList<>();
        table.scan(
                shard,
                /* consistent= */ true,
                item -> {
                    String id = item.text(ID);
                    if (id.startsWith(ROUTE)) {
                        addRoute(item, routes);
                    } else if (id.startsWith(MARK)) {
                        marks.add(item);
                    } else {
                        deliveries.add(id, () -> DeliveryItem.read(item));
                    }
                });
        return new Snapshot(
                deliveries.toFound(), routes.toFound(), notesIn(marks).marks());
    }

    @Override
    public Notes notes() {
        return notesIn(table.get(
                Stream.of(Mark.values()).map(DynamoDestinationStore::key).toList()));
    }

    /** One that cannot be read is as good as absent. */
    private static Notes notesIn(List<Item> items) {
        FoundItems<Instant> times = new FoundItems<>();
        FoundItems<Census> counts = new FoundItems<>();
        for (Item item : items) {
            times.add(item.text(ID), () -> item.epochMillis(MARKED_AT));
            if (item.has(DELIVERIES)) {
                counts.add(
                        item.text(ID),
                        () -> new Census(
                                Math.toIntExact(item.whole(DELIVERIES)),
                                item.has(SLICE) ? new Shard((int) item.whole(SLICE), (int) item.whole(SLICES)) : null,
                                item.has(FILLING)));
            }
        }
        Map<Mark, Instant> marks = new EnumMap<>(Mark.class);
        for (Mark mark : Mark.values()) {
            marks.compute(mark, (same, none) -> times.toFound().get(MARK + mark.label()));
        }
        return new Notes(marks, requireNonNullElse(counts.toFound().get(MARK + Mark.REFRESHED.label()), Census.NONE));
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
        table.putAll(List.of(item(mark, at)));
    }

    @Override
    public boolean markIfLater(Mark mark, Instant at) {
        return table.putEach(
                        List.of(item(mark, at)),
                        item -> new TableCalls.Conditional(
                                item,
                                "attribute_not_exists(marked_at) OR marked_at < :at",
                                Item.empty().with(":at", at.toEpochMilli())))
                .isEmpty();
    }

    @Override
    public void markRefreshed(Instant at, Census census) {
        Item item = item(Mark.REFRESHED, at).with(DELIVERIES, census.deliveries());
        if (census.nextSlice() != null) {
            item.with(SLICE, census.nextSlice().index())
                    .with(SLICES, census.nextSlice().count());
        }
        table.putAll(List.of(census.filling() ? item.with(FILLING, 1) : item));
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

    private static void addRoute(Item item, FoundItems<Route> routes) {
        String courierId = item.text(ID).substring(ROUTE.length());
        routes.add(courierId, () -> RouteCodec.decode(courierId, item.bytes(STOPS)));
    }

    private static Item key(String id) {
        return Item.empty().with(ID, id);
    }
}
