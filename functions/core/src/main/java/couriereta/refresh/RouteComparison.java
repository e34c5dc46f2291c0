package couriereta.refresh;

import static java.util.Objects.requireNonNull;

import couriereta.advance.FaultLog;
import couriereta.advance.Stores;
import couriereta.estimate.EtaStore;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DeliverySource.Digest;
import couriereta.route.DeliverySource.Row;
import couriereta.route.DestinationStore;
import couriereta.route.Lifetime;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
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

    private static final Duration AMENDED_WITHIN = Duration.ofMinutes(5);

    /** The owners whose routes have been read, with their stops by id: open and closed, as they are to be. */
    final Map<String, Map<String, Delivery>> stops = new HashMap<>();

    /** Those routes as they are stored, by holder. */
    final Map<String, Route> published = new HashMap<>();

    /** What the database said, by id. */
    final Map<String, Row> rows = new HashMap<>();

    /** Of those rows, by owner. */
    final Map<String, Long> hashes = new HashMap<>();

    /** The deliveries whose cached copy is not what it should be. */
    final Map<String, Delivery> changed = new HashMap<>();

    /** The open deliveries that the database does not have. They stay open until {@link #endGone}. */
    final Map<String, Delivery> gone = new HashMap<>();

    /** Loose ids of which nothing is cached. Only a row can be left of them. */
    final Set<String> strays = new HashSet<>();

    /** Loose ids of unassigned stops whose last row watch may yet write. If it died then, nobody else would remove it. */
    final Set<String> stillEnding = new HashSet<>();

    /** How many stops have closed in this run. */
    int closed;

    /** Whether a route could not be read, so that its finished stops are not known. */
    boolean metDamage;

    /** The stand-in on whose route each unassigned stop was found. */
    private final Map<String, String> standIns = new HashMap<>();

    private final DestinationStore store;
    private final EtaStore etas;
    private final RouteIndex index;
    private final DueOwners due;
    private final FaultLog faults;
    private final Instant newSince;
    private final Instant now;

    /** {@code newSince} is since when a delivery that is new may have been there. */
    RouteComparison(Stores stores, RouteIndex index, DueOwners due, FaultLog faults, Instant newSince, Instant now) {
        this.newSince = newSince;
        store = stores.destinations();
        etas = stores.etas();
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
                .forEach(route -> route.values().stream()
                        .filter(Delivery::isOpen)
                        .map(Delivery::id)
                        .filter(id -> !listedIds.contains(id))
                        .forEach(unsure::add));
        listed.stream()
                .filter(row -> isRechecked(row.owner()) || !isPublished(row))
                .forEach(row -> unsure.add(row.id()));
        unsure.removeIf(id -> !Ids.isId(id));
        Found<Delivery> cached = faults.count("destination", store.find(unsure));

        List<Delivery> unassigned = cached.items().values().stream()
                .filter(stop -> stop.courierId() == null && due.loose().contains(stop.id()))
                .toList();
        unassigned.stream()
                .filter(stop -> stop.isEnding(now.minus(Publication.SECOND_LOOK_AFTER)))
                .forEach(stop -> stillEnding.add(stop.id()));
        unsure.removeAll(settledWithoutRow(unassigned, listedIds));

        // A stop that has left its route may have finished or changed hands, and one that has changed hands may be on
        // two rows.
        Set<String> asked = new HashSet<>(unsure);
        asked.removeAll(listedIds);
        asked.removeIf(id -> isSettled(id, cached.get(id)));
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

    /** Closes the deliveries that are gone, as of when each was first missed. */
    void endGone() {
        Map<String, Delivery> ended = new HashMap<>();
        gone.forEach((id, stop) -> ended.put(
                id,
                revised(
                        stop.closed(Closing.stated(Closing.Kind.REMOVED, null)
                                .found(index.missed().getOrDefault(id, now), now)),
                        stop)));
        Map<String, String> owners = ended.values().stream().collect(Collectors.toMap(Delivery::id, this::holderOf));
        readRoutes(Set.copyOf(owners.values()));
        takeOffOtherRoutes(owners);
        ended.forEach((id, stop) -> requireNonNull(stops.get(owners.get(id))).put(id, stop));
        changed.putAll(ended);
        closed += ended.size();
        gone.clear();
    }

    /** Whose route has this delivery, or should have although the database no longer says so. */
    private String holderOf(Delivery stop) {
        return stop.courierId() != null
                ? Ids.fold(stop.courierId())
                : standIns.getOrDefault(stop.id(), Route.standIn("left over"));
    }

    /** Which stand-in has a closed stop is not known, so only one whose row is left is put on a route again. */
    private Set<String> settledWithoutRow(List<Delivery> unassigned, Set<String> listedIds) {
        Set<String> ids = unassigned.stream()
                .filter(stop -> isSettled(stop.id(), stop) && !listedIds.contains(stop.id()))
                .map(Delivery::id)
                .collect(Collectors.toCollection(HashSet::new));
        ids.removeAll(etas.find(ids).keys());
        return ids;
    }

    /** A second look at a closed stop is for its row. A change to its order would show in a digest, and a search reads the whole view. */
    private boolean isSettled(String id, @Nullable Delivery cached) {
        return cached != null
                && !cached.isOpen()
                && index.loose().getOrDefault(id, RouteIndex.AT_ONCE).isAfter(RouteIndex.AT_ONCE);
    }

    private boolean isRechecked(String owner) {
        return !index.entryOf(owner).recheckAt().isAfter(now);
    }

    private boolean isPublished(Row row) {
        Delivery stop = stops.getOrDefault(row.owner(), Map.of()).get(row.id());
        return stop != null
                && !stop.isHandedOver()
                && row.delivery() != null
                && (row.isClosed()
                        ? stop.equals(closedBy(row.delivery(), stop))
                        : stop.asListed().equals(row.delivery()));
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
                .forEach(route -> route.values().stream()
                        .filter(stop -> !stop.isHandedOver())
                        .forEach(stop -> newest.merge(
                                stop.id(), stop, BinaryOperator.maxBy(Comparator.comparing(Delivery::revision)))));
        Map<String, Delivery> placed = new HashMap<>();
        Map<String, String> owners = new HashMap<>();
        Set<String> affected = new HashSet<>();
        for (String id : ids) {
            Row row = rows.get(id);
            Delivery old = newest.get(id);
            if (row != null && row.delivery() != null && !row.isClosed()) {
                placed.put(
                        id,
                        revised(
                                row.delivery()
                                        .with(Lifetime.of(row.delivery(), old, isMovedBack(row, old), newSince, now)),
                                old));
                owners.put(id, row.owner());
                affected.add(old == null ? row.owner() : ownerOf(old, row));
            } else if (old == null) {
                // An order that closed before it was ever seen open has no story to tell.
                if (due.loose().contains(id)) {
                    strays.add(id);
                }
            } else if (row == null && old.isOpen()) {
                gone.put(id, old);
            } else {
                // It stays with its owner: closed, or as its last good copy if its row has turned bad.
                Delivery stop =
                        row != null && row.delivery() != null ? revised(closedBy(row.delivery(), old), old) : old;
                closed += old.isOpen() && !stop.isOpen() ? 1 : 0;
                placed.put(id, stop);
                owners.put(id, row == null ? holderOf(old) : ownerOf(old, row));
            }
        }
        affected.addAll(owners.values());
        readRoutes(affected);
        takeOffOtherRoutes(owners);
        placed.forEach((id, stop) -> {
            requireNonNull(stops.get(owners.get(id))).put(id, stop);
            if (!stop.equals(cached.get(id))) {
                changed.put(id, stop);
            }
        });
    }

    /** {@code owners} are by id. A run that died may have left a delivery on its former route. */
    private void takeOffOtherRoutes(Map<String, String> owners) {
        stops.forEach((owner, route) -> {
            route.replaceAll((id, stop) -> owners.getOrDefault(id, owner).equals(owner) ? stop : handedOver(stop));
            route.values().removeIf(stop -> stop.isHandedOver() && Route.isStandIn(owner));
        });
    }

    private Delivery handedOver(Delivery stop) {
        Closing closing = stop.closing();
        Instant since = closing == null ? now : closing.publishedAt();
        return stop.closed(Closing.stated(Closing.Kind.HANDED_OVER, null).found(since, since));
    }

    /** A published delivery with the closing that the database states. */
    private Delivery closedBy(Delivery listed, Delivery old) {
        Closing stated = requireNonNull(listed.closing());
        Closing known = old.closing();
        if (known == null) {
            return old.withPromise(listed.promise())
                    .with(old.lifetime().promising(old.promise(), listed.promise()))
                    .closed(stated.found(now, now));
        }
        // Later on, only another outcome is worth ending it again: the courier's state may have forgotten the arrival.
        boolean amends = known.publishedAt().plus(AMENDED_WITHIN).isAfter(now)
                || (stated.kind() != known.kind()
                        && !(stated.kind().mayBeMade() && known.kind().mayBeMade()));
        return amends ? old.closed(stated.found(known.missedAt(), known.publishedAt())) : old;
    }

    /** Whether the stop was given a later place, behind one that it was ahead of. A route that is merely numbered anew moves none. */
    private boolean isMovedBack(Row row, @Nullable Delivery old) {
        Integer was = old == null ? null : old.stopSequence();
        Integer is = requireNonNull(row.delivery()).stopSequence();
        if (was == null || is == null || is <= was) {
            return false;
        }
        return stops.getOrDefault(row.owner(), Map.of()).values().stream().anyMatch(other -> {
            Row listed = rows.get(other.id());
            Integer place = listed == null || listed.delivery() == null || listed.isClosed()
                    ? null
                    : listed.delivery().stopSequence();
            return other.isOpen()
                    && other.stopSequence() != null
                    && other.stopSequence() > was
                    && place != null
                    && place < is;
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
                && !(old.isOpen() && old.revision().plus(RENEW_AFTER).isBefore(now));
        return same ? old : listed.withRevision(revisionAfter(old));
    }

    Instant revisionAfter(Delivery old) {
        return Collections.max(List.of(now, old.revision().plusMillis(1)));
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
                    .forEach(route -> route.openAndClosed().forEach(stop -> own.put(stop.id(), stop)));
            if (Route.isStandIn(owner)) {
                own.keySet().forEach(id -> standIns.put(id, owner));
            }
            stops.put(owner, own);
        }
    }
}
