package couriereta.courier;

import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import java.time.Instant;
import java.util.List;

/**
 * Lets a retried batch find its first verdicts, and keeps it from counting twice toward a jump's recovery or the
 * breaker.
 *
 * @param cursors how far each partition has been applied, most recently used last
 * @param refusals the rejections that depended on the track as it was then, oldest first
 */
public record RedeliveryLog(List<Cursor> cursors, List<Refusal> refusals) {
    public static final RedeliveryLog EMPTY = new RedeliveryLog(List.of(), List.of());

    /** The time tells a redelivery from a topic that was made anew, whose offsets start again. */
    public record Cursor(RecordPosition last, Instant latestRecordTime) {}

    public record Refusal(RecordPosition source, Reason reason) {}
}
