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
        String topic,
        RecordPosition position,
        Instant recordTime,
        Instant receivedAt,
        ByteBuffer payload,
        Envelope envelope) {

    public Receipt(String topic, RecordPosition position, Instant recordTime, Instant receivedAt, ByteBuffer payload) {
        this(topic, position, recordTime, receivedAt, payload, Envelope.NONE);
    }

    /** Of one of the record's fixes. It keeps only its own bytes, or quarantine would hold them all for each bad one. */
    public Receipt part(int index, ByteBuffer bytes, Envelope around) {
        RecordPosition place = new RecordPosition(position.partition(), position.offset(), index);
        return new Receipt(topic, place, recordTime, receivedAt, bytes, around);
    }

    /** As received by a function whose clock says {@code now}. A record may have no timestamp, or one from a fast phone. */
    public Receipt at(Instant now) {
        boolean believable = recordTime.isAfter(Instant.EPOCH) && recordTime.isBefore(now);
        return new Receipt(
                topic,
                position,
                recordTime,
                believable ? recordTime : now.truncatedTo(ChronoUnit.MILLIS),
                payload,
                envelope);
    }
}
