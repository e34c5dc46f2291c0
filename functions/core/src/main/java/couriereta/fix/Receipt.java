package couriereta.fix;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * How a fix reached us.
 *
 * @param recordTime the Kafka record's own timestamp
 * @param receivedAt the record's timestamp, capped at the function's clock; every time rule uses it
 * @param payload the original bytes: the record's value, or the one element of it when it is an array
 */
public record Receipt(
        String topic, RecordPosition position, Instant recordTime, Instant receivedAt, ByteBuffer payload) {

    /** As received by a function whose clock says {@code now}. A record may have no timestamp, or one from a fast phone. */
    public Receipt at(Instant now) {
        boolean believable = recordTime.isAfter(Instant.EPOCH) && recordTime.isBefore(now);
        return new Receipt(
                topic, position, recordTime, believable ? recordTime : now.truncatedTo(ChronoUnit.MILLIS), payload);
    }
}
