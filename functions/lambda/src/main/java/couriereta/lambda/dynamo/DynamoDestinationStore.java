package couriereta.lambda.dynamo;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.StopDetails;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The destinations cache: one item for each active delivery, and two that say when refresh and watch last ran. */
record DynamoDestinationStore(TableCalls table) implements DestinationStore {
    private static final String ID = Table.DESTINATIONS.partitionKey();
    // No delivery has these ids: ids lose the spaces around them.
    private static final String REFRESHED = " refreshed";
    private static final String WATCHED = " watched";
    private static final String MARKED_AT = "marked_at";

    @Override
    public Map<String, Delivery> find(Set<String> ids) {
        return table.get(ids.stream().map(DynamoDestinationStore::key).toList(), /* consistent= */ false).stream()
                .map(DynamoDestinationStore::read)
                .collect(Collectors.toMap(Delivery::id, delivery -> delivery));
    }

    @Override
    public Snapshot scan() {
        Map<String, Delivery> deliveries = new HashMap<>();
        Map<String, Instant> marks = new HashMap<>();
        table.scan(
                /* consistent= */ true, item -> {
                    if (item.has(MARKED_AT)) {
                        marks.put(item.text(ID), item.epochMillis(MARKED_AT));
                    } else {
                        deliveries.put(item.text(ID), read(item));
                    }
                });
        return new Snapshot(deliveries, marks.get(REFRESHED), marks.get(WATCHED));
    }

    @Override
    public void putAll(List<Delivery> deliveries) {
        table.putAll(deliveries.stream().map(DynamoDestinationStore::write).toList());
    }

    @Override
    public void deleteAll(List<String> ids) {
        table.deleteAll(ids.stream().map(DynamoDestinationStore::key).toList());
    }

    @Override
    public void markRefreshed(Instant at) {
        table.putAll(List.of(key(REFRESHED).with(MARKED_AT, at.toEpochMilli())));
    }

    @Override
    public void markWatched(Instant at) {
        table.putAll(List.of(key(WATCHED).with(MARKED_AT, at.toEpochMilli())));
    }

    private static Item key(String id) {
        return Item.empty().with(ID, id);
    }

    private static Item write(Delivery delivery) {
        Item item = key(delivery.id())
                .with("dest_lat", delivery.destination().lat())
                .with("dest_lon", delivery.destination().lon())
                .with("promised_at", delivery.promise().toEpochMilli())
                .with("zone", delivery.zone())
                .with("client_b2b", delivery.client())
                .with("driver_id", delivery.courierId())
                .with("revision", delivery.revision().toEpochMilli())
                .with(Table.TTL, delivery.revision().plus(RETENTION).getEpochSecond());
        return delivery.stopSequence() == null
                ? item
                : item.with("stop_sequence", delivery.stopSequence().longValue());
    }

    private static Delivery read(Item item) {
        return new Delivery(
                item.text(ID),
                new Position(item.decimal("dest_lat"), item.decimal("dest_lon")),
                item.epochMillis("promised_at"),
                item.text("zone"),
                item.text("client_b2b"),
                item.textOrNull("driver_id"),
                item.has("stop_sequence") ? Integer.valueOf((int) item.whole("stop_sequence")) : null,
                StopDetails.NONE,
                item.epochMillis("revision"));
    }
}
