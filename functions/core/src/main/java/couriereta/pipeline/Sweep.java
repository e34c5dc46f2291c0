package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Problem;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Brings the rows of an {@link Excerpt} up to the clock and the cache, and adds up what one invocation did so. */
final class Sweep {
    final FaultLog faultLog = new FaultLog();
    final Set<String> removed = new HashSet<>();

    private final Advance advance;
    private final Stores stores;
    private final CourierWriter writer;
    private final boolean cacheIsFilled;
    private int unattendedWritten;

    /** A cache that has not been filled says nothing about which deliveries are finished. */
    Sweep(Advance advance, Stores stores, Clock clock, boolean cacheIsFilled) {
        this.cacheIsFilled = cacheIsFilled;
        this.advance = advance;
        this.stores = stores;
        writer = new CourierWriter(
                advance,
                stores,
                new CourierReader(stores, new DestinationMemo(Duration.ZERO), faultLog),
                faultLog,
                clock);
    }

    Instant now() {
        return writer.now();
    }

    int written() {
        return writer.written().size() + unattendedWritten;
    }

    /** Returns the rows of all that the excerpt answers for, whether or not they needed a write. */
    List<EtaRow> over(Excerpt excerpt) {
        CourierStore.Snapshot couriers = excerpt.couriers();
        DestinationStore.Snapshot cache = excerpt.cache();
        faultLog.count("state", couriers.states());
        faultLog.count("row", excerpt.rows());
        faultLog.count("destination", cache.cached());
        Instant now = now();

        StoredRows stored = new StoredRows(cache.deliveries().keySet(), excerpt.rows());
        Ownership ownership =
                Ownership.of(cache.deliveries(), couriers, excerpt.rows(), now.minus(advance.positionLifetime()));
        ownership.stops().keySet().removeIf(excerpt.answersForCourier().negate());
        List<EtaRow> rows = advanceCouriers(ownership, couriers, stored);

        Map<String, Problem> problems = problemsByNamed(couriers, now);
        List<EtaStore.Write> writes = new ArrayList<>();
        for (Delivery delivery : ownership.unattended()) {
            if (excerpt.answersForDelivery().test(delivery.id())) {
                Problem problem = delivery.courierId() == null ? problems.get(Ids.fold(delivery.id())) : null;
                EtaRow row = advance.unattended(delivery, problem, stored, now);
                rows.add(row);
                EtaStore.Write write = stored.writeOf(
                        row, RowDigest.of(row), null, advance.settings().rowWrites());
                if (write != null) {
                    writes.add(write);
                }
            }
        }
        unattendedWritten += writes.size() - stores.etas().putIfNewer(writes).size();

        if (cacheIsFilled) {
            Set<String> finished = excerpt.rows().keys();
            finished.removeAll(cache.cached().keys());
            remove(finished);
        }
        return rows;
    }

    void remove(Collection<String> finished) {
        stores.etas().deleteAll(finished.stream().sorted().toList());
        removed.addAll(finished);
    }

    /** Returns the rows of all their stops, as of the excerpt. */
    private List<EtaRow> advanceCouriers(Ownership ownership, CourierStore.Snapshot couriers, StoredRows stored) {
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
}
