package couriereta.lambda.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.fix.Envelope;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import couriereta.lambda.mapping.Mapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.lambda.registry.RegistryDecoder;
import couriereta.lambda.registry.UnreadableValueException;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a record's fixes from its value, which is JSON, or Avro behind a schema registry's prefix. */
public final class FixDecoder {
    public static final int MAX_VALUE_BYTES = 1 << 20;

    private static final ByteBuffer BYTE_ORDER_MARK = ByteBuffer.wrap("\uFEFF".getBytes(UTF_8));

    private final Messages messages;
    private final Set<String> headersRead;
    private final boolean keyRead;
    private final RegistryDecoder registry;

    /** {@code zone} is that of timestamps without an offset. */
    public FixDecoder(Mapping mapping, ZoneId zone) {
        this(mapping, zone, RegistryDecoder.NONE);
    }

    public FixDecoder(Mapping mapping, ZoneId zone, RegistryDecoder registry) {
        this.registry = registry;
        keyRead = mapping.readsKey();
        messages = new Messages(mapping, zone);
        headersRead = mapping.headerNames();
    }

    /** Reads the mapping, so make one and keep it. A registry's login is that of the settings, and never a secret's. */
    public static FixDecoder of(Settings settings) {
        Resources.Registry registry = settings.resources().registry();
        return of(settings, RegistryDecoder.of(registry, registry::login, Clock.systemUTC()));
    }

    public static FixDecoder of(Settings settings, RegistryDecoder registry) {
        return new FixDecoder(MappingFile.load(settings.mapping()), settings.timeZone(), registry);
    }

    public RegistryDecoder registry() {
        return registry;
    }

    /** The record's readings; none if it is empty. */
    public List<Reading> decode(KafkaEvent.KafkaEventRecord record, Instant now) {
        String value = requireNonNullElse(record.getValue(), "");
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(value);
        } catch (IllegalArgumentException notBase64) {
            return reject(
                    receipt(record, now, value.getBytes(UTF_8)), Reason.MALFORMED, "the event's value is not base64");
        }
        return decode(receipt(record, now, bytes));
    }

    private Receipt receipt(KafkaEvent.KafkaEventRecord record, Instant now, byte[] value) {
        return receipt(
                requireNonNullElse(record.getTopic(), ""),
                new RecordPosition(record.getPartition(), record.getOffset(), 0),
                record.getTimestamp(),
                value,
                new Envelope(keyOf(record), headersOf(record.getHeaders())),
                now);
    }

    /** Of a record with this timestamp, which a function whose clock says {@code now} is given. */
    public static Receipt receipt(
            String topic, RecordPosition position, long timestamp, byte[] value, Envelope envelope, Instant now) {
        // Kafka's -1, and a timestamp that is absent, both mean that there is none.
        Instant recordTime = timestamp > 0 ? Instant.ofEpochMilli(timestamp) : Instant.EPOCH;
        return new Receipt(topic, position, recordTime, recordTime, ByteBuffer.wrap(value), envelope).at(now);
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

    /** Those that the mapping reads. Of several with one name the last counts, as in Kafka's own clients. */
    public Map<String, ByteBuffer> headersOf(@Nullable List<Map<String, byte[]>> all) {
        if (headersRead.isEmpty() || all == null) {
            return Map.of();
        }
        Map<String, ByteBuffer> headers = new TreeMap<>();
        all.forEach(header -> header.forEach((name, value) -> {
            if (value != null && headersRead.contains(name)) {
                headers.put(name, ByteBuffer.wrap(value));
            }
        }));
        return headers;
    }

    /** The readings in the receipt's payload, which wraps a whole array; none if it is empty. */
    public List<Reading> decode(Receipt receipt) {
        try {
            // Apart from the rest, since a registry's outage is no fault of the record.
            return normalize(unframed(receipt));
        } catch (Unusable unusable) {
            return reject(receipt, unusable.reason(), unusable.detail());
        }
    }

    private List<Reading> normalize(Receipt receipt) {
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
            return read(unframed(receipt));
        } catch (Unusable unusable) {
            return List.of();
        }
    }

    /** With its value and key as JSON and text, which is how quarantine keeps them: what has been read once needs no registry again. */
    private Receipt unframed(Receipt receipt) throws Unusable {
        byte[] value = receipt.payload().array();
        if (value.length > MAX_VALUE_BYTES) {
            throw new Unusable(
                    Reason.TOO_LARGE, "the value has " + value.length + " bytes, over the limit of " + MAX_VALUE_BYTES);
        }
        Envelope envelope = receipt.envelope();
        ByteBuffer key = keyRead ? envelope.key() : null;
        if (key != null && key.hasRemaining() && key.get(0) == 0) {
            byte[] bytes = new byte[key.remaining()];
            key.get(0, bytes);
            envelope = new Envelope(ByteBuffer.wrap(plainKey(bytes)), envelope.headers());
        } else if (!RegistryDecoder.hasPrefix(value)) {
            return receipt;
        }
        try {
            return receipt.part(receipt.position().index(), ByteBuffer.wrap(registry.toJson(value)), envelope);
        } catch (UnreadableValueException unreadable) {
            throw new Unusable(
                    unreadable.isTooLarge() ? Reason.TOO_LARGE : Reason.MALFORMED, "the value " + unreadable.problem());
        }
    }

    /** A record's key as {@code $key} reads it. Connectors wrap a key in a record of one field. One that cannot be read stays as it is, since the fix may not need it. */
    public byte[] plainKey(byte[] key) {
        if (!RegistryDecoder.hasPrefix(key)) {
            return key;
        }
        try {
            byte[] json = registry.toJson(key);
            JsonNode tree = KeyReader.JSON.readTree(json);
            JsonNode only =
                    tree.isObject() && tree.size() == 1 ? tree.iterator().next() : tree;
            return only.isValueNode() ? only.asText("").getBytes(UTF_8) : json;
        } catch (UnreadableValueException | IOException unreadable) {
            return key;
        }
    }

    /** Loaded by the first key that needs it. */
    private static final class KeyReader {
        static final ObjectMapper JSON = new ObjectMapper();
    }

    private List<RawFix> read(Receipt receipt) throws Unusable {
        try {
            return messages.read(receipt, startOfJson(receipt.payload()));
        } catch (StreamConstraintsException limit) {
            throw new Unusable(
                    Reason.TOO_LARGE, "the value is past a limit: " + Unusable.shorten(limit.getOriginalMessage()));
        } catch (IOException notJson) {
            String message =
                    notJson instanceof JsonProcessingException json ? json.getOriginalMessage() : notJson.toString();
            throw new Unusable(Reason.MALFORMED, "the value is not JSON: " + Unusable.shorten(message));
        }
    }

    private static int startOfJson(ByteBuffer value) {
        int mark = BYTE_ORDER_MARK.capacity();
        return value.remaining() >= mark && value.slice(0, mark).equals(BYTE_ORDER_MARK) ? mark : 0;
    }

    private static List<Reading> reject(Receipt receipt, Reason reason, String detail) {
        return List.of(new Rejection(receipt, null, reason, detail));
    }
}
