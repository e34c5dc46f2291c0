package couriereta.lambda.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.fix.Rejection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Reads a record's value: one JSON fix or an array of them, possibly behind the schema registry's prefix. */
public final class FixDecoder {
    public static final int MAX_VALUE_BYTES = 1 << 20;
    private static final int MAX_NESTING = 32;
    /** More than the valid fixes that fit in the largest value. */
    private static final int MAX_FIXES_PER_VALUE = 20_000;

    private static final int REGISTRY_PREFIX_BYTES = 5;
    private static final ByteBuffer BYTE_ORDER_MARK = ByteBuffer.wrap("\uFEFF".getBytes(UTF_8));
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_NESTING)
                    .maxNumberLength(MAX_VALUE_BYTES)
                    .build())
            .build();

    private final ZoneId zone;

    /** {@code zone} is that of timestamps without an offset. */
    public FixDecoder(ZoneId zone) {
        this.zone = zone;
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

    private static Receipt receipt(KafkaEvent.KafkaEventRecord record, Instant now, byte[] value) {
        // Kafka's -1, and a timestamp that is absent, both mean that there is none.
        Instant recordTime = record.getTimestamp() > 0 ? Instant.ofEpochMilli(record.getTimestamp()) : Instant.EPOCH;
        RecordPosition source = new RecordPosition(record.getPartition(), record.getOffset(), 0);
        return new Receipt(
                        requireNonNullElse(record.getTopic(), ""),
                        source,
                        recordTime,
                        recordTime,
                        ByteBuffer.wrap(value))
                .at(now);
    }

    /** The readings in the receipt's payload, which wraps a whole array; none if it is empty. */
    public List<Reading> decode(Receipt receipt) {
        byte[] value = receipt.payload().array();
        if (value.length > MAX_VALUE_BYTES) {
            return reject(
                    receipt,
                    Reason.TOO_LARGE,
                    "the value has " + value.length + " bytes, over the limit of " + MAX_VALUE_BYTES);
        }
        int start = startOfJson(value);
        try (JsonParser json = JSON.createParser(value, start, value.length - start)) {
            List<Reading> readings = read(json, receipt, start);
            if (json.nextToken() != null) {
                throw new Unusable(Reason.MALFORMED, "the value goes on after its JSON ends");
            }
            return readings;
        } catch (Unusable unusable) {
            return reject(receipt, unusable.reason(), unusable.detail());
        } catch (StreamConstraintsException limit) {
            return reject(
                    receipt,
                    Reason.TOO_LARGE,
                    "the value is past a limit: " + Unusable.shorten(limit.getOriginalMessage()));
        } catch (IOException notJson) {
            String message =
                    notJson instanceof JsonProcessingException json ? json.getOriginalMessage() : notJson.toString();
            return reject(receipt, Reason.MALFORMED, "the value is not JSON: " + Unusable.shorten(message));
        } catch (RuntimeException bug) {
            return List.of(Rejection.internalError(receipt, bug));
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

    private List<Reading> read(JsonParser json, Receipt receipt, int start) throws IOException, Unusable {
        JsonToken first = json.nextToken();
        if (first == null && start != REGISTRY_PREFIX_BYTES) {
            return List.of();
        }
        if (first == JsonToken.START_OBJECT) {
            return List.of(RawFix.read(json).normalize(receipt, zone));
        }
        if (first != JsonToken.START_ARRAY) {
            throw new Unusable(Reason.MALFORMED, "the value is neither an object nor an array of objects");
        }
        List<Reading> readings = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken() != JsonToken.START_OBJECT) {
                // Skipping it tells a value that is nested too deep from one that is only malformed.
                json.skipChildren();
                throw new Unusable(Reason.MALFORMED, "element " + readings.size() + " of the array is not an object");
            }
            if (readings.size() == MAX_FIXES_PER_VALUE) {
                throw new Unusable(Reason.TOO_LARGE, "the array has over " + MAX_FIXES_PER_VALUE + " elements");
            }
            int from = (int) json.currentTokenLocation().getByteOffset();
            RawFix raw = RawFix.read(json);
            int to = (int) json.currentTokenLocation().getByteOffset() + 1;
            readings.add(raw.normalize(element(receipt, readings.size(), start + from, to - from), zone));
        }
        return readings;
    }

    /** An element keeps only its own bytes, or quarantine would hold the whole array once for each bad fix in it. */
    private static Receipt element(Receipt array, int index, int from, int length) {
        RecordPosition source = new RecordPosition(
                array.position().partition(), array.position().offset(), index);
        return new Receipt(
                array.topic(),
                source,
                array.recordTime(),
                array.receivedAt(),
                array.payload().slice(from, length));
    }

    private static List<Reading> reject(Receipt receipt, Reason reason, String detail) {
        return List.of(new Rejection(receipt, null, reason, detail));
    }
}
