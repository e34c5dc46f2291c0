package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.fix.Reading;
import couriereta.fix.Rejection;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Advances couriers and stores what comes of it: each state on condition that it is unchanged, and then its rows. */
final class CourierWriter {
    /** Each round has a winner, so only this many invocations racing for one courier can use them up. */
    private static final int MOST_ROUNDS = 32;

    private final Advance advance;
    private final Stores stores;
    private final CourierReader reader;
    private final FaultLog faultLog;
    private final Clock clock;
    private final List<EtaRow> written = new ArrayList<>();

    CourierWriter(Advance advance, Stores stores, CourierReader reader, FaultLog faultLog, Clock clock) {
        this.advance = advance;
        this.stores = stores;
        this.reader = reader;
        this.faultLog = faultLog;
        this.clock = clock;
    }

    /** The rows that the store has taken so far. */
    List<EtaRow> written() {
        return written;
    }

    /** To the millisecond, as all times are stored. */
    Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }

    List<Advance.Result> advanceAll(List<Advance.Input> inputs) {
        Instant now = now();
        return inputs.stream().map(input -> advanceOne(input, now)).toList();
    }

    /**
     * Stores these results. A courier whom another invocation has advanced in the meantime is read and advanced again.
     *
     * @param distrust see {@link CourierReader#read}
     * @return the results that stood, in the order of those given
     */
    Collection<Advance.Result> commit(
            List<Advance.Result> results, Map<String, CourierReader.Request> requests, boolean distrust) {
        Collection<Advance.Result> settled = storeStates(results, requests, distrust);
        // A refused row is not what its courier's state took it for: it has gone, or its delivery has changed.
        Map<String, CourierReader.Request> mistaken = new LinkedHashMap<>();
        storeRows(settled)
                .forEach(id -> mistaken.put(id, requireNonNull(requests.get(id)).withoutReadings()));
        if (!mistaken.isEmpty()) {
            storeRows(storeStates(advanceAll(reader.read(mistaken, true, now())), mistaken, true));
        }
        return settled;
    }

    private Collection<Advance.Result> storeStates(
            List<Advance.Result> first, Map<String, CourierReader.Request> requests, boolean distrust) {
        Map<String, Advance.Result> settled = new LinkedHashMap<>();
        List<Advance.Result> results = first;
        for (int round = 1; ; round++) {
            results.forEach(result -> settled.put(result.state().courierId(), result));
            List<CourierState> changed = results.stream()
                    .filter(Advance.Result::worthStoring)
                    .map(Advance.Result::state)
                    .toList();
            Map<String, CourierReader.Request> lost = new LinkedHashMap<>();
            stores.couriers()
                    .putIfUnchanged(
                            changed, now().plus(advance.settings().couriers().stateTtl()))
                    .forEach(state -> lost.put(state.courierId(), requireNonNull(requests.get(state.courierId()))));
            if (lost.isEmpty()) {
                return settled.values();
            }
            if (round == MOST_ROUNDS) {
                throw new IllegalStateException(lost.size() + " couriers' states kept changing under this invocation");
            }
            results = advanceAll(reader.read(lost, distrust, now()));
        }
    }

    /** Returns the couriers who had a row refused. */
    private Set<String> storeRows(Collection<Advance.Result> results) {
        // In a large batch the last write is seconds behind the first, and it is for warnings that people wait.
        List<EtaStore.Write> writes = results.stream()
                .flatMap(result -> result.writes().stream())
                .sorted(Comparator.comparing(write -> !write.row().isAtRisk()))
                .toList();
        Set<EtaStore.Write> refused = new HashSet<>(stores.etas().putIfNewer(writes));
        Set<String> mistaken = new LinkedHashSet<>();
        for (Advance.Result result : results) {
            for (EtaStore.Write write : result.writes()) {
                // Hashing a row is dear, and a refusal rare.
                if (!refused.isEmpty() && refused.contains(write)) {
                    mistaken.add(result.state().courierId());
                } else {
                    written.add(write.row());
                }
            }
        }
        return mistaken;
    }

    /**
     * A bug that one courier's data brings out stops nobody else. Their state and rows stay as they are, and their fixes go to
     * quarantine, from where they can be redriven.
     */
    private Advance.Result advanceOne(Advance.Input input, Instant now) {
        try {
            return advance.apply(input, now);
        } catch (RuntimeException bug) {
            faultLog.failed(input.state().courierId(), bug);
            List<Verdict> verdicts = new ArrayList<>();
            for (Reading reading : input.readings()) {
                verdicts.add(new Verdict.Rejected(
                        reading instanceof Rejection own
                                ? own
                                : Rejection.internalError(reading.receipt(), reading.courierId(), bug)));
            }
            return new Advance.Result(input.state(), false, List.of(), List.of(), verdicts, 0);
        }
    }
}
