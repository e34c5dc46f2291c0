package couriereta.pipeline;

import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Census;
import couriereta.route.DestinationStore.Mark;
import couriereta.route.Route;
import couriereta.settings.Settings;
import couriereta.text.Shard;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What {@link Refresh} can do with {@code updated_at}: read the changed rows, and compare one slice. Use it for one invocation. */
public final class PartialRefresh {
    /** Read again by the next run: a row's {@code updated_at} is from before its commit, and from another clock. */
    private static final Duration OVERLAP = Duration.ofSeconds(10);

    private final DeliverySource.Stamped source;
    private final DestinationStore store;
    private final Settings settings;
    private final Supplier<Instant> clock;
    private final DestinationStore.Notes notes;

    PartialRefresh(DeliverySource.Stamped source, DestinationStore store, Settings settings, Supplier<Instant> clock) {
        this.source = source;
        this.store = store;
        this.settings = settings;
        this.clock = clock;
        notes = store.notes();
    }

    /** As they were before any of this one's work. */
    DestinationStore.Notes notes() {
        return notes;
    }

    int count() {
        return source.count();
    }

    /** Takes in the rows whose {@code updated_at} is recent. It finds no removal. */
    public RefreshReport readChanges() {
        Instant start = clock.get();
        DeliverySource.Listing listing = source.changedSince(
                notes.marks().getOrDefault(Mark.CHANGES_READ, start).minus(OVERLAP));
        CacheUpdate update = CacheUpdate.ofSome(store, listing.deliveries(), start, List.of(), Set.of(), clock.get());
        store.mark(Mark.CHANGES_READ, start);
        return new RefreshReport(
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

    /** Compares the next slice, if a round is under way. Only the minute's run begins one. */
    public Optional<RefreshReport> continueRound() {
        return Optional.ofNullable(notes.census().nextSlice()).map(slice -> compare(slice, OptionalInt.empty()));
    }

    /** The two stores share their keys out differently, so each one's slice is looked up in the other. */
    RefreshReport compare(Shard slice, OptionalInt active) {
        Instant start = clock.get();
        DeliverySource.Listing listing = source.read(slice);
        DestinationStore.Snapshot cache = store.scan(slice);
        Set<String> ids = cache.cached().keys();
        cache.routes().items().values().forEach(route -> route.stops().forEach(stop -> ids.add(stop.id())));
        Set<String> gone = source.missing(ids);
        Set<String> couriers = cache.routes().items().values().stream()
                .filter(route -> route.stops().stream().anyMatch(stop -> gone.contains(stop.id())))
                .map(Route::courierId)
                .collect(Collectors.toSet());

        Set<String> sample = cache.cached().keys();
        sample.retainAll(gone);
        MassRemoval loss = new MassRemoval(store, notes.marks(), settings.massRemovalDoubt());
        Instant doubtedSince = loss.doubtedSince(cache.deliveries().values(), sample, clock.get());
        List<String> removed = doubtedSince == null ? gone.stream().sorted().toList() : List.of();
        CacheUpdate update = CacheUpdate.ofSome(store, listing.deliveries(), start, removed, couriers, clock.get());

        Duration round = settings.scale().roundOf(slice);
        int badRows = countBadRows(listing, round);
        if (!loss.isStillBelieved(round, clock.get())) {
            loss.keep(doubtedSince);
        }
        store.markRefreshed(
                clock.get(), censusAfter(slice, active, cache.deliveries().size()));
        return new RefreshReport(
                listing,
                active.orElse(0),
                badRows,
                update.changed(),
                removed,
                gone.size() - removed.size(),
                update.offRoute(),
                update.unreadableItems(),
                true);
    }

    /** At least 1 for a round after any slice had one, so that the alarm does not flap. */
    private int countBadRows(DeliverySource.Listing listing, Duration round) {
        if (!listing.badRows().isEmpty()) {
            store.mark(Mark.BAD_ROW, clock.get());
            return listing.badRows().size();
        }
        Instant last = notes.marks().getOrDefault(Mark.BAD_ROW, Instant.EPOCH);
        return last.plus(round).isAfter(clock.get()) ? 1 : 0;
    }

    /** Finished deliveries stay cached until their slice's turn, so the cache can be far larger than the table; or smaller, while it fills. */
    private Census censusAfter(Shard slice, OptionalInt active, int cachedInSlice) {
        int deliveries = Math.max(
                active.orElse(notes.isFilled() ? 0 : notes.census().deliveries()), cachedInSlice * slice.count());
        return slice.index() + 1 == slice.count()
                ? Census.of(deliveries)
                : new Census(deliveries, new Shard(slice.index() + 1, slice.count()), !notes.isFilled());
    }
}
