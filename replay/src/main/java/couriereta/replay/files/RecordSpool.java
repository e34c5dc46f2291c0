package couriereta.replay.files;

import couriereta.local.TopicRecord;
import couriereta.settings.Resources;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * One topic's records on disk. They are stored as they come and listed in the order in which they are to be read, so
 * sorting never moves a value.
 */
final class RecordSpool implements Iterable<TopicRecord>, AutoCloseable {
    /** Where a stored record lies. */
    record Slot(long position, int length) {}

    private static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;

    /** Partition, offset, receipt time, and whether a value follows. */
    private static final int HEAD_BYTES = Integer.BYTES + 2 * Long.BYTES + 1;

    private final ScratchFile records;
    private final ScratchFile list;
    private String topic = Resources.DEFAULT_TOPIC;

    RecordSpool(ScratchDisk disk) {
        records = new ScratchFile(disk);
        list = new ScratchFile(disk);
    }

    /** Holds for all records, also those that are stored already. */
    void nameTopic(String name) {
        topic = name;
    }

    Slot store(TopicRecord record) {
        byte[] value = record.value();
        ByteBuffer bytes = ByteBuffer.allocate(HEAD_BYTES + record.sizeBytes())
                .putInt(record.partition())
                .putLong(record.offset())
                .putLong(record.receivedAt().toEpochMilli());
        if (value != null) {
            bytes.put((byte) 1).put(value);
        }
        return new Slot(records.append(bytes.array()), bytes.capacity());
    }

    TopicRecord read(Slot slot) {
        return decode(records.read(slot.position(), slot.length()));
    }

    private TopicRecord decode(ByteBuffer bytes) {
        int partition = bytes.getInt();
        long offset = bytes.getLong();
        Instant receivedAt = Instant.ofEpochMilli(bytes.getLong());
        byte[] value = null;
        if (bytes.get() != 0) {
            value = new byte[bytes.remaining()];
            bytes.get(value);
        }
        return new TopicRecord(topic, partition, offset, receivedAt, value);
    }

    /** Makes this the next record of an iteration. */
    void list(Slot slot) {
        list.append(ByteBuffer.allocate(SLOT_BYTES)
                .putLong(slot.position())
                .putInt(slot.length())
                .array());
    }

    long size() {
        return list.length() / SLOT_BYTES;
    }

    /** Ends the writing, so that a full disk shows now and iterators share nothing that changes. */
    void finish() {
        records.flush();
        list.flush();
    }

    @Override
    public Iterator<TopicRecord> iterator() {
        return new Iterator<>() {
            private final ScratchFile.Reader slots = list.newReader();
            private final ScratchFile.Reader stored = records.newReader();
            private long done;

            @Override
            public boolean hasNext() {
                return done < size();
            }

            @Override
            public TopicRecord next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                ByteBuffer slot = slots.read(done++ * SLOT_BYTES, SLOT_BYTES);
                return decode(stored.read(slot.getLong(), slot.getInt()));
            }
        };
    }

    @Override
    public void close() {
        records.close();
        list.close();
    }
}
