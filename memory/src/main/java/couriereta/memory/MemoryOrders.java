package couriereta.memory;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.Route;
import couriereta.text.Ids;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** An orders database in memory. */
public final class MemoryOrders implements DeliverySource {
    private final Map<String, Row> byId = new HashMap<>();
    private final Map<String, Map<String, Row>> byOwner = new HashMap<>();

    /** Inserts it, or replaces the row that has its id. */
    public void put(Delivery delivery) {
        String standIn = Route.standIn(String.valueOf(Math.floorMod(Ids.key(delivery.id()), STAND_INS)));
        String owner = delivery.courierId() == null ? standIn : Ids.fold(delivery.courierId());
        long hash = Ids.key(delivery.toString()) * 0x9e3779b97f4a7c15L;
        put(new Row(delivery.id(), owner, standIn, hash ^ (hash >>> 32), delivery, null, List.of()));
    }

    public void put(Row row) {
        remove(row.id());
        byId.put(row.id(), row);
        byOwner.computeIfAbsent(row.owner(), owner -> new HashMap<>()).put(row.id(), row);
    }

    public void remove(String id) {
        Row old = byId.remove(id);
        if (old != null) {
            byOwner.computeIfPresent(old.owner(), (owner, rows) -> {
                rows.remove(id);
                return rows.isEmpty() ? null : rows;
            });
        }
    }

    /** Leaves it with these rows alone. */
    public void set(Collection<Delivery> active) {
        byId.clear();
        byOwner.clear();
        active.forEach(this::put);
    }

    @Override
    public Map<String, Digest> digests(Set<String> expected) {
        Map<String, Digest> digests = new HashMap<>();
        byOwner.forEach((owner, rows) -> digests.put(
                owner, new Digest(rows.values().stream().mapToLong(Row::hash).sum(), rows.size(), List.of(owner))));
        return digests;
    }

    @Override
    public List<Row> rowsOf(Collection<Digest> owners) {
        return owners.stream()
                .flatMap(owner -> byOwner.getOrDefault(owner.keys().get(0), Map.of()).values().stream())
                .toList();
    }

    @Override
    public List<Row> find(Set<String> ids) {
        return ids.stream().map(byId::get).filter(Objects::nonNull).toList();
    }
}
