package couriereta.courier;

import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a retried batch find its first verdicts, whatever has changed since, and keeps it from counting twice toward a
 * jump's recovery or the breaker.
 *
 * @param cursors how far each partition has been applied, most recently used last
 * @param refusals the rejections that depended on the state as it was then, oldest first
 * @param duplicates of each partition's current batch
 * @param marks of each partition's current batch, oldest first. A good fix at or after one was accepted or idle, unless
 *     it is listed above.
 */
public record RedeliveryLog(
        List<Cursor> cursors, List<Refusal> refusals, List<RecordPosition> duplicates, List<Mark> marks) {

    public static final RedeliveryLog EMPTY = new RedeliveryLog(List.of(), List.of(), List.of(), List.of());

    /** The time tells a redelivery from a topic that was made anew, whose offsets start again. */
    public record Cursor(RecordPosition last, Instant latestRecordTime) {
        boolean hasPassed(Receipt receipt) {
            return last.partition() == receipt.position().partition()
                    && !receipt.position().isAfter(last)
                    && !receipt.recordTime().isAfter(latestRecordTime);
        }
    }

    public record Refusal(RecordPosition position, Reason reason) {}

    /**
     * How things stood from this record on, until the partition's next mark.
     *
     * @param stopId what fixes that named nothing were archived under; null if they were idle
     * @param clock the function's, where it stood in for a record's timestamp
     */
    public record Mark(
            RecordPosition from,
            @Nullable String stopId,
            @Nullable Instant clock) {
        Receipt restore(Receipt receipt) {
            return clock == null ? receipt.at(receipt.recordTime()) : receipt.at(clock);
        }
    }

    /** Whether any of these records has been applied before. */
    public boolean hasAppliedAny(List<Reading> readings) {
        for (Reading reading : readings) {
            for (Cursor cursor : cursors) {
                if (cursor.hasPassed(reading.receipt())) {
                    return true;
                }
            }
        }
        return false;
    }
}
