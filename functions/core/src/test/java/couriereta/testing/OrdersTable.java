package couriereta.testing;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.text.Shard;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An orders database in memory. It has {@code updated_at}. */
public final class OrdersTable implements DeliverySource, DeliverySource.Stamped {
    public int rowsRead;
    public final Set<String> bad = new HashSet<>();

    /** Runs once, when the next listing has been read but not yet returned. */
    public Runnable afterListing = () -> {};

    private final Map<String, Delivery> rows = new LinkedHashMap<>();
    private final Map<String, Instant> updatedAt = new HashMap<>();
    private final Clock clock;

    public OrdersTable(Clock clock) {
        this.clock = clock;
    }

    public void set(List<Delivery> active) {
        active.stream()
                .filter(delivery -> !delivery.equals(rows.get(delivery.id())))
                .forEach(delivery -> updatedAt.put(delivery.id(), clock.instant()));
        rows.clear();
        active.forEach(delivery -> rows.put(delivery.id(), delivery));
    }

    /** As a transaction that began long ago commits it. */
    public void commitLate(Delivery delivery) {
        rows.put(delivery.id(), delivery);
        updatedAt.put(delivery.id(), Instant.EPOCH);
    }

    @Override
    public Listing readAll() {
        return read(Shard.WHOLE);
    }

    @Override
    public Stamped stamped() {
        return this;
    }

    @Override
    public int count() {
        return rows.size();
    }

    @Override
    public Listing changedSince(Instant time) {
        return list(id -> !updatedAt.getOrDefault(id, Instant.EPOCH).isBefore(time));
    }

    /** In other slices than the cache's. */
    @Override
    public Listing read(Shard slice) {
        return list(id -> slice.holds("row " + id));
    }

    @Override
    public Set<String> missing(Set<String> ids) {
        return ids.stream().filter(id -> !rows.containsKey(id)).collect(Collectors.toSet());
    }

    private Listing list(Predicate<String> wanted) {
        List<Delivery> listed = rows.values().stream()
                .filter(delivery -> wanted.test(delivery.id()))
                .toList();
        rowsRead += listed.size();
        Runnable meanwhile = afterListing;
        afterListing = () -> {};
        meanwhile.run();
        return new Listing(
                listed,
                bad.stream().filter(wanted).map(id -> new BadRow(id, "bad")).toList(),
                List.of());
    }
}
