package couriereta.courier;

import couriereta.courier.RedeliveryLog.Cursor;
import couriereta.courier.RedeliveryLog.Mark;
import couriereta.courier.RedeliveryLog.Refusal;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link RedeliveryLog} while a batch is applied. */
final class RedeliveryLogDraft {
    private static final int MOST_CURSORS = 64;
    private static final int MOST_MARKS = 64;
    private static final int MOST_DUPLICATES = 5_000;

    /** As many as the largest batch has records. */
    static final int MOST_REFUSALS = 10_000;

    /** Kept from a partition's finished batches, in case a lost commit brings one back. */
    private static final int FINISHED_REFUSALS_KEPT = 12;

    private final List<Cursor> cursors;
    private final Map<RecordPosition, Reason> refusals = new LinkedHashMap<>();
    private final Set<RecordPosition> duplicates = new LinkedHashSet<>();
    private final List<Mark> marks = new ArrayList<>();

    RedeliveryLogDraft(RedeliveryLog stored, List<? extends Reading> batch) {
        cursors = new ArrayList<>(stored.cursors());
        marks.addAll(stored.marks());
        // A partition is delivered in order: all before this batch's first record there is finished.
        Map<Integer, RecordPosition> firsts = new HashMap<>();
        batch.forEach(reading -> firsts.putIfAbsent(
                reading.receipt().position().partition(), reading.receipt().position()));
        Predicate<RecordPosition> finished =
                position -> firsts.getOrDefault(position.partition(), position).isAfter(position);

        long surplus = stored.refusals().stream()
                        .map(Refusal::position)
                        .filter(finished)
                        .count()
                - FINISHED_REFUSALS_KEPT;
        for (Refusal refusal : stored.refusals()) {
            if (surplus > 0 && finished.test(refusal.position())) {
                surplus--;
            } else {
                refusals.put(refusal.position(), refusal.reason());
            }
        }
        stored.duplicates().stream().filter(finished.negate()).forEach(duplicates::add);
        for (RecordPosition first : firsts.values()) {
            Mark inForce = markAt(first);
            if (inForce != null) {
                marks.set(marks.indexOf(inForce), new Mark(first, inForce.stopId(), inForce.clock()));
            }
        }
        marks.removeIf(mark -> finished.test(mark.from()));
    }

    /** Moves the partition's cursor to this record. Returns false if the record has been applied before. */
    boolean advanceTo(Receipt receipt) {
        RecordPosition position = receipt.position();
        Instant latest = receipt.recordTime();
        for (int at = 0; at < cursors.size(); at++) {
            Cursor cursor = cursors.get(at);
            if (cursor.last().partition() != position.partition()) {
                continue;
            }
            if (cursor.hasPassed(receipt)) {
                return false;
            }
            if (!position.isAfter(cursor.last())) {
                forget(position.partition());
            }
            latest = latest.isAfter(cursor.latestRecordTime()) ? latest : cursor.latestRecordTime();
            cursors.remove(at);
            break;
        }
        cursors.add(new Cursor(position, latest));
        return true;
    }

    private void forget(int partition) {
        refusals.keySet().removeIf(old -> old.partition() == partition);
        duplicates.removeIf(old -> old.partition() == partition);
        marks.removeIf(old -> old.from().partition() == partition);
    }

    /** Records the verdict of a first delivery. They must come in order of arrival. */
    void note(Receipt receipt, Verdict verdict) {
        RecordPosition position = receipt.position();
        Mark inForce = markAt(position);
        String stopId = inForce == null ? null : inForce.stopId();
        if (verdict instanceof Verdict.Duplicate) {
            duplicates.add(position);
        } else if (verdict instanceof Verdict.Idle) {
            stopId = null;
        } else if (verdict instanceof Verdict.Accepted accepted
                && accepted.fix().deliveryId() == null) {
            stopId = accepted.deliveryId();
        }
        boolean sameClock =
                inForce != null && inForce.restore(receipt).receivedAt().equals(receipt.receivedAt());
        if (inForce == null || !sameClock || !Objects.equals(stopId, inForce.stopId())) {
            boolean byOwnTime = receipt.receivedAt().equals(receipt.recordTime());
            marks.removeIf(mark -> mark.from().equals(position));
            marks.add(new Mark(position, stopId, byOwnTime ? null : receipt.receivedAt()));
            if (marks.size() > MOST_MARKS) {
                marks.remove(0);
            }
        }
    }

    void refuse(RecordPosition position, Reason reason) {
        refusals.put(position, reason);
    }

    @Nullable
    Reason refusalOf(RecordPosition position) {
        return refusals.get(position);
    }

    boolean wasDuplicate(RecordPosition position) {
        return duplicates.contains(position);
    }

    /** Null for a record from before its partition's current batch. */
    @Nullable
    Mark markAt(RecordPosition position) {
        for (int at = marks.size() - 1; at >= 0; at--) {
            Mark mark = marks.get(at);
            if (mark.from().partition() == position.partition() && !mark.from().isAfter(position)) {
                return mark;
            }
        }
        return null;
    }

    RedeliveryLog toLog() {
        List<Refusal> refused = new ArrayList<>(refusals.size());
        refusals.forEach((position, reason) -> refused.add(new Refusal(position, reason)));
        // A mark vouches for every fix that is not listed, so none may stand once a list is cut.
        boolean whole = refused.size() <= MOST_REFUSALS && duplicates.size() <= MOST_DUPLICATES;
        return new RedeliveryLog(
                last(MOST_CURSORS, cursors),
                last(MOST_REFUSALS, refused),
                last(MOST_DUPLICATES, List.copyOf(duplicates)),
                whole ? marks : List.of());
    }

    private static <T> List<T> last(int most, List<T> list) {
        return list.size() <= most ? list : List.copyOf(list.subList(list.size() - most, list.size()));
    }
}
