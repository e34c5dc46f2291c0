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
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private final List<Refusal> refusals;
    private final List<RecordPosition> duplicates;
    private final List<Mark> marks;

    RedeliveryLogDraft(RedeliveryLog stored, List<? extends Reading> batch) {
        cursors = new ArrayList<>(stored.cursors());
        refusals = new ArrayList<>(stored.refusals().size());
        duplicates = new ArrayList<>(stored.duplicates());
        marks = new ArrayList<>(stored.marks());
        // A partition is delivered in order: all before this batch's first record there is finished.
        Map<Integer, RecordPosition> firsts = new HashMap<>(2);
        for (Reading reading : batch) {
            RecordPosition position = reading.receipt().position();
            firsts.putIfAbsent(position.partition(), position);
        }
        Predicate<RecordPosition> finished =
                position -> firsts.getOrDefault(position.partition(), position).isAfter(position);
        int surplus = -FINISHED_REFUSALS_KEPT;
        for (Refusal refusal : stored.refusals()) {
            surplus += finished.test(refusal.position()) ? 1 : 0;
        }
        for (Refusal refusal : stored.refusals()) {
            if (surplus > 0 && finished.test(refusal.position())) {
                surplus--;
            } else {
                refusals.add(refusal);
            }
        }
        duplicates.removeIf(finished);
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
        refusals.removeIf(old -> old.position().partition() == partition);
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
        refusals.add(new Refusal(position, reason));
    }

    @Nullable
    Reason refusalOf(RecordPosition position) {
        for (int at = refusals.size() - 1; at >= 0; at--) {
            if (refusals.get(at).position().equals(position)) {
                return refusals.get(at).reason();
            }
        }
        return null;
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

        // A mark vouches for every fix that is not listed, so none may stand once a list is cut.
        boolean whole = refusals.size() <= MOST_REFUSALS && duplicates.size() <= MOST_DUPLICATES;
        return new RedeliveryLog(
                last(MOST_CURSORS, cursors),
                last(MOST_REFUSALS, refusals),
                last(MOST_DUPLICATES, duplicates),
                whole ? marks : List.of());
    }

    private static <T> List<T> last(int most, List<T> list) {
        return list.size() <= most ? list : List.copyOf(list.subList(list.size() - most, list.size()));
    }
}
