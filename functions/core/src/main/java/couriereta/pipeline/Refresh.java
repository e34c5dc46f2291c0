package couriereta.pipeline;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings the destinations cache in line with the orders database. */
public final class Refresh {
    private static final Duration RENEW_AFTER = DestinationStore.RETENTION.minusDays(1);

    public record Report(int active, int written, int removed, List<DeliverySource.BadRow> badRows) {}

    private final DeliverySource source;
    private final DestinationStore store;
    private final Clock clock;

    public Refresh(DeliverySource source, DestinationStore store, Clock clock) {
        this.source = source;
        this.store = store;
        this.clock = clock;
    }

    public Report run() {
        DeliverySource.Listing listing = source.readAll();
        Map<String, Delivery> cached = store.scan().deliveries();
        Instant now = Instant.ofEpochMilli(clock.millis());

        Set<String> gone = new HashSet<>(cached.keySet());
        List<Delivery> changed = new ArrayList<>();
        for (Delivery delivery : listing.deliveries()) {
            gone.remove(delivery.id());
            Delivery old = cached.get(delivery.id());
            if (old == null) {
                changed.add(delivery.withRevision(now));
            } else if (!old.equals(delivery.withRevision(old.revision()))
                    || old.revision().plus(RENEW_AFTER).isBefore(now)) {
                changed.add(delivery.withRevision(
                        now.isAfter(old.revision()) ? now : old.revision().plusMillis(1)));
            }
        }
        // A row that turned bad is still an active delivery: its last good copy stays.
        listing.badRows().forEach(row -> gone.remove(row.id()));

        store.putAll(changed);
        store.deleteAll(List.copyOf(gone));
        store.markRefreshed(now);
        return new Report(listing.deliveries().size(), changed.size(), gone.size(), listing.badRows());
    }
}
