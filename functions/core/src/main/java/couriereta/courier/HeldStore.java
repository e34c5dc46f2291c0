package couriereta.courier;

import couriereta.fix.Reading;
import couriereta.text.Found;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Readings that Kafka has handed over and that are not applied yet, for each partition. */
public interface HeldStore {
    /**
     * What one partition holds.
     *
     * @param version 0 until first stored; each write raises it by one, on condition that no other write has
     * @param readings in the partition's order
     */
    record Held(int partition, long version, Instant writtenAt, List<Reading> readings) {
        /** Of {@link #sizeOf} all readings, so that they fit one stored item even if they do not compress. */
        public static final int MOST_BYTES = 380_000;

        private static final int PLACE_AND_TIMES_BYTES = 48;

        public static Held nothing(int partition, long version) {
            return new Held(partition, version, Instant.EPOCH, List.of());
        }

        public static int sizeOf(Reading reading) {
            return PLACE_AND_TIMES_BYTES
                    + reading.receipt().topic().length()
                    + reading.receipt().payload().remaining()
                    + reading.receipt().envelope().size();
        }

        /** Whether it holds readings, and has not been written after this time. */
        public boolean waitsSince(Instant time) {
            return !readings.isEmpty() && !writtenAt.isAfter(time);
        }

        public Held next(List<Reading> kept, Instant now) {
            return new Held(partition, version + 1, now, kept);
        }
    }

    /** By partition, as text. One that cannot be read is among the unreadable, and there as holding nothing. */
    Found<Held> find(Set<Integer> partitions);

    /** As {@link #find}, of the partitions that cannot be read, or hold readings that were last written at this time or before. */
    Found<Held> unwrittenSince(Instant time);

    /** Whether the reading would come back as it is. */
    default boolean canKeep(Reading reading) {
        return true;
    }

    /** Returns those that were refused. */
    List<Held> putIfUnchanged(List<Held> held);
}
