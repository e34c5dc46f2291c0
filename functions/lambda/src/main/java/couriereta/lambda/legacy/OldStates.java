package couriereta.lambda.legacy;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.lambda.dynamo.FoundItems;
import couriereta.lambda.dynamo.Item;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.dynamo.TableCalls;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Today's store of states, over the items that earlier releases kept under the sort key "track". Those are never written, so
 * the functions of both releases can run side by side while a deployment replaces them, and they expire by themselves.
 */
public record OldStates(CourierStore current, TableCalls tracks) implements CourierStore {
    /**
     * The old release's ingest may still be writing its item while the new release's watch makes today's. So for a state's first
     * writes, which take watch alone several times as long as a deployment, the one that has seen more fixes counts.
     */
    private static final int WRITES_SIDE_BY_SIDE = 20;

    private static final Comparator<CourierState> PROGRESS = Comparator.comparing(CourierState::lastReceivedAt)
            .thenComparingLong(state -> state.log().cursors().stream()
                    .mapToLong(cursor -> cursor.last().offset())
                    .sum());

    @Override
    public Found<CourierState> find(Set<String> courierIds) {
        Found<CourierState> found = current.find(courierIds);
        // Release 0.1.0 kept a UUID as the phone wrote it.
        List<Item> items = tracks.get(courierIds.stream()
                .filter(id -> mayBeBehind(found.get(id)))
                .flatMap(id -> Stream.concat(Stream.of(id), Ids.otherSpellings(id).stream()))
                .map(id -> Table.trackKey(id, "track"))
                .toList());
        FoundItems<CourierState> old = new FoundItems<>();
        for (Item item : items) {
            String spelling = item.text(Table.TRACKS.partitionKey());
            old.add(
                    spelling,
                    () -> OldStateCodec.decode(spelling, versionIn(found, Ids.fold(spelling)), item.bytes("state")));
        }
        Map<String, CourierState> states = new HashMap<>(found.items());
        old.toFound()
                .items()
                .values()
                .forEach(state -> states.merge(state.courierId(), state, BinaryOperator.maxBy(PROGRESS)));
        Set<String> unreadable = new HashSet<>(found.unreadable());
        old.toFound().unreadable().stream()
                .map(Ids::fold)
                .filter(id -> !states.containsKey(id))
                .forEach(unreadable::add);
        return new Found<>(states, unreadable);
    }

    /** Whether the old item is read too. */
    public static boolean mayBeBehind(@Nullable CourierState current) {
        return current == null || current.version() <= WRITES_SIDE_BY_SIDE;
    }

    private static long versionIn(Found<CourierState> states, String courierId) {
        CourierState state = states.get(courierId);
        return state == null ? 0 : state.version();
    }

    /** {@link OldClaims} has copied the old states that this would find. */
    @Override
    public Found<CourierState> findOffRoute(Instant since, int parts) {
        return current.findOffRoute(since, parts);
    }

    @Override
    public Found<CourierState> scan() {
        return current.scan();
    }

    @Override
    public List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt) {
        return current.putIfUnchanged(states, expiresAt);
    }
}
