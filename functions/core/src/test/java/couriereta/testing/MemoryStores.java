package couriereta.testing;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Sighting;
import couriereta.fix.Rejection;
import couriereta.pipeline.Archive;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The stores and the archive, in memory and for one thread. They pass {@link StoresContract}, as DynamoDB's do.
 * {@link #beforeStep} runs before each read and each single write: a test can crash there, or let a rival in.
 */
public final class MemoryStores implements Archive {
    public final Map<String, CourierState> states = new HashMap<>();
    public final Map<String, EtaRow> rows = new HashMap<>();
    public final Map<String, Delivery> cache = new HashMap<>();
    public final Map<String, Route> routes = new HashMap<>();
    public final List<Sighting> parked = new ArrayList<>();
    public final List<EtaRow> rowWrites = new ArrayList<>();
    public final List<Entry> history = new ArrayList<>();
    public final List<Rejection> quarantine = new ArrayList<>();
    public final Map<String, Instant> stateExpiry = new HashMap<>();
    public int destinationReads;
    public int rowReads;
    public int steps;
    public Runnable beforeStep = () -> {};

    /** Told of each row that is about to be stored. */
    public Consumer<EtaRow> beforeRowWrite = row -> {};

    private final Map<DestinationStore.Mark, Instant> marks = new EnumMap<>(DestinationStore.Mark.class);

    public Stores stores() {
        return new Stores(new Couriers(), new Etas(), new Destinations());
    }

    /** Does what TTL may do at any moment. */
    public void deleteExpiredStates(Instant now) {
        states.keySet().removeIf(courierId -> stateExpiry.get(courierId).isBefore(now));
    }

    @Override
    public void addToHistory(List<Entry> entries) {
        each(entries, history::add);
    }

    @Override
    public void quarantine(List<Rejection> rejections) {
        each(rejections, quarantine::add);
    }

    private void step() {
        steps++;
        beforeStep.run();
    }

    private <T> void each(List<T> values, Consumer<T> write) {
        writeIf(values, value -> true, write);
    }

    private <T> List<T> writeIf(List<T> values, Predicate<T> condition, Consumer<T> write) {
        List<T> refused = new ArrayList<>();
        for (T value : values) {
            step();
            if (condition.test(value)) {
                write.accept(value);
            } else {
                refused.add(value);
            }
        }
        return refused;
    }

    private <T> Found<T> read(Map<String, T> table, Set<String> keys) {
        if (!keys.isEmpty()) {
            step();
        }
        return Found.of(keys.stream().filter(table::containsKey).collect(Collectors.toMap(key -> key, table::get)));
    }

    private final class Couriers implements CourierStore {
        @Override
        public Found<CourierState> find(Set<String> courierIds) {
            return read(states, courierIds);
        }

        @Override
        public List<CourierState> putIfUnchanged(List<CourierState> changed, Instant expiresAt) {
            return writeIf(changed, this::followsStored, state -> {
                states.put(state.courierId(), state);
                stateExpiry.put(state.courierId(), expiresAt);
            });
        }

        private boolean followsStored(CourierState state) {
            CourierState stored = states.get(state.courierId());
            return state.version() == (stored == null ? 0 : stored.version()) + 1;
        }

        @Override
        public Snapshot scan(Instant now) {
            step();
            return new Snapshot(Found.of(new HashMap<>(states)), List.copyOf(parked));
        }
    }

    private final class Etas implements EtaStore {
        @Override
        public Found<EtaRow> find(Set<String> deliveryIds) {
            rowReads += deliveryIds.size();
            return read(rows, deliveryIds);
        }

        @Override
        public Found<EtaRow> scan() {
            step();
            return Found.of(new HashMap<>(rows));
        }

        @Override
        public List<Write> putIfNewer(List<Write> writes) {
            return writeIf(writes, this::isAllowed, write -> {
                beforeRowWrite.accept(write.row());
                rows.put(write.row().deliveryId(), write.row());
                rowWrites.add(write.row());
            });
        }

        private boolean isAllowed(Write write) {
            EtaRow stored = rows.get(write.row().deliveryId());
            return stored == null
                    ? write.over() == Over.NOTHING_OR_OLDER_ROW
                    : write.over() == Over.ANY_ROW || write.row().mayReplace(stored);
        }

        @Override
        public void deleteAll(List<String> deliveryIds) {
            each(deliveryIds, rows::remove);
        }
    }

    private final class Destinations implements DestinationStore {
        @Override
        public Found<Delivery> find(Set<String> ids) {
            destinationReads += ids.size();
            return read(cache, ids);
        }

        @Override
        public Found<Route> findRoutes(Set<String> courierIds) {
            return read(routes, courierIds);
        }

        @Override
        public Snapshot scan() {
            step();
            return new Snapshot(Found.of(new HashMap<>(cache)), Found.of(new HashMap<>(routes)), Map.copyOf(marks));
        }

        @Override
        public void putAll(List<Delivery> deliveries) {
            each(deliveries, delivery -> cache.put(delivery.id(), delivery));
        }

        @Override
        public void deleteAll(List<String> ids) {
            each(ids, cache::remove);
        }

        @Override
        public void putRoutes(List<Route> published, Instant now) {
            each(published, route -> routes.put(route.courierId(), route));
        }

        @Override
        public void deleteRoutes(List<String> courierIds) {
            each(courierIds, routes::remove);
        }

        @Override
        public void mark(Mark mark, Instant at) {
            marks.put(mark, at);
        }

        @Override
        public void unmark(Mark mark) {
            marks.remove(mark);
        }
    }
}
