package couriereta.local;

import couriereta.settings.Resources;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record of the location topic. A null value is a tombstone. */
@SuppressWarnings("ArrayRecordComponent") // Values can be large, and nobody compares or changes them.
public record TopicRecord(
        String topic,
        int partition,
        long offset,
        Instant receivedAt,
        byte @Nullable [] key,
        List<Header> headers,
        byte @Nullable [] value) {
    /** A record may have several headers of one name. */
    public record Header(String name, byte @Nullable [] value) {}

    /** For a source that has neither keys nor headers. */
    public TopicRecord(String topic, int partition, long offset, Instant receivedAt, byte @Nullable [] value) {
        this(topic, partition, offset, receivedAt, null, List.of(), value);
    }

    /** For a source that names no topic either. */
    public TopicRecord(int partition, long offset, Instant receivedAt, byte @Nullable [] value) {
        this(Resources.DEFAULT_TOPIC, partition, offset, receivedAt, value);
    }

    /** Of the value alone. */
    public int sizeBytes() {
        return value == null ? 0 : value.length;
    }

    public TopicRecord withValue(byte[] other) {
        return new TopicRecord(topic, partition, offset, receivedAt, key, headers, other);
    }

    public TopicRecord at(int otherPartition, long otherOffset) {
        return new TopicRecord(topic, otherPartition, otherOffset, receivedAt, key, headers, value);
    }

    public TopicRecord withReceivedAt(Instant other) {
        return new TopicRecord(topic, partition, offset, other, key, headers, value);
    }

    public TopicRecord withKeyAndHeaders(byte @Nullable [] otherKey, List<Header> otherHeaders) {
        return new TopicRecord(topic, partition, offset, receivedAt, otherKey, otherHeaders, value);
    }
}
