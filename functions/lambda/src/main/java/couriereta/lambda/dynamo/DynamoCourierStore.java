package couriereta.lambda.dynamo;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.text.Found;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The couriers' states, as {@link StateItems} under their {@link Ids#fold}ed id. Make one for each invocation. */
final class DynamoCourierStore implements CourierStore {
    /** Longer than any invocation runs. A base from before then with a higher version is that of a state which has expired. */
    private static final Duration LONG_AGO = Duration.ofMinutes(15);

    private final TableCalls table;

    /** Of the states that were read. */
    private final Map<String, StateItems.Base> bases = new ConcurrentHashMap<>();

    DynamoCourierStore(TableCalls table) {
        this.table = table;
    }

    @Override
    public Found<CourierState> find(Set<String> courierIds) {
        return readTwice(itemsOf(courierIds));
    }

    @Override
    public Found<CourierState> findOffRoute(Instant since, int parts) {
        return readTwice(table.scan(
                StateItems.OFF_ROUTE_AT + " >= :since", Item.empty().with(":since", since.toEpochMilli()), parts));
    }

    @Override
    public Found<CourierState> scan() {
        return readTwice(table.scan("entry = :entry", Item.empty().with(":entry", StateItems.STATE), 1));
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt) {
        Map<String, Item> items = new HashMap<>();
        Map<String, Item> newBases = new HashMap<>();
        for (CourierState state : states) {
            // Without the version before, it is not known which entry is free for a base.
            StateItems.Base base = state.version() == 1 ? StateItems.Base.NONE : bases.get(state.courierId());
            StateItems split = base == null ? null : StateItems.of(state, base, expiresAt);
            items.put(state.courierId(), (split == null ? StateItems.whole(state, expiresAt) : split.state()).toItem());
            if (split != null && split.newBase() != null) {
                newBases.put(state.courierId(), split.newBase().toItem());
            }
            bases.remove(state.courierId());
        }

        // A rival has taken the entry for this version. It may have died since, so the state is still tried.
        table.putEach(
                        states.stream()
                                .filter(state -> newBases.containsKey(state.courierId()))
                                .toList(),
                        state -> write(requireNonNull(newBases.get(state.courierId()))))
                .forEach(state -> items.put(
                        state.courierId(), StateItems.whole(state, expiresAt).toItem()));
        return table.putEach(
                states, state -> Versions.write(state.version(), requireNonNull(items.get(state.courierId()))));
    }

    private static TableCalls.Conditional write(Item base) {
        return new TableCalls.Conditional(
                // A condition cannot name ttl, which is a reserved word.
                base.with("kept_until", base.whole(Table.TTL)),
                "attribute_not_exists(version) OR version < :version OR kept_until < :old",
                Item.empty()
                        .with(":version", base.whole(Versions.VERSION))
                        .with(":old", base.whole(Table.TTL) - LONG_AGO.toSeconds()));
    }

    private List<Item> itemsOf(Set<String> courierIds) {
        return table.get(courierIds.stream()
                .map(id -> Table.trackKey(id, StateItems.STATE))
                .toList());
    }

    /** A state can move on to another base between the two reads, or since a scan's lagging copy. */
    private Found<CourierState> readTwice(List<Item> items) {
        Found<CourierState> first = read(items);
        if (first.unreadable().isEmpty()) {
            return first;
        }
        Found<CourierState> second = read(itemsOf(first.unreadable()));
        Map<String, CourierState> states = new HashMap<>(first.items());
        states.keySet().removeAll(first.unreadable());
        states.putAll(second.items());
        return new Found<>(states, second.unreadable());
    }

    private Found<CourierState> read(List<Item> items) {
        List<Item> keys = new ArrayList<>();
        for (Item item : items) {
            bases.put(courierOf(item), StateItems.Base.NONE);
            Optional.ofNullable(StateItems.baseEntryOf(item))
                    .ifPresent(entry -> keys.add(Table.trackKey(courierOf(item), entry)));
        }
        for (Item item : table.get(keys)) {
            Optional.ofNullable(FoundItems.orNull(() -> StateItems.Base.read(item)))
                    .ifPresent(base -> bases.put(courierOf(item), base));
        }
        FoundItems<CourierState> states = new FoundItems<>();
        for (Item item : items) {
            String courierId = courierOf(item);
            states.add(
                    courierId,
                    () -> StateItems.read(item, requireNonNull(bases.get(courierId))),
                    CourierState.blank(courierId, Versions.of(item)));
        }
        return states.toFound();
    }

    private static String courierOf(Item item) {
        return item.text(Table.TRACKS.partitionKey());
    }
}
