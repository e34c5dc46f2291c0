package couriereta.pipeline;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps destinations in memory between an ingest instance's batches, so that most batches read none. */
public final class DestinationMemo {
    private record Entry(Delivery delivery, Instant expiresAt) {}

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();
    private final Duration lifetime;

    public DestinationMemo(Duration lifetime) {
        this.lifetime = lifetime;
    }

    /** Absence is not remembered: a new order is picked up by the first batch after refresh has cached it. */
    public Map<String, Delivery> find(Set<String> ids, DestinationStore store, Instant now) {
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
        store.find(missing).forEach((id, delivery) -> {
            entries.put(id, new Entry(delivery, now.plus(lifetime)));
            found.put(id, delivery);
        });
        return found;
    }

    public void forget(String id) {
        entries.remove(id);
    }
}
