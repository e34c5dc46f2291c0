package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.fix.Ignored;
import couriereta.fix.Reading;
import couriereta.fix.Rejection;
import couriereta.incident.Incident;
import couriereta.incident.Triage;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Advances couriers and stores what comes of it: each state on condition that it is unchanged, and then its rows. */
public final class CourierWriter {
    /** Each round has a winner, so only this many invocations racing for one courier can use them up. */
    private static final int MOST_ROUNDS = 32;

    private final Advance advance;
    private final Stores stores;
    private final CourierReader reader;
    private final FaultLog faultLog;
    private final Clock clock;
    private final List<EtaRow> written = new ArrayList<>();
    private int removed;

    public CourierWriter(Advance advance, Stores stores, CourierReader reader, FaultLog faultLog, Clock clock) {
        this.advance = advance;
        this.stores = stores;
        this.reader = reader;
        this.faultLog = faultLog;
        this.clock = clock;
    }

    /** The rows that the store has taken so far. */
    public List<EtaRow> written() {
        return written;
    }

    /** How many rows of closed stops it has removed. */
    public int removed() {
        return removed;
    }

    /** To the millisecond, as all times are stored. */
    public Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** Returns the results that stood, in the order of the requests. */
    public Collection<Advance.Result> advance(Map<String, CourierReader.Request> requests) {
        Collection<Advance.Result> settled = storeStates(requests);
        storeIncidents(settled);
        // A refused row is not what its courier's state took it for: it has gone, or its delivery has changed.
        Map<String, CourierReader.Request> mistaken = new LinkedHashMap<>();
        storeRows(settled)
                .forEach(id -> mistaken.put(
                        id,
                        CourierReader.Request.withoutFixes(
                                requireNonNull(requests.get(id)).named(), Instant.EPOCH)));
        Collection<Advance.Result> again = storeStates(mistaken);
        storeIncidents(again);
        storeRows(again);
        return settled;
    }

    /** A courier whom another invocation has advanced in the meantime is read and advanced again. */
    private Collection<Advance.Result> storeStates(Map<String, CourierReader.Request> requests) {
        Map<String, Advance.Result> settled = new LinkedHashMap<>();
        Map<String, CourierReader.Request> left = requests;
        for (int round = 0; !left.isEmpty(); round++) {
            if (round == MOST_ROUNDS) {
                throw new IllegalStateException(left.size() + " couriers' states kept changing under this invocation");
            }
            List<Advance.Input> inputs = reader.read(left, now());
            Instant now = now();
            List<CourierState> changed = new ArrayList<>();
            for (Advance.Result result : advance.cores().map(inputs, input -> advanceOne(input, now))) {
                String courierId = result.state().courierId();
                settled.put(courierId, result);
                if (result.worthStoring()
                        || (faultLog.isUnreadable(CourierReader.STATE, courierId)
                                && !result.rows().isEmpty())) {
                    changed.add(result.state());
                }
            }
            left = new LinkedHashMap<>();
            for (CourierState lost : stores.couriers()
                    .putIfUnchanged(
                            changed, now.plus(advance.settings().couriers().stateTtl()))) {
                left.put(lost.courierId(), requireNonNull(requests.get(lost.courierId())));
            }
        }
        return settled.values();
    }

    private void storeIncidents(Collection<Advance.Result> results) {
        List<Incident> open = new ArrayList<>();
        List<String> closed = new ArrayList<>();
        for (Advance.Result result : results) {
            Triage.Result triage = result.incident();
            Optional.ofNullable(triage.due()).ifPresent(open::add);
            Optional.ofNullable(triage.closedId()).ifPresent(closed::add);
        }
        stores.incidents().deleteAll(closed);
        stores.incidents().putIfNewer(open);
    }

    /** Returns the couriers who had a row refused. */
    private Set<String> storeRows(Collection<Advance.Result> results) {
        // In a large batch the last write is seconds behind the first, and it is for warnings that people wait.
        List<EtaStore.Write> writes = new ArrayList<>();
        List<EtaStore.Write> others = new ArrayList<>();
        for (Advance.Result result : results) {
            result.writes().forEach(write -> (write.row().isAtRisk() ? writes : others).add(write));
        }
        writes.addAll(others);
        Set<EtaStore.Write> refused = store(writes);
        Set<String> mistaken = new LinkedHashSet<>();
        for (Advance.Result result : results) {
            for (EtaStore.Write write : result.writes()) {
                if (!refused.isEmpty() && refused.contains(write)) {
                    mistaken.add(result.state().courierId());
                }
            }
        }
        return mistaken;
    }

    /** Writes rows, and removes those that have ended. Returns the writes that were refused. */
    public Set<EtaStore.Write> store(List<EtaStore.Write> writes) {
        Set<EtaStore.Write> refused = new HashSet<>(stores.etas().putIfNewer(writes));
        List<EtaRow> ended = new ArrayList<>();
        for (EtaStore.Write write : writes) {
            // Hashing a row is dear, and a refusal rare.
            if (refused.isEmpty() || !refused.contains(write)) {
                (write.row().stop().ending() == null ? written : ended).add(write.row());
            }
        }
        stores.etas().deleteEnded(ended);
        removed += ended.size();
        return refused;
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
                verdicts.add(
                        reading instanceof Ignored
                                ? new Verdict.Ignored()
                                : new Verdict.Rejected(
                                        reading instanceof Rejection own
                                                ? own
                                                : Rejection.internalError(reading.receipt(), reading.courierId(), bug),
                                        false));
            }
            return new Advance.Result(input.state(), false, List.of(), List.of(), Triage.Result.NONE, verdicts, 0);
        }
    }
}
