package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.settings.Settings;
import couriereta.text.Shard;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** Brings the destinations cache in line with the orders database, and publishes each courier's route. */
public final class Refresh {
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
     * The minute's run, of which only one may be under way. It compares every delivery, or in a large fleet with {@code updated_at}
     * the next slice of them.
     *
     * @param onChanges is given the changes that are read before a slice, so that they need not wait for it
     */
    public RefreshReport run(Consumer<RefreshReport> onChanges) {
        PartialRefresh parts = inParts().orElse(null);
        if (parts == null) {
            return compareAll(/* readsChanges= */ false);
        }
        DestinationStore.Notes notes = parts.notes();
        int active = parts.count();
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
        onChanges.accept(parts.readChanges());
        return parts.compare(slice, OptionalInt.of(active));
    }

    /** For the time between two runs. Empty without an {@code updated_at}, or if the settings say not to use it. */
    public Optional<PartialRefresh> inParts() {
        return Optional.ofNullable(settings.scale().changesEvery().isZero() ? null : source.stamped())
                .map(stamped -> new PartialRefresh(stamped, store, settings, this::now));
    }

    private RefreshReport compareAll(boolean readsChanges) {
        Instant start = now();
        DeliverySource.Listing listing = source.readAll();
        DestinationStore.Snapshot cache = store.scan();
        Instant now = now();
        // Only a reading of changes can get in between.
        Set<String> newer = readsChanges ? CacheUpdate.cachedAfter(start, cache.cached()) : Set.of();
        Set<String> gone = cache.cached().keys();
        gone.removeAll(newer);
        listing.deliveries().forEach(delivery -> gone.remove(delivery.id()));
        // A row that turned bad is still an active delivery: its last good copy stays.
        listing.badRows().forEach(row -> gone.remove(row.id()));

        MassRemoval loss = new MassRemoval(store, cache.marks(), settings.massRemovalDoubt());
        Instant doubtedSince = loss.doubtedSince(cache.deliveries().values(), gone, now);
        List<String> removed = doubtedSince == null ? gone.stream().sorted().toList() : List.of();
        CacheUpdate update = CacheUpdate.ofAll(store, cache, listing.deliveries(), newer, removed, now);
        int doubted = gone.size() - removed.size();
        int active = listing.deliveries().size();
        loss.keep(doubtedSince);
        store.markRefreshed(now, DestinationStore.Census.of(active + doubted));
        if (readsChanges) {
            store.mark(Mark.CHANGES_READ, start);
        }
        return new RefreshReport(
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

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
