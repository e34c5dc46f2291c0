package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.Sighting;
import couriereta.text.Found;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The couriers' states, one item for each. */
record DynamoCourierStore(TableCalls table) implements CourierStore {
    private static final String COURIER = Table.TRACKS.partitionKey();
    private static final String ENTRY = requireNonNull(Table.TRACKS.sortKey());
    private static final String TRACK = "track";
    private static final String PARKED = "parked#";
    private static final String VERSION = "version";
    private static final String STATE = "state";

    /** Of an item whose version cannot be read. Its successor goes over whatever is there. */
    private static final long NO_VERSION = -1;

    @Override
    public Found<CourierState> find(Set<String> courierIds) {
        FoundItems<CourierState> states = new FoundItems<>();
        table.get(courierIds.stream().map(DynamoCourierStore::key).toList()).forEach(item -> add(item, states));
        return states.toFound();
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt) {
        return table.putEach(states, state -> {
            long read = state.version() - 1;
            Item item = item(state, expiresAt);
            if (read > 0) {
                return new TableCalls.Conditional(
                        item, "version = :read", Item.empty().with(":read", read));
            }
            return new TableCalls.Conditional(
                    item,
                    read == NO_VERSION ? "attribute_exists(driver_id)" : "attribute_not_exists(version)",
                    Item.empty());
        });
    }

    static Item item(CourierState state, Instant expiresAt) {
        return key(state.courierId())
                .with(VERSION, Math.max(1, state.version()))
                .with(STATE, CourierStateCodec.encode(state))
                .with(Table.TTL, expiresAt.getEpochSecond());
    }

    @Override
    public Snapshot scan(Instant now) {
        FoundItems<CourierState> states = new FoundItems<>();
        FoundItems<Optional<Sighting>> parked = new FoundItems<>();
        table.scan(
                /* consistent= */ false, item -> {
                    String entry = item.text(ENTRY);
                    if (entry.equals(TRACK)) {
                        add(item, states);
                    } else if (entry.startsWith(PARKED)) {
                        parked.add(entry + item.text(COURIER), () -> readParked(item, now));
                    }
                });
        return new Snapshot(
                states.toFound(),
                parked.toFound().items().values().stream()
                        .flatMap(Optional::stream)
                        .toList());
    }

    private static Optional<Sighting> readParked(Item item, Instant now) {
        return item.whole(Table.TTL) > now.getEpochSecond()
                ? Optional.of(SightingItem.read(item, item.text("delivery_id")))
                : Optional.empty();
    }

    private static void add(Item item, FoundItems<CourierState> states) {
        String courierId = item.text(COURIER);
        long version = versionOf(item);
        states.add(
                courierId,
                () -> CourierStateCodec.decode(courierId, version, item.bytes(STATE)),
                CourierState.blank(courierId, version));
    }

    private static long versionOf(Item item) {
        try {
            long version = item.whole(VERSION);
            return version > 0 ? version : NO_VERSION;
        } catch (IllegalArgumentException unreadable) {
            return NO_VERSION;
        }
    }

    private static Item key(String courierId) {
        return Item.empty().with(COURIER, courierId).with(ENTRY, TRACK);
    }
}
