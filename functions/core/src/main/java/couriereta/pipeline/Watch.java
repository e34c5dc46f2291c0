package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Problem;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Advances every courier by the clock, repairs what a crash left, removes finished deliveries and counts the fleet. */
public final class Watch {
    private final Advance advance;
    private final Stores stores;
    private final Clock clock;

    public Watch(Settings settings, Scorer scorer, Stores stores, Clock clock) {
        advance = new Advance(settings, scorer);
        this.stores = stores;
        this.clock = clock;
    }

    public WatchReport run() {
        Trouble trouble = new Trouble();
        CourierReader reader = new CourierReader(stores, new DestinationMemo(Duration.ZERO), trouble);
        CourierWriter writer = new CourierWriter(advance, stores, reader, trouble, clock);

        // The order matters: the states are then no newer than the rows, nor the rows newer than the cache.
        CourierStore.Snapshot couriers = stores.couriers().scan(writer.now());
        trouble.count("state", couriers.states());
        Found<EtaRow> found = trouble.count("row", stores.etas().scan());
        DestinationStore.Snapshot cache = stores.destinations().scan();
        trouble.count("destination", cache.cached());
        Instant now = writer.now();
        StoredRows stored = new StoredRows(cache.deliveries().keySet(), found);
        Ownership ownership = Ownership.of(cache.deliveries(), couriers, found, now.minus(advance.positionLifetime()));

        // A cache that has never been filled says nothing about which deliveries are finished.
        Instant refreshedAt = cache.refreshedAt();
        Set<String> finished = refreshedAt == null ? new HashSet<>() : found.keys();
        finished.removeAll(cache.cached().keys());

        List<EtaRow> rows = advanceCouriers(ownership, couriers, stored, writer);
        int unattendedWritten =
                writeUnattended(ownership.unattended(), problemsByNamed(couriers, now), stored, rows, now);
        stores.etas().deleteAll(finished.stream().sorted().toList());
        stores.destinations().mark(DestinationStore.Mark.WATCHED, now);
        return WatchReport.of(
                rows,
                writer.written().size() + unattendedWritten,
                finished.size(),
                trouble,
                refreshedAt == null ? null : Duration.between(refreshedAt, now));
    }

    /** Returns the rows of all their stops, as of the scans. */
    private static List<EtaRow> advanceCouriers(
            Ownership ownership, CourierStore.Snapshot couriers, StoredRows stored, CourierWriter writer) {
        Map<String, List<Sighting>> parked =
                couriers.parked().stream().collect(Collectors.groupingBy(fix -> Ids.fold(fix.courierId())));
        List<Advance.Input> inputs = new ArrayList<>();
        Map<String, CourierReader.Request> requests = new HashMap<>();
        ownership.stops().forEach((courierId, stops) -> {
            CourierState state = requireNonNullElse(couriers.states().get(courierId), CourierState.blank(courierId, 0));
            List<Sighting> own = parked.getOrDefault(courierId, List.of());
            inputs.add(new Advance.Input(state, stops, stored, List.of(), own));
            Set<String> ids = stops.stream().map(Delivery::id).collect(Collectors.toSet());
            requests.put(courierId, new CourierReader.Request(List.of(), ids, own));
        });
        List<Advance.Result> results = writer.advanceAll(inputs).stream()
                .map(result ->
                        couriers.states().unreadable().contains(result.state().courierId())
                                ? result.toBeStored()
                                : result)
                .toList();
        writer.commit(results, requests, /* distrust= */ true);
        List<EtaRow> rows = new ArrayList<>();
        results.forEach(result -> rows.addAll(result.rows()));
        return rows;
    }

    /** Of the phones whose fixes are all rejected, by the folded id of the delivery that they name. */
    private Map<String, Problem> problemsByNamed(CourierStore.Snapshot couriers, Instant now) {
        Map<String, Problem> problems = new HashMap<>();
        for (CourierState state : couriers.states().items().values()) {
            String named = state.phone().lastNamed();
            Problem problem = state.problem(now, advance.settings().couriers());
            if (named != null && problem != null) {
                problems.merge(Ids.fold(named), problem, BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return problems;
    }

    /** Adds their rows to {@code rows}, and returns how many were written. */
    private int writeUnattended(
            List<Delivery> deliveries,
            Map<String, Problem> problems,
            StoredRows stored,
            List<EtaRow> rows,
            Instant now) {
        List<EtaStore.Write> writes = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            Problem problem = delivery.courierId() == null ? problems.get(Ids.fold(delivery.id())) : null;
            EtaRow row = advance.unattended(delivery, problem, stored, now);
            rows.add(row);
            EtaStore.Write write = stored.writeOf(
                    row, RowDigest.of(row), null, advance.settings().rowWrites());
            if (write != null) {
                writes.add(write);
            }
        }
        return writes.size() - stores.etas().putIfNewer(writes).size();
    }
}
