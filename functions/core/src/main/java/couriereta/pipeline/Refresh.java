package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.text.Found;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings the destinations cache in line with the orders database, and publishes each courier's route. */
public final class Refresh {
    private static final Duration RENEW_AFTER = DestinationStore.RETENTION.minusDays(1);

    /** Fewer deliveries than this may well finish together. */
    private static final int LEAST_TO_DOUBT = 20;

    /**
     * What one run found and did.
     *
     * @param doubted deliveries that have left the listing, but are kept because so many did at once
     * @param offRoute stops past the limits of their courier's {@link Route}, which have no ETA for now
     */
    public record Report(
            DeliverySource.Listing listing, int written, int removed, int doubted, int offRoute, int unreadableItems) {}

    private final DeliverySource source;
    private final DestinationStore store;
    private final Duration doubtFor;
    private final Clock clock;

    /** A listing that has suddenly lost most deliveries is believed after {@code doubtFor}. */
    public Refresh(DeliverySource source, DestinationStore store, Duration doubtFor, Clock clock) {
        this.source = source;
        this.store = store;
        this.doubtFor = doubtFor;
        this.clock = clock;
    }

    public Report run() {
        DeliverySource.Listing listing = source.readAll();
        DestinationStore.Snapshot cache = store.scan();
        Instant now = Instant.ofEpochMilli(clock.millis());

        Set<String> gone = cache.cached().keys();
        listing.deliveries().forEach(delivery -> gone.remove(delivery.id()));
        // A row that turned bad is still an active delivery: its last good copy stays.
        listing.badRows().forEach(row -> gone.remove(row.id()));
        Instant doubtedSince = doubtedSince(gone, cache, now);
        List<String> removed = doubtedSince == null ? gone.stream().sorted().toList() : List.of();
        List<Delivery> changed = changed(listing, cache, now);

        Map<String, Delivery> active = new HashMap<>(cache.deliveries());
        removed.forEach(active::remove);
        changed.forEach(delivery -> active.put(delivery.id(), delivery));
        Map<String, Route> routes = Route.allOf(active.values());

        // Deliveries before routes: no route may hold a revision that a failed run leaves nowhere else.
        store.putAll(changed);
        store.deleteAll(removed);
        publish(routes, cache.routes(), now);
        if (doubtedSince != null) {
            store.mark(DestinationStore.Mark.DOUBTED, doubtedSince);
        } else if (cache.marks().containsKey(DestinationStore.Mark.DOUBTED)) {
            store.unmark(DestinationStore.Mark.DOUBTED);
        }
        store.mark(DestinationStore.Mark.REFRESHED, now);

        long assigned = active.values().stream()
                .filter(delivery -> delivery.courierId() != null)
                .count();
        return new Report(
                listing,
                changed.size(),
                removed.size(),
                gone.size() - removed.size(),
                (int) assigned
                        - routes.values().stream()
                                .mapToInt(route -> route.stops().size())
                                .sum(),
                cache.cached().unreadable().size() + cache.routes().unreadable().size());
    }

    private static List<Delivery> changed(
            DeliverySource.Listing listing, DestinationStore.Snapshot cache, Instant now) {
        List<Delivery> changed = new ArrayList<>();
        for (Delivery delivery : listing.deliveries()) {
            Delivery old = cache.deliveries().get(delivery.id());
            if (old == null) {
                changed.add(delivery.withRevision(now));
            } else if (!old.equals(delivery.withRevision(old.revision()))
                    || old.revision().plus(RENEW_AFTER).isBefore(now)) {
                changed.add(delivery.withRevision(
                        now.isAfter(old.revision()) ? now : old.revision().plusMillis(1)));
            }
        }
        return changed;
    }

    /** Null for a listing that is believed. A table that is being reloaded must not finish everybody's deliveries. */
    private @Nullable Instant doubtedSince(Set<String> gone, DestinationStore.Snapshot cache, Instant now) {
        Instant since = cache.marks().get(DestinationStore.Mark.DOUBTED);
        // Orders that came in during the doubt do not make the loss look smaller.
        long before = cache.deliveries().values().stream()
                .filter(delivery ->
                        since == null || delivery.revision().isBefore(since) || gone.contains(delivery.id()))
                .count();
        Instant start = requireNonNullElse(since, now);
        // A table that is half reloaded is no better than an empty one.
        boolean massive =
                since == null ? before >= LEAST_TO_DOUBT && 2L * gone.size() > before : 4L * gone.size() > before;
        return massive && start.plus(doubtFor).isAfter(now) ? start : null;
    }

    private void publish(Map<String, Route> routes, Found<Route> published, Instant now) {
        store.putRoutes(
                routes.values().stream()
                        .filter(route -> !route.equals(published.get(route.courierId())))
                        .toList(),
                now);
        store.deleteRoutes(published.keys().stream()
                .filter(courierId -> !routes.containsKey(courierId))
                .toList());
    }
}
