package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.route.Route;
import couriereta.settings.Settings;
import couriereta.text.Shard;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Brings the destinations cache in line with the orders database, and publishes each courier's route. Only one run may be under way at a
 * time.
 */
public final class Refresh {
    /** Read again by the next run: a row's {@code updated_at} is from before its commit, and from another clock. */
    private static final Duration OVERLAP = Duration.ofSeconds(10);

    /**
     * What one run found and did.
     *
     * @param listing the rows that were compared with the cache
     * @param active all deliveries in the orders database; 0 between two runs, when they are not counted
     * @param badRows of the listing, but at least 1 while another slice may have one
     * @param doubted deliveries that have left the listing, but are kept because so many did at once
     * @param offRoute stops past the limits of their courier's {@link Route}, which have no ETA for now
     * @param readsChanges whether it is worth calling {@link #readChanges} until the next run
     */
    public record Report(
            DeliverySource.Listing listing,
            int active,
            int badRows,
            List<Delivery> changed,
            List<String> removedIds,
            int doubted,
            int offRoute,
            int unreadableItems,
            boolean readsChanges) {
        static final Report NO_CHANGES_READ = new Report(
                new DeliverySource.Listing(List.of(), List.of(), List.of()),
                0,
                0,
                List.of(),
                List.of(),
                0,
                0,
                0,
                false);

        public int written() {
            return changed.size();
        }

        public int removed() {
            return removedIds.size();
        }
    }

    private final DeliverySource source;
    private final DestinationStore store;
    private final Settings settings;
    private final Clock clock;

    public Refresh(DeliverySource source, DestinationStore store, Settings settings, Clock clock) {
        this.source = source;
        this.store = store;
        this.settings = settings;
        this.clock = clock;
    }

    /**
     * The minute's run. It compares every delivery, or in a large fleet with {@code updated_at} the next slice of them.
     *
     * @param onChanges is given the changes that are read before a slice, so that they need not wait for it
     */
    public Report run(Consumer<Report> onChanges) {
        DeliverySource.Stamped stamped = stamped();
        if (stamped == null) {
            return compareAll(/* readsChanges= */ false);
        }
        DestinationStore.Notes notes = store.notes();
        int active = stamped.count();
        if (active == 0 && !notes.marks().containsKey(Mark.CHANGES_READ)) {
            // Nothing says yet whether anybody fills the column.
            return compareAll(/* readsChanges= */ false);
        }
        // A table that has just been emptied is small, but its cache is not.
        Shard slice = requireNonNullElse(
                notes.census().nextSlice(),
                settings.scale()
                        .slicesOf(Math.max(active, notes.census().deliveries()))
                        .get(0));
        if (slice.count() == 1) {
            return compareAll(/* readsChanges= */ true);
        }
        onChanges.accept(readChanges(stamped, notes));
        return compareSlice(stamped, slice, active, notes);
    }

    /**
     * Between two runs: takes in the rows whose {@code updated_at} is recent, and then the next slice if a round is under way.
     *
     * @param onChanges is given the changes, among which is no removal
     * @param hasTime is asked then whether there is time for a slice
     * @return what the slice came to, if there was one
     */
    public Optional<Report> readChanges(Consumer<Report> onChanges, BooleanSupplier hasTime) {
        DeliverySource.Stamped stamped = stamped();
        if (stamped == null) {
            onChanges.accept(Report.NO_CHANGES_READ);
            return Optional.empty();
        }
        DestinationStore.Notes notes = store.notes();
        onChanges.accept(readChanges(stamped, notes));
        Shard slice = notes.census().nextSlice();
        return slice == null || !hasTime.getAsBoolean()
                ? Optional.empty()
                : Optional.of(compareSlice(stamped, slice, 0, notes));
    }

    private Report readChanges(DeliverySource.Stamped stamped, DestinationStore.Notes notes) {
        Instant start = now();
        DeliverySource.Listing listing = stamped.changedSince(
                notes.marks().getOrDefault(Mark.CHANGES_READ, start).minus(OVERLAP));
        CacheUpdate update = CacheUpdate.ofSome(store, listing.deliveries(), List.of(), Set.of(), now());
        store.mark(Mark.CHANGES_READ, start);
        return new Report(
                listing,
                0,
                listing.badRows().size(),
                update.changed(),
                List.of(),
                0,
                update.offRoute(),
                update.unreadableItems(),
                true);
    }

    private Report compareAll(boolean readsChanges) {
        Instant start = now();
        DeliverySource.Listing listing = source.readAll();
        DestinationStore.Snapshot cache = store.scan();
        Instant now = now();
        Set<String> gone = cache.cached().keys();
        listing.deliveries().forEach(delivery -> gone.remove(delivery.id()));
        // A row that turned bad is still an active delivery: its last good copy stays.
        listing.badRows().forEach(row -> gone.remove(row.id()));
        if (readsChanges) {
            // A late reading of changes may have cached an order that is newer than the listing.
            cache.deliveries().values().stream()
                    .filter(cached -> cached.revision().isAfter(start))
                    .forEach(cached -> gone.remove(cached.id()));
        }

        Instant doubtedSince = doubtedSince(cache, gone, cache.marks());
        List<String> removed = doubtedSince == null ? gone.stream().sorted().toList() : List.of();
        CacheUpdate update = CacheUpdate.ofAll(store, cache, listing.deliveries(), removed, now);
        int doubted = gone.size() - removed.size();
        int active = listing.deliveries().size();
        finish(doubtedSince, cache.marks(), now, DestinationStore.Census.of(active + doubted));
        if (readsChanges) {
            store.mark(Mark.CHANGES_READ, start);
        }
        return new Report(
                listing,
                active,
                listing.badRows().size(),
                update.changed(),
                removed,
                doubted,
                update.offRoute(),
                update.unreadableItems(),
                readsChanges);
    }

    /** The two stores share their keys out differently, so each one's slice is looked up in the other. */
    private Report compareSlice(DeliverySource.Stamped stamped, Shard slice, int active, DestinationStore.Notes notes) {
        DeliverySource.Listing listing = stamped.read(slice);
        DestinationStore.Snapshot cache = store.scan(slice);
        Set<String> ids = cache.cached().keys();
        cache.routes().items().values().forEach(route -> route.stops().forEach(stop -> ids.add(stop.id())));
        Set<String> gone = stamped.missing(ids);
        Set<String> couriers = cache.routes().items().values().stream()
                .filter(route -> route.stops().stream().anyMatch(stop -> gone.contains(stop.id())))
                .map(Route::courierId)
                .collect(Collectors.toSet());

        Set<String> sample = cache.cached().keys();
        sample.retainAll(gone);
        Instant doubtedSince = doubtedSince(cache, sample, notes.marks());
        List<String> removed = doubtedSince == null ? gone.stream().sorted().toList() : List.of();
        CacheUpdate update = CacheUpdate.ofSome(store, listing.deliveries(), removed, couriers, now());
        Instant since = notes.marks().get(Mark.DOUBTED);
        Duration round = settings.scale().roundOf(slice);
        boolean believed = MassRemoval.isStillBelieved(since, settings.massRemovalDoubt(), round, now());
        if (!listing.badRows().isEmpty()) {
            store.mark(Mark.BAD_ROW, now());
        }
        boolean badLately = notes.marks()
                .getOrDefault(Mark.BAD_ROW, Instant.EPOCH)
                .plus(round)
                .isAfter(now());
        // Finished deliveries stay cached until their slice's turn, so the cache can be far larger than the table.
        int cached = Math.max(
                active == 0 && !notes.isFilled() ? notes.census().deliveries() : active,
                cache.deliveries().size() * slice.count());
        finish(
                believed ? since : doubtedSince,
                notes.marks(),
                now(),
                slice.index() + 1 == slice.count()
                        ? DestinationStore.Census.of(cached)
                        : new DestinationStore.Census(
                                cached, new Shard(slice.index() + 1, slice.count()), !notes.isFilled()));
        return new Report(
                listing,
                active,
                Math.max(listing.badRows().size(), badLately ? 1 : 0),
                update.changed(),
                removed,
                gone.size() - removed.size(),
                update.offRoute(),
                update.unreadableItems(),
                true);
    }

    private @Nullable Instant doubtedSince(
            DestinationStore.Snapshot cache, Set<String> gone, Map<Mark, Instant> marks) {
        return MassRemoval.doubtedSince(
                cache.deliveries().values(), gone, marks.get(Mark.DOUBTED), settings.massRemovalDoubt(), now());
    }

    private void finish(
            @Nullable Instant doubtedSince, Map<Mark, Instant> marks, Instant now, DestinationStore.Census census) {
        if (doubtedSince != null) {
            store.mark(Mark.DOUBTED, doubtedSince);
        } else if (marks.containsKey(Mark.DOUBTED)) {
            store.unmark(Mark.DOUBTED);
        }
        store.markRefreshed(now, census);
    }

    private DeliverySource.@Nullable Stamped stamped() {
        return settings.scale().changesEvery().isZero() ? null : source.stamped();
    }

    private Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }
}
