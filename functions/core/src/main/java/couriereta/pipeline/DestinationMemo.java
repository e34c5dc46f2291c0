package couriereta.pipeline;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.text.Found;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the deliveries that phones name off their routes between an instance's batches, so that most batches read none. */
public final class DestinationMemo {
    private record Entry(Delivery delivery, Instant expiresAt) {}

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private final Duration lifetime;

    public DestinationMemo(Duration lifetime) {
        this.lifetime = lifetime;
    }

    /** Absence is not remembered: a new order is picked up by the first batch after refresh has cached it. */
    Found<Delivery> find(Set<String> ids, DestinationStore store, Instant now) {
        entries.values().removeIf(entry -> !entry.expiresAt().isAfter(now));
        Map<String, Delivery> found = new HashMap<>();
        Set<String> missing = new HashSet<>();
        for (String id : ids) {
            Entry entry = entries.get(id);
            if (entry == null) {
                missing.add(id);
            } else {
                found.put(id, entry.delivery());
            }
        }
        Found<Delivery> read = store.find(missing);
        read.items().forEach((id, delivery) -> entries.put(id, new Entry(delivery, now.plus(lifetime))));
        found.putAll(read.items());
        return new Found<>(found, read.unreadable());
    }

    /** Forgets those of the ids that a fresh read has found changed or gone. */
    void update(Set<String> ids, Map<String, Delivery> current) {
        for (String id : ids) {
            entries.computeIfPresent(id, (same, entry) -> entry.delivery().equals(current.get(id)) ? entry : null);
        }
    }
}
