package couriereta.refresh;

import static java.util.Objects.requireNonNull;

import couriereta.advance.FaultLog;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.DeliverySource.Row;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds some owners' rows in the orders database against what was published of them. It writes nothing. Use it once. */
final class RouteComparison {
    private static final Duration RENEW_AFTER =
            DestinationStore.RETENTION.minus(Publication.RECHECK_AFTER.multipliedBy(2));

    /** The owners whose routes have been read, with their stops by id: as they are to be, but still with those that are gone. */
    final Map<String, Map<String, Delivery>> stops = new HashMap<>();

    /** Those routes as they are stored, by holder. */
    final Map<String, Route> published = new HashMap<>();

    /** What the database said, by id. */
    final Map<String, Row> rows = new HashMap<>();

    /** Of those rows, by owner. */
    final Map<String, Long> hashes = new HashMap<>();

    /** The deliveries whose cached copy is not what it should be. */
    final List<Delivery> changed = new ArrayList<>();

    /** The ids that the database does not have, each with whether it was still stored. */
    final Map<String, Boolean> gone = new HashMap<>();

    /** Whether a route could not be read, so that its finished stops are not known. */
    boolean metDamage;

    private final DestinationStore store;
    private final RouteIndex index;
    private final DueOwners due;
    private final FaultLog faults;
    private final Instant now;

    RouteComparison(DestinationStore store, RouteIndex index, DueOwners due, FaultLog faults, Instant now) {
        this.store = store;
        this.index = index;
        this.due = due;
        this.faults = faults;
        this.now = now;
    }

    void compare(DeliverySource source, Map<String, Digest> digests) {
        List<Row> listed = source.rowsOf(
                due.owners().stream().map(digests::get).filter(Objects::nonNull).toList());
        readRoutes(due.owners());

        Set<String> listedIds = listed.stream().map(Row::id).collect(Collectors.toSet());
        Set<String> unsure = new HashSet<>(due.loose());
        stops.values()
                .forEach(route -> route.keySet().stream()
                        .filter(id -> !listedIds.contains(id))
                        .forEach(unsure::add));
        listed.stream()
                .filter(row -> isRechecked(row.owner()) || !isPublished(row))
                .forEach(row -> unsure.add(row.id()));
        unsure.removeIf(id -> !Ids.isId(id));
        Found<Delivery> cached = faults.count("destination", store.find(unsure));

        // A stop that has left its route may have finished or changed hands, and one that has changed hands may be on
        // two rows.
        Set<String> asked = new HashSet<>(unsure);
        asked.removeAll(listedIds);
        for (Row row : listed) {
            Delivery old = cached.get(row.id());
            if (old != null && !ownerOf(old, row).equals(row.owner())) {
                asked.add(row.id());
            }
        }
        listed.stream().filter(row -> !asked.contains(row.id())).forEach(this::take);
        source.find(asked).forEach(this::take);
        place(unsure, cached);
    }

    int lost() {
        return Collections.frequency(gone.values(), true);
    }

    private boolean isRechecked(String owner) {
        return !index.entryOf(owner).recheckAt().isAfter(now);
    }

    private boolean isPublished(Row row) {
        Delivery stop = stops.getOrDefault(row.owner(), Map.of()).get(row.id());
        return stop != null
                && row.delivery() != null
                && stop.equals(row.delivery().withRevision(stop.revision()));
    }

    private void take(Row row) {
        hashes.merge(row.owner(), row.hash(), Long::sum);
        // A bad row is counted with an owner whose counts this run renews.
        rows.merge(row.id(), row, (one, other) -> due.owners().contains(one.owner()) ? one.and(other) : other.and(one));
    }

    /** Puts each of these deliveries on its owner's route and takes it off any other, or finds it gone. */
    private void place(Set<String> ids, Found<Delivery> cached) {
        Map<String, Delivery> newest = new HashMap<>(cached.items());
        stops.values()
                .forEach(route -> route.values()
                        .forEach(stop -> newest.merge(
                                stop.id(), stop, BinaryOperator.maxBy(Comparator.comparing(Delivery::revision)))));
        Map<String, String> owners = new HashMap<>();
        Set<String> affected = new HashSet<>();
        for (String id : ids) {
            Row row = rows.get(id);
            Delivery old = newest.get(id);
            if (row == null) {
                gone.put(id, old != null);
                continue;
            }
            if (old != null) {
                // It stays there, as its last good copy, if its row has turned bad.
                affected.add(ownerOf(old, row));
                owners.put(id, ownerOf(old, row));
            }
            if (row.delivery() != null) {
                newest.put(id, revised(row.delivery(), old));
                affected.add(row.owner());
                owners.put(id, row.owner());
            }
        }
        readRoutes(affected);
        stops.values().forEach(route -> route.keySet().removeIf(owners::containsKey));
        owners.forEach((id, owner) -> {
            Delivery stop = requireNonNull(newest.get(id));
            requireNonNull(stops.get(owner)).put(id, stop);
            if (!stop.equals(cached.get(id))) {
                changed.add(stop);
            }
        });
    }

    private static String ownerOf(Delivery old, Row row) {
        return old.courierId() == null ? row.standIn() : Ids.fold(old.courierId());
    }

    private Delivery revised(Delivery listed, @Nullable Delivery old) {
        if (old == null) {
            return listed.withRevision(now);
        }
        boolean same = old.equals(listed.withRevision(old.revision()))
                && !old.revision().plus(RENEW_AFTER).isBefore(now);
        return same
                ? old
                : listed.withRevision(
                        Collections.max(List.of(now, old.revision().plusMillis(1))));
    }

    private void readRoutes(Set<String> owners) {
        List<String> unread =
                owners.stream().filter(owner -> !stops.containsKey(owner)).toList();
        Found<Route> found = faults.count(
                "route",
                store.findRoutes(unread.stream()
                        .flatMap(owner -> index.holdersOf(owner).stream())
                        .collect(Collectors.toSet())));
        published.putAll(found.items());
        metDamage |= !found.unreadable().isEmpty();
        for (String owner : unread) {
            Map<String, Delivery> own = new HashMap<>();
            index.holdersOf(owner).stream()
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .forEach(route -> route.stops().forEach(stop -> own.put(stop.id(), stop)));
            stops.put(owner, own);
        }
    }
}
