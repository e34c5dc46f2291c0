package couriereta.memory;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Sighting;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import couriereta.text.Labelled;
import couriereta.text.Shard;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three stores, on tables that can be looked into and observed. */
public final class MemoryStores {
    public final MemoryTable<CourierState> states = new MemoryTable<>();
    public final MemoryTable<EtaRow> rows = new MemoryTable<>();
    public final MemoryTable<Delivery> deliveries = new MemoryTable<>();
    public final MemoryTable<Route> routes = new MemoryTable<>();
    public final MemoryTable<Instant> marks = new MemoryTable<>();
    public final MemoryTable<HeldStore.Held> held = new MemoryTable<>();

    /** The fixes that release 0.1.0 parked. Nothing here adds to them. */
    public final List<Sighting> parked = new ArrayList<>();

    private final Map<String, Instant> stateExpiry = new HashMap<>();
    private DestinationStore.Census census = DestinationStore.Census.NONE;

    public Stores stores() {
        return new Stores(new Couriers(), new Etas(), new Destinations());
    }

    public HeldStore heldStore() {
        return new Partitions();
    }

    /** Does what TTL may do at any moment. States are the only items that no function deletes. */
    public void deleteExpiredStates(Instant now) {
        for (Map.Entry<String, Instant> state : Map.copyOf(stateExpiry).entrySet()) {
            if (state.getValue().isBefore(now)) {
                stateExpiry.remove(state.getKey());
                states.expire(state.getKey());
            }
        }
    }

    private static <T> List<T> refusedOf(List<T> values, Predicate<T> put) {
        List<T> refused = new ArrayList<>();
        for (T value : values) {
            if (!put.test(value)) {
                refused.add(value);
            }
        }
        return refused;
    }

    private static <T> boolean putNext(MemoryTable<T> table, String key, T value, ToLongFunction<T> version) {
        return table.putIf(
                key,
                value,
                stored -> version.applyAsLong(value) == (stored == null ? 0 : version.applyAsLong(stored)) + 1);
    }

    private final class Couriers implements CourierStore {
        @Override
        public Found<CourierState> find(Set<String> courierIds) {
            return states.find(courierIds);
        }

        @Override
        public List<CourierState> putIfUnchanged(List<CourierState> changed, Instant expiresAt) {
            return refusedOf(changed, state -> {
                boolean put = putNext(states, state.courierId(), state, CourierState::version);
                if (put) {
                    stateExpiry.put(state.courierId(), expiresAt);
                }
                return put;
            });
        }

        @Override
        public CourierStore.Snapshot scan(Shard shard, Instant now) {
            return new CourierStore.Snapshot(
                    states.scan(shard),
                    parked.stream().filter(fix -> shard.holds(fix.courierId())).toList());
        }
    }

    private final class Partitions implements HeldStore {
        @Override
        public Found<Held> find(Set<Integer> partitions) {
            return held.find(partitions.stream().map(String::valueOf).collect(Collectors.toSet()));
        }

        @Override
        public Found<Held> unwrittenSince(Instant time) {
            return held.scan(Shard.WHOLE).filter(one -> one.waitsSince(time));
        }

        @Override
        public List<Held> putIfUnchanged(List<Held> changed) {
            return refusedOf(changed, one -> putNext(held, String.valueOf(one.partition()), one, Held::version));
        }
    }

    private final class Etas implements EtaStore {
        @Override
        public Found<EtaRow> find(Set<String> deliveryIds) {
            return rows.find(deliveryIds);
        }

        @Override
        public Found<EtaRow> scan(Shard shard) {
            return rows.scan(shard);
        }

        @Override
        public Set<String> worst(Set<String> zones, int most) {
            return rows.items().values().stream()
                    .filter(row -> row.isAtRisk() && (zones.isEmpty() || zones.contains(row.zone())))
                    .sorted(Comparator.comparingLong(EtaRow::riskMinutes).reversed())
                    .limit(most)
                    .map(EtaRow::deliveryId)
                    .collect(Collectors.toSet());
        }

        @Override
        public List<Write> putIfNewer(List<Write> writes) {
            return refusedOf(
                    writes,
                    write -> rows.putIf(write.row().deliveryId(), write.row(), stored -> isAllowed(write, stored)));
        }

        private static boolean isAllowed(Write write, @Nullable EtaRow stored) {
            return switch (write.over()) {
                case OLDER_ROW -> stored != null && write.row().mayReplace(stored);
                case NOTHING_OR_OLDER_ROW -> stored == null || write.row().mayReplace(stored);
                case SAME_REVISION ->
                    stored != null && stored.revision().equals(write.row().revision());
                case ANY_ROW -> stored != null;
            };
        }

        @Override
        public void deleteAll(List<String> deliveryIds) {
            deliveryIds.forEach(rows::delete);
        }
    }

    private final class Destinations implements DestinationStore {
        @Override
        public Found<Delivery> find(Set<String> ids) {
            return deliveries.find(ids);
        }

        @Override
        public Found<Route> findRoutes(Set<String> courierIds) {
            return routes.find(courierIds);
        }

        /** One call: the three share a table in DynamoDB. */
        @Override
        public DestinationStore.Snapshot scan(Shard shard) {
            return new DestinationStore.Snapshot(deliveries.scan(shard), Found.of(routes.in(shard)), times());
        }

        @Override
        public Notes notes() {
            marks.find(Stream.of(Mark.values()).map(Mark::label).collect(Collectors.toSet()));
            return new Notes(times(), census);
        }

        private Map<Mark, Instant> times() {
            Map<Mark, Instant> times = new EnumMap<>(Mark.class);
            marks.items().forEach((label, at) -> times.put(Labelled.parse(Mark.class, label), at));
            return times;
        }

        @Override
        public boolean markIfLater(Mark mark, Instant at) {
            return marks.putIf(mark.label(), at, stored -> stored == null || stored.isBefore(at));
        }

        @Override
        public void markRefreshed(Instant at, Census found) {
            mark(Mark.REFRESHED, at);
            census = found;
        }

        @Override
        public void putAll(List<Delivery> changed) {
            changed.forEach(delivery -> deliveries.put(delivery.id(), delivery));
        }

        @Override
        public void deleteAll(List<String> ids) {
            ids.forEach(deliveries::delete);
        }

        @Override
        public void putRoutes(List<Route> published, Instant now) {
            published.forEach(route -> routes.put(route.courierId(), route));
        }

        @Override
        public void deleteRoutes(List<String> courierIds) {
            courierIds.forEach(routes::delete);
        }

        @Override
        public void mark(Mark mark, Instant at) {
            marks.put(mark.label(), at);
        }

        @Override
        public void unmark(Mark mark) {
            marks.delete(mark.label());
        }
    }
}
