package couriereta.courier;

import couriereta.fix.RecordPosition;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The fixes of a {@link DedupeWindow}. Each batch passes over all of them, so they lie in one array, and are no objects until they are asked for. */
public final class RecentFixes extends AbstractList<RememberedFix> {
    /** The numbers of a {@link RememberedFix}. */
    public enum Field {
        DELIVERY_KEY,
        EVENT_MILLIS,
        PARTITION,
        OFFSET,
        INDEX
    }

    public static final RecentFixes NONE = new RecentFixes(new long[0], 0);

    private static final int FIELDS = Field.values().length;

    private final long[] fields;
    private final int size;

    private RecentFixes(long[] fields, int size) {
        this.fields = fields;
        this.size = size;
    }

    public static RecentFixes of(List<RememberedFix> fixes) {
        Builder all = new Builder(fixes.size());
        fixes.forEach(all::add);
        return all.build();
    }

    /** From each field's {@link #differences}. */
    @SuppressWarnings("EnumOrdinal")
    public static RecentFixes ofDifferences(int size, Function<Field, long[]> differences) {
        if (size == 0) {
            return NONE;
        }
        long[] fields = new long[size * FIELDS];
        for (Field field : Field.values()) {
            long[] steps = differences.apply(field);
            long value = 0;
            for (int at = 0; at < size; at++) {
                value += at < steps.length ? steps[at] : 0;
                fields[at * FIELDS + field.ordinal()] = value;
            }
        }
        return new RecentFixes(fields, size);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public RememberedFix get(int at) {
        Objects.checkIndex(at, size);
        return new RememberedFix(
                get(at, Field.DELIVERY_KEY),
                get(at, Field.EVENT_MILLIS),
                new RecordPosition((int) get(at, Field.PARTITION), get(at, Field.OFFSET), (int) get(at, Field.INDEX)));
    }

    @SuppressWarnings("EnumOrdinal") // The array is never stored.
    long get(int at, Field field) {
        return fields[at * FIELDS + field.ordinal()];
    }

    /** Of each fix from the one before, and of the first from 0, without the zeros at the end. */
    public long[] differences(Field field) {
        int end = size;
        while (end > 0 && difference(end - 1, field) == 0) {
            end--;
        }
        long[] steps = new long[end];
        for (int at = 0; at < end; at++) {
            steps[at] = difference(at, field);
        }
        return steps;
    }

    private long difference(int at, Field field) {
        return get(at, field) - (at == 0 ? 0 : get(at - 1, field));
    }

    /** It only ever appends, so what it has built stays as it was. */
    public static final class Builder {
        private long[] fields;
        private int size;

        public Builder(int expected) {
            fields = new long[expected * FIELDS];
        }

        void add(RememberedFix fix) {
            RecordPosition record = fix.position();
            add(fix.deliveryKey(), fix.eventMillis(), record.partition(), record.offset(), record.index());
        }

        void add(RecentFixes from, int at) {
            int start = append();
            for (int field = 0; field < FIELDS; field++) {
                fields[start + field] = from.fields[at * FIELDS + field];
            }
        }

        public void add(long deliveryKey, long eventMillis, int partition, long offset, int index) {
            int at = append();
            fields[at++] = deliveryKey;
            fields[at++] = eventMillis;
            fields[at++] = partition;
            fields[at++] = offset;
            fields[at] = index;
        }

        /** Returns where the new fix's fields start. */
        private int append() {
            if (size * FIELDS == fields.length) {
                fields = Arrays.copyOf(fields, (size + size / 2 + 1) * FIELDS);
            }
            return size++ * FIELDS;
        }

        public RecentFixes build() {
            return new RecentFixes(fields, size);
        }
    }
}
