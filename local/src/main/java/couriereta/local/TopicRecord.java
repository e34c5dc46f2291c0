package couriereta.local;

import couriereta.settings.Resources;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A record of the location topic. A null value is a tombstone. */
@SuppressWarnings("ArrayRecordComponent") // Values can be large, and nobody compares or changes them.
public record TopicRecord(String topic, int partition, long offset, Instant receivedAt, byte @Nullable [] value) {
    /** For a source that names no topic. */
    public TopicRecord(int partition, long offset, Instant receivedAt, byte @Nullable [] value) {
        this(Resources.DEFAULT_TOPIC, partition, offset, receivedAt, value);
    }

    public int sizeBytes() {
        return value == null ? 0 : value.length;
    }

    public TopicRecord withValue(byte[] other) {
        return new TopicRecord(topic, partition, offset, receivedAt, other);
    }
}
