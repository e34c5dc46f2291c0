package couriereta.lambda.dynamo;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.text.Found;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The couriers' states, one item for each, under their {@link Ids#fold}ed id. */
record DynamoCourierStore(TableCalls table) implements CourierStore {
    private static final String STATE = "state";
    private static final String OFF_ROUTE_AT = "off_route_at";

    @Override
    public Found<CourierState> find(Set<String> courierIds) {
        return read(table.get(
                courierIds.stream().map(id -> Table.trackKey(id, STATE)).toList()));
    }

    @Override
    public Found<CourierState> findOffRoute(Instant since, int parts) {
        return read(table.scan(OFF_ROUTE_AT + " >= :since", Item.empty().with(":since", since.toEpochMilli()), parts));
    }

    @Override
    public Found<CourierState> scan() {
        return read(table.scan("entry = :entry", Item.empty().with(":entry", STATE), 1));
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt) {
        return table.putEach(states, state -> write(state, expiresAt));
    }

    static TableCalls.Conditional write(CourierState state, Instant expiresAt) {
        Item item = Table.trackKey(state.courierId(), STATE)
                .with(STATE, CourierStateCodec.encode(state))
                .with(Table.TTL, expiresAt.getEpochSecond());
        Instant offRouteAt = state.offRouteAt();
        return Versions.write(
                state.version(), offRouteAt == null ? item : item.with(OFF_ROUTE_AT, offRouteAt.toEpochMilli()));
    }

    private static Found<CourierState> read(List<Item> items) {
        FoundItems<CourierState> states = new FoundItems<>();
        for (Item item : items) {
            String courierId = item.text(Table.TRACKS.partitionKey());
            long version = Versions.of(item);
            states.add(
                    courierId,
                    () -> CourierStateCodec.decode(courierId, version, item.bytes(STATE)),
                    CourierState.blank(courierId, version));
        }
        return states.toFound();
    }
}
