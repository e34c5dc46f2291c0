package couriereta.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import couriereta.local.TopicRecord;
import couriereta.local.TopicRecord.Header;
import couriereta.settings.Resources;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One topic's records on disk. They are stored as they come and listed in the order in which they are to be read, so
 * sorting never moves a value.
 */
final class RecordSpool implements Iterable<TopicRecord>, AutoCloseable {
    /** Where a stored record lies. */
    record Slot(long position, int length) {}

    private static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;

    /** Partition, offset, receipt time, and the number of headers. */
    private static final int HEAD_BYTES = 2 * Integer.BYTES + 2 * Long.BYTES;

    /** The length of a key or a value that is null. */
    private static final int ABSENT = -1;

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
        int size = HEAD_BYTES + storedBytes(record.key()) + storedBytes(record.value());
        for (Header header : record.headers()) {
            size += storedBytes(header.name().getBytes(UTF_8)) + storedBytes(header.value());
        }
        ByteBuffer bytes = ByteBuffer.allocate(size)
                .putInt(record.partition())
                .putLong(record.offset())
                .putLong(record.receivedAt().toEpochMilli())
                .putInt(record.headers().size());
        for (Header header : record.headers()) {
            put(bytes, header.name().getBytes(UTF_8));
            put(bytes, header.value());
        }
        put(bytes, record.key());
        put(bytes, record.value());
        return new Slot(records.append(bytes.array()), bytes.capacity());
    }

    TopicRecord read(Slot slot) {
        return decode(records.read(slot.position(), slot.length()));
    }

    private TopicRecord decode(ByteBuffer bytes) {
        int partition = bytes.getInt();
        long offset = bytes.getLong();
        Instant receivedAt = Instant.ofEpochMilli(bytes.getLong());
        List<Header> headers = new ArrayList<>();
        for (int left = bytes.getInt(); left > 0; left--) {
            headers.add(new Header(new String(requireNonNull(take(bytes)), UTF_8), take(bytes)));
        }
        return new TopicRecord(topic, partition, offset, receivedAt, take(bytes), List.copyOf(headers), take(bytes));
    }

    private static int storedBytes(byte @Nullable [] part) {
        return Integer.BYTES + (part == null ? 0 : part.length);
    }

    private static void put(ByteBuffer bytes, byte @Nullable [] part) {
        if (part == null) {
            bytes.putInt(ABSENT);
        } else {
            bytes.putInt(part.length).put(part);
        }
    }

    private static byte @Nullable [] take(ByteBuffer bytes) {
        int length = bytes.getInt();
        if (length == ABSENT) {
            return null;
        }
        byte[] part = new byte[length];
        bytes.get(part);
        return part;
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
