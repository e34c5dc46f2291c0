package couriereta.testing;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.ParkingStore;
import couriereta.fix.Rejection;
import couriereta.pipeline.Archive;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import java.time.Instant;
import java.util.ArrayList;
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
    public final Map<String, CourierState> tracks = new HashMap<>();
    public final Map<String, EtaRow> rows = new HashMap<>();
    public final Map<List<String>, ParkingStore.Parked> parked = new HashMap<>();
    public final Map<String, Delivery> cache = new HashMap<>();
    public final List<EtaRow> rowWrites = new ArrayList<>();
    public final List<Entry> history = new ArrayList<>();
    public final List<Rejection> quarantine = new ArrayList<>();
    public int destinationReads;
    public Runnable beforeStep = () -> {};

    private final Map<String, Instant> trackExpiry = new HashMap<>();
    private Instant refreshedAt;
    private Instant watchedAt;

    public Stores stores() {
        return new Stores(new Tracks(), new Parking(), new Etas(), new Destinations());
    }

    @Override
    public void addToHistory(List<Entry> entries) {
        each(entries, history::add);
    }

    @Override
    public void quarantine(List<Rejection> rejections) {
        each(rejections, quarantine::add);
    }

    private <T> void each(List<T> values, Consumer<T> write) {
        writeIf(values, value -> true, write);
    }

    private <T> List<T> writeIf(List<T> values, Predicate<T> condition, Consumer<T> write) {
        List<T> refused = new ArrayList<>();
        for (T value : values) {
            beforeStep.run();
            if (condition.test(value)) {
                write.accept(value);
            } else {
                refused.add(value);
            }
        }
        return refused;
    }

    private <T> Map<String, T> read(Map<String, T> table, Set<String> keys) {
        beforeStep.run();
        return keys.stream().filter(table::containsKey).collect(Collectors.toMap(key -> key, table::get));
    }

    private <T> List<T> readAll(Map<?, T> table) {
        beforeStep.run();
        return List.copyOf(table.values());
    }

    private final class Tracks implements CourierStore {
        @Override
        public Map<String, CourierState> find(Set<String> courierIds) {
            return read(tracks, courierIds);
        }

        @Override
        public List<CourierState> putIfUnchanged(List<CourierState> changed, Instant expiresAt) {
            return writeIf(changed, this::followsStored, track -> {
                tracks.put(track.courierId(), track);
                trackExpiry.put(track.courierId(), expiresAt);
            });
        }

        private boolean followsStored(CourierState track) {
            CourierState stored = tracks.get(track.courierId());
            return track.version() == (stored == null ? 0 : stored.version()) + 1;
        }

        @Override
        public List<CourierState> scan(Instant now) {
            return readAll(tracks).stream()
                    .filter(track -> trackExpiry.get(track.courierId()).isAfter(now))
                    .toList();
        }
    }

    private final class Parking implements ParkingStore {
        @Override
        public void putIfNewer(List<Parked> fixes) {
            writeIf(
                    fixes,
                    fix -> !parked.containsKey(key(fix))
                            || fix.sighting().isNewerThan(parked.get(key(fix)).sighting()),
                    fix -> parked.put(key(fix), fix));
        }

        @Override
        public List<Parked> scan() {
            return readAll(parked);
        }

        @Override
        public void deleteIfUnchanged(List<Parked> fixes) {
            each(fixes, fix -> parked.remove(key(fix), fix));
        }

        private static List<String> key(Parked fix) {
            return List.of(fix.sighting().courierId(), fix.sighting().deliveryId());
        }
    }

    private final class Etas implements EtaStore {
        @Override
        public List<Offer> putIfNewer(List<Offer> offers) {
            return writeIf(offers, this::supersedesStored, offer -> put(offer.row()));
        }

        private boolean supersedesStored(Offer offer) {
            EtaRow row = offer.row();
            EtaRow stored = rows.get(row.deliveryId());
            if (stored == null) {
                return true;
            }
            boolean newerFix = stored.sighting() == null || row.sighting().isNewerThan(stored.sighting());
            boolean reassigned = offer.assigned()
                    && row.revision().isAfter(stored.revision())
                    && !row.courierId().equals(stored.courierId());
            return reassigned || (newerFix && !row.revision().isBefore(stored.revision()));
        }

        @Override
        public List<Change> putIfUnchanged(List<Change> changes) {
            return writeIf(
                    changes,
                    change -> basis(change.seen())
                            .equals(basis(rows.get(change.row().deliveryId()))),
                    change -> put(change.row()));
        }

        private static List<Instant> basis(EtaRow row) {
            if (row == null) {
                return List.of();
            }
            return row.sighting() == null
                    ? List.of(row.revision())
                    : List.of(row.revision(), row.sighting().eventTime());
        }

        private void put(EtaRow row) {
            rows.put(row.deliveryId(), row);
            rowWrites.add(row);
        }

        @Override
        public List<EtaRow> scan() {
            return readAll(rows);
        }

        @Override
        public void deleteAll(List<String> deliveryIds) {
            each(deliveryIds, rows::remove);
        }
    }

    private final class Destinations implements DestinationStore {
        @Override
        public Map<String, Delivery> find(Set<String> ids) {
            destinationReads += ids.size();
            return read(cache, ids);
        }

        @Override
        public Snapshot scan() {
            beforeStep.run();
            return new Snapshot(Map.copyOf(cache), refreshedAt, watchedAt);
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
        public void markRefreshed(Instant at) {
            refreshedAt = at;
        }

        @Override
        public void markWatched(Instant at) {
            watchedAt = at;
        }
    }
}
