package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.Sighting;
import couriereta.text.Found;
import couriereta.text.Ids;
import couriereta.text.Shard;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The couriers' states, one item for each, under their {@link Ids#fold}ed id. Release 0.1.0 kept a UUID as the phone
 * wrote it: such an item stands in until the first write under the new key, and then expires.
 */
record DynamoCourierStore(TableCalls table) implements CourierStore {
    private static final String COURIER = Table.TRACKS.partitionKey();
    private static final String ENTRY = requireNonNull(Table.TRACKS.sortKey());
    private static final String TRACK = "track";
    private static final String PARKED = "parked#";

    private static final String STATE = "state";

    @Override
    public Found<CourierState> find(Set<String> courierIds) {
        List<Item> items = new ArrayList<>(
                table.get(courierIds.stream().map(DynamoCourierStore::key).toList()));
        Set<String> absent = new HashSet<>(courierIds);
        items.forEach(item -> absent.remove(item.text(COURIER)));
        items.addAll(table.get(absent.stream()
                .flatMap(id -> Ids.otherSpellings(id).stream())
                .map(DynamoCourierStore::key)
                .toList()));
        return read(items);
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt) {
        return table.putEach(states, state -> write(state, expiresAt));
    }

    static TableCalls.Conditional write(CourierState state, Instant expiresAt) {
        return Versions.write(
                state.version(),
                key(state.courierId())
                        .with(STATE, CourierStateCodec.encode(state))
                        .with(Table.TTL, expiresAt.getEpochSecond()));
    }

    @Override
    public Snapshot scan(Shard shard, Instant now) {
        List<Item> states = new ArrayList<>();
        FoundItems<Optional<Sighting>> parked = new FoundItems<>();
        table.scan(
                shard,
                /* consistent= */ false,
                item -> {
                    String entry = item.text(ENTRY);
                    if (entry.equals(TRACK)) {
                        states.add(item);
                    } else if (entry.startsWith(PARKED)) {
                        parked.add(entry + item.text(COURIER), () -> readParked(item, now));
                    }
                });
        return new Snapshot(
                read(states),
                parked.toFound().items().values().stream()
                        .flatMap(Optional::stream)
                        .toList());
    }

    private static Optional<Sighting> readParked(Item item, Instant now) {
        return item.whole(Table.TTL) > now.getEpochSecond()
                ? Optional.of(SightingItem.read(item, item.text("delivery_id")))
                : Optional.empty();
    }

    private static Found<CourierState> read(List<Item> items) {
        Map<String, Item> byCourier = new HashMap<>();
        for (Item item : items) {
            String courierId = Ids.fold(item.text(COURIER));
            byCourier.merge(courierId, item, (one, other) -> one.text(COURIER).equals(courierId) ? one : other);
        }
        FoundItems<CourierState> states = new FoundItems<>();
        byCourier.forEach((courierId, item) -> {
            String spelling = item.text(COURIER);
            long version = spelling.equals(courierId) ? Versions.of(item) : 0;
            states.add(
                    courierId,
                    () -> CourierStateCodec.decode(spelling, version, item.bytes(STATE)),
                    CourierState.blank(courierId, version));
        });
        return states.toFound();
    }

    private static Item key(String courierId) {
        return Item.empty().with(COURIER, courierId).with(ENTRY, TRACK);
    }
}
