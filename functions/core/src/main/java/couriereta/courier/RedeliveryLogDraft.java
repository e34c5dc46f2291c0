package couriereta.courier;

import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link RedeliveryLog} while a batch is applied. */
final class RedeliveryLogDraft {
    private static final int MOST_CURSORS = 64;
    /** As many as the largest batch has records. */
    static final int MOST_REFUSALS = 10_000;
    /** Kept from a partition's finished batches, in case a lost commit brings one back. */
    private static final int FINISHED_REFUSALS_KEPT = 12;

    private final List<RedeliveryLog.Cursor> cursors;
    private final Map<RecordPosition, Reason> refusals = new LinkedHashMap<>();

    RedeliveryLogDraft(RedeliveryLog stored, List<? extends Reading> batch) {
        cursors = new ArrayList<>(stored.cursors());
        if (stored.refusals().isEmpty()) {
            return;
        }
        // A partition is delivered in order: all before this batch's first record there is finished.
        Map<Integer, RecordPosition> firsts = new HashMap<>();
        batch.forEach(reading -> firsts.putIfAbsent(
                reading.receipt().source().partition(), reading.receipt().source()));
        Predicate<RedeliveryLog.Refusal> finished =
                refusal -> firsts.getOrDefault(refusal.source().partition(), refusal.source())
                        .isAfter(refusal.source());
        long surplus = stored.refusals().stream().filter(finished).count() - FINISHED_REFUSALS_KEPT;
        for (RedeliveryLog.Refusal refusal : stored.refusals()) {
            if (surplus > 0 && finished.test(refusal)) {
                surplus--;
            } else {
                refusals.put(refusal.source(), refusal.reason());
            }
        }
    }

    /** Moves the partition's cursor to this record. Returns false if the record has been applied before. */
    boolean advanceTo(Receipt receipt) {
        RecordPosition source = receipt.source();
        Instant latest = receipt.recordTime();
        for (int at = 0; at < cursors.size(); at++) {
            RedeliveryLog.Cursor cursor = cursors.get(at);
            if (cursor.last().partition() != source.partition()) {
                continue;
            }
            boolean recordedLater = latest.isAfter(cursor.latestRecordTime());
            if (!source.isAfter(cursor.last())) {
                if (!recordedLater) {
                    return false;
                }
                refusals.keySet().removeIf(old -> old.partition() == source.partition());
            }
            latest = recordedLater ? latest : cursor.latestRecordTime();
            cursors.remove(at);
            break;
        }
        cursors.add(new RedeliveryLog.Cursor(source, latest));
        return true;
    }

    void refuse(RecordPosition source, Reason reason) {
        refusals.put(source, reason);
    }

    @Nullable
    Reason refusalOf(RecordPosition source) {
        return refusals.get(source);
    }

    RedeliveryLog toJournal() {
        List<RedeliveryLog.Refusal> kept = new ArrayList<>(refusals.size());
        refusals.forEach((source, reason) -> kept.add(new RedeliveryLog.Refusal(source, reason)));
        return new RedeliveryLog(last(MOST_CURSORS, cursors), last(MOST_REFUSALS, kept));
    }

    private static <T> List<T> last(int most, List<T> list) {
        return list.size() <= most ? list : List.copyOf(list.subList(list.size() - most, list.size()));
    }
}
