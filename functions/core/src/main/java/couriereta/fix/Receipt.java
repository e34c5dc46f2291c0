package couriereta.fix;

import java.nio.ByteBuffer;
import java.time.Instant;

/**
 * How a fix reached us.
 *
 * @param recordTime the Kafka record's own timestamp
 * @param receivedAt the record's timestamp, capped at the function's clock; every time rule uses it
 * @param payload the original bytes: the record's value, or the one element of it when it is an array
 */
public record Receipt(
        String topic, RecordPosition source, Instant recordTime, Instant receivedAt, ByteBuffer payload) {}
