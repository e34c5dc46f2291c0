package couriereta.fix;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came with a fix besides its own bytes. Quarantine keeps it, so that a replay reads the fix as ingest did.
 *
 * @param key the Kafka record's
 * @param headers those of the record's that the mapping reads
 * @param before where the fix is one of an array inside a message, that message up to the array's first element
 * @param after and from the end of its last element
 */
public record Envelope(@Nullable ByteBuffer key, Map<String, ByteBuffer> headers, ByteBuffer before, ByteBuffer after) {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    public static final Envelope NONE = new Envelope(null, Map.of());

    public Envelope(@Nullable ByteBuffer key, Map<String, ByteBuffer> headers) {
        this(key, headers, NOTHING, NOTHING);
    }

    public Envelope around(ByteBuffer start, ByteBuffer end) {
        return new Envelope(key, headers, start, end);
    }

    /** In bytes, at most. */
    public int size() {
        int size = (key == null ? 0 : key.remaining()) + before.remaining() + after.remaining();
        for (Map.Entry<String, ByteBuffer> header : headers.entrySet()) {
            size += 3 * header.getKey().length() + header.getValue().remaining() + Long.BYTES;
        }
        return size;
    }
}
