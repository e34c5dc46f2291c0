package couriereta.replay;

import static java.util.Objects.requireNonNullElse;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.incident.Incident;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.FlatItem;
import couriereta.lambda.dynamo.ItemSizes;
import couriereta.lambda.dynamo.StateItems;
import couriereta.lambda.dynamo.StopLookup;
import couriereta.lambda.dynamo.SummaryCodec;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.legacy.OldStates;
import couriereta.local.AtRiskIndexMeter;
import couriereta.local.Capacity;
import couriereta.memory.MemoryStores;
import couriereta.memory.MemoryTable;
import couriereta.notify.RowChange;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.settings.Resources;
import couriereta.text.Ids;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** What DynamoDB would bill for the calls on some {@link MemoryStores}, from the sizes of the items that it would hold. */
public final class ComputedCapacity {
    /** Of a mark, near enough: it is far within one unit. */
    private static final int MARK_BYTES = 40;

    private final Executor later;
    private final AtRiskIndexMeter index = new AtRiskIndexMeter();
    private final Map<Table, Capacity> used = new EnumMap<>(Table.class);
    private double indexWrites;

    /**
     * Starts to observe the stores.
     *
     * @param later runs the counting, in order
     * @param rowWritten is given each row as an item, which had to be made anyway
     */
    public ComputedCapacity(MemoryStores memory, Duration rowTtl, Executor later, Consumer<FlatItem> rowWritten) {
        this.later = later;
        Meter<Route> routes = new Meter<>(Table.DESTINATIONS, ItemSizes::of, 1);
        memory.routes.observeWith(routes);
        memory.marks.observeWith(new Meter<>(Table.DESTINATIONS, at -> MARK_BYTES, 1));
        memory.index.observeWith(new Meter<RouteIndex>(Table.DESTINATIONS, ItemSizes::of, 1));
        memory.summary.observeWith(
                new Meter<>(Table.DESTINATIONS, summary -> MARK_BYTES + SummaryCodec.toGzip(summary).length, 1));
        memory.deliveries.observeWith(new Meter<Delivery>(Table.DESTINATIONS, ItemSizes::of, 1) {
            @Override
            long scannedBytes() {
                return super.scannedBytes() + routes.scannedBytes();
            }
        });
        memory.incidents.observeWith(new Meter<Incident>(Table.INCIDENTS, ItemSizes::of, 1));
        memory.states.observeWith(new Meter<CourierState>(Table.TRACKS, ItemSizes::of, 0.5) {
            private final Map<String, StateItems.Base> bases = new HashMap<>();

            @Override
            int stored(CourierState state) {
                String id = state.courierId();
                StateItems items =
                        StateItems.of(state, bases.getOrDefault(id, StateItems.Base.NONE), ItemSizes.SOME_TIME);
                bases.put(id, items.base());
                if (items.newBase() != null) {
                    put(keyOf(id, items.base()), items.newBase().size());
                }
                return items.state().size();
            }

            private static String keyOf(String id, StateItems.Base base) {
                return " " + base.entry() + " " + id;
            }

            @Override
            void read(String id) {
                super.read(id);
                StateItems.Base base = bases.getOrDefault(id, StateItems.Base.NONE);
                if (base.exists()) {
                    super.read(keyOf(id, base));
                }
            }

            @Override
            public void onFind(Set<String> ids) {
                super.onFind(ids);
                addForHandler(
                        Table.TRACKS,
                        0,
                        ids.stream()
                                .filter(id -> OldStates.mayBeBehind(
                                        memory.states.items().get(id)))
                                .mapToInt(id -> 1 + Ids.otherSpellings(id).size())
                                .sum());
            }
        });
        memory.rows.observeWith(new Meter<EtaRow>(Table.ETAS, row -> ItemSizes.of(EtaItem.flat(row, rowTtl)), 0.5) {
            @Override
            int stored(EtaRow row) {
                FlatItem item = EtaItem.flat(row, rowTtl);
                indexWrites += row.isAtRisk() ? index.unitsToPut(item.toItem()) : index.unitsToDelete(row.deliveryId());
                rowWritten.accept(item);
                return ItemSizes.of(item);
            }

            @Override
            public void onDelete(String id) {
                super.onDelete(id);
                later.execute(() -> indexWrites += index.unitsToDelete(id));
            }
        });
    }

    /** For its lease. */
    public void addForRefresh() {
        addForHandler(Table.DESTINATIONS, 2, 0);
    }

    /** For its looks for what an earlier release left, and for the two keys of the models' history, which it, refresh and ingest each read once a minute. */
    public void addForWatch() {
        addForHandler(Table.MODELS, 0, 3 * 2);
        addForHandler(Table.DESTINATIONS, 0, 1.5);
    }

    /** For the same, in each partition of a batch. */
    void addForIngest(long partitions) {
        addForHandler(Table.TRACKS, 0, (double) partitions);
    }

    /** For what it keeps of these changes for the board. */
    public void addForNotify(List<RowChange> changes) {
        later.execute(() -> StopLookup.itemsFor(changes)
                .forEach(item -> add(Table.LOOKUP, Capacity.unitsToWrite(ItemSizes.of(item.attributes())), 0)));
    }

    /** For the calls that only a deployed handler makes. */
    private void addForHandler(Table table, double writes, double reads) {
        later.execute(() -> add(table, writes, reads));
    }

    private void add(Table table, double writes, double reads) {
        used.merge(table, new Capacity(writes, reads), Capacity::plus);
    }

    /** Once {@code later} has caught up. */
    Capacity total() {
        return used.values().stream().reduce(new Capacity(indexWrites, 0), Capacity::plus);
    }

    /** By the table's name, or the index's. */
    public Map<String, Capacity> byTable(Resources resources) {
        Map<String, Capacity> named = new HashMap<>(Map.of(Table.AT_RISK.name(), new Capacity(indexWrites, 0)));
        used.forEach((table, units) -> named.put(table.nameIn(resources), units));
        return named;
    }

    private class Meter<T> implements MemoryTable.Observer<T> {
        private final Table table;
        private final ToIntFunction<T> sizeOf;
        private final double scanShare;
        private final Map<String, Integer> sizes = new HashMap<>();

        /** {@code scanShare} is a half where the table's scan is eventually consistent. */
        Meter(Table table, ToIntFunction<T> sizeOf, double scanShare) {
            this.table = table;
            this.sizeOf = sizeOf;
            this.scanShare = scanShare;
        }

        /** Returns the item's size. */
        int stored(T item) {
            return sizeOf.applyAsInt(item);
        }

        long scannedBytes() {
            return sizes.values().stream().mapToLong(Integer::longValue).sum();
        }

        @Override
        public void onFind(Set<String> keys) {
            List<String> read = List.copyOf(keys);
            later.execute(() -> read.forEach(this::read));
        }

        void read(String key) {
            add(table, 0, Capacity.unitsToRead(sizes.getOrDefault(key, 0)));
        }

        /** A write is billed by the larger of the old item and the new. */
        void put(String key, int size) {
            add(table, Capacity.unitsToWrite(Math.max(size, requireNonNullElse(sizes.put(key, size), 0))), 0);
        }

        @Override
        public void onScan() {
            later.execute(() -> add(table, 0, scanShare * Capacity.unitsToRead(scannedBytes())));
        }

        @Override
        public void onPut(String key, T item) {
            later.execute(() -> put(key, stored(item)));
        }

        @Override
        public void onRefusal(String key, T item) {
            later.execute(() -> add(table, Capacity.unitsToWrite(sizeOf.applyAsInt(item)), 0));
        }

        @Override
        public void onDelete(String key) {
            later.execute(() -> add(table, Capacity.unitsToWrite(requireNonNullElse(sizes.remove(key), 0)), 0));
        }

        @Override
        public void onExpiry(String key) {
            later.execute(() -> sizes.remove(key));
        }
    }
}
