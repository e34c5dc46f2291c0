package couriereta.fix;

import java.util.Comparator;

/** A fix's place in the topic: its record, and its index in that record's array (0 for a lone fix). */
public record RecordPosition(int partition, long offset, int index) {
    public static final Comparator<RecordPosition> TOPIC_ORDER = Comparator.comparingInt(RecordPosition::partition)
            .thenComparingLong(RecordPosition::offset)
            .thenComparingInt(RecordPosition::index);

    /** Whether this comes later in its partition than {@code other}, which is from the same one. */
    public boolean isAfter(RecordPosition other) {
        return offset != other.offset ? offset > other.offset : index > other.index;
    }
}
