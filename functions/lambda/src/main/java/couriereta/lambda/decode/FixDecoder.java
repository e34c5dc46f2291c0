package couriereta.lambda.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import couriereta.fix.Envelope;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.lambda.mapping.Mapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a record's fixes from its value, which is JSON, possibly behind the schema registry's prefix. */
public final class FixDecoder {
    public static final int MAX_VALUE_BYTES = 1 << 20;

    private static final int REGISTRY_PREFIX_BYTES = 5;
    private static final ByteBuffer BYTE_ORDER_MARK = ByteBuffer.wrap("\uFEFF".getBytes(UTF_8));

    private final Messages messages;
    private final Set<String> headersRead;

    /** {@code zone} is that of timestamps without an offset. */
    public FixDecoder(Mapping mapping, ZoneId zone) {
        messages = new Messages(mapping, zone);
        headersRead = mapping.headerNames();
    }

    /** Reads the mapping, so make one and keep it. */
    public static FixDecoder of(Settings settings) {
        return new FixDecoder(MappingFile.load(settings.mapping()), settings.timeZone());
    }

    /** The record's readings; none if it is empty. */
    public List<Reading> decode(KafkaEvent.KafkaEventRecord record, Instant now) {
        String value = requireNonNullElse(record.getValue(), "");
        try {
            return decode(receipt(record, now, Base64.getDecoder().decode(value)));
        } catch (IllegalArgumentException notBase64) {
            return reject(
                    receipt(record, now, value.getBytes(UTF_8)), Reason.MALFORMED, "the event's value is not base64");
        }
    }

    private Receipt receipt(KafkaEvent.KafkaEventRecord record, Instant now, byte[] value) {
        // Kafka's -1, and a timestamp that is absent, both mean that there is none.
        Instant recordTime = record.getTimestamp() > 0 ? Instant.ofEpochMilli(record.getTimestamp()) : Instant.EPOCH;
        return new Receipt(
                        requireNonNullElse(record.getTopic(), ""),
                        new RecordPosition(record.getPartition(), record.getOffset(), 0),
                        recordTime,
                        recordTime,
                        ByteBuffer.wrap(value),
                        new Envelope(keyOf(record), headersOf(record)))
                .at(now);
    }

    private static @Nullable ByteBuffer keyOf(KafkaEvent.KafkaEventRecord record) {
        try {
            return record.getKey() == null
                    ? null
                    : ByteBuffer.wrap(Base64.getDecoder().decode(record.getKey()));
        } catch (IllegalArgumentException notBase64) { // No reason to lose a fix that may not need it.
            return null;
        }
    }

    /** Of several with one name the last counts, as in Kafka's own clients. */
    private Map<String, ByteBuffer> headersOf(KafkaEvent.KafkaEventRecord record) {
        if (headersRead.isEmpty() || record.getHeaders() == null) {
            return Map.of();
        }
        Map<String, ByteBuffer> headers = new TreeMap<>();
        record.getHeaders()
                .forEach(header -> header.forEach((name, value) -> {
                    if (value != null && headersRead.contains(name)) {
                        headers.put(name, ByteBuffer.wrap(value));
                    }
                }));
        return headers;
    }

    /** The readings in the receipt's payload, which wraps a whole array; none if it is empty. */
    public List<Reading> decode(Receipt receipt) {
        try {
            List<RawFix> fixes = read(receipt);
            List<Reading> readings = new ArrayList<>(fixes.size());
            fixes.forEach(fix -> readings.add(fix.normalize()));
            return readings;
        } catch (Unusable unusable) {
            return reject(receipt, unusable.reason(), unusable.detail());
        } catch (RuntimeException bug) {
            return List.of(Rejection.internalError(receipt, null, bug));
        }
    }

    /** The fixes before they are checked, for what can be told of bad ones too. None if the whole value is bad. */
    public List<RawFix> glance(Receipt receipt) {
        try {
            return read(receipt);
        } catch (Unusable unusable) {
            return List.of();
        }
    }

    private List<RawFix> read(Receipt receipt) throws Unusable {
        byte[] value = receipt.payload().array();
        if (value.length > MAX_VALUE_BYTES) {
            throw new Unusable(
                    Reason.TOO_LARGE, "the value has " + value.length + " bytes, over the limit of " + MAX_VALUE_BYTES);
        }
        int start = startOfJson(value);
        try {
            List<RawFix> fixes = messages.read(receipt, start);
            if (fixes == null && start == REGISTRY_PREFIX_BYTES) {
                throw new Unusable(Reason.MALFORMED, "the value has nothing after the schema registry's prefix");
            }
            return requireNonNullElse(fixes, List.of());
        } catch (StreamConstraintsException limit) {
            throw new Unusable(
                    Reason.TOO_LARGE, "the value is past a limit: " + Unusable.shorten(limit.getOriginalMessage()));
        } catch (IOException notJson) {
            String message =
                    notJson instanceof JsonProcessingException json ? json.getOriginalMessage() : notJson.toString();
            throw new Unusable(Reason.MALFORMED, "the value is not JSON: " + Unusable.shorten(message));
        }
    }

    private static int startOfJson(byte[] value) {
        int start = value.length >= REGISTRY_PREFIX_BYTES && value[0] == 0 ? REGISTRY_PREFIX_BYTES : 0;
        int mark = BYTE_ORDER_MARK.capacity();
        return value.length - start >= mark
                        && ByteBuffer.wrap(value, start, mark).equals(BYTE_ORDER_MARK)
                ? start + mark
                : start;
    }

    private static List<Reading> reject(Receipt receipt, Reason reason, String detail) {
        return List.of(new Rejection(receipt, null, reason, detail));
    }
}
