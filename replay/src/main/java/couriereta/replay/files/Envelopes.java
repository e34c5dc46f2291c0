package couriereta.replay.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.replay.files.ReceiptOrder.Entry;
import couriereta.replay.files.ValueSplitter.Value;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Unwraps records that carry their own position and receipt time: kcat's, Lambda's and the quarantine's. */
final class Envelopes implements EventsFile.Form {
    /** A producer's clock may stamp the record. One this far ahead of both its neighbours is not believed. */
    private static final Duration STRAY_LEAD = Duration.ofHours(1);

    private static final Pattern MSK_KEY = Pattern.compile("(.+)-\\d+");

    /** A partition's newest record waits for the next, which shows whether its time is a stray. */
    private record Held(TopicRecord record, long rank, long previousDueMs) {}

    private final InputFile file;
    private final RecordSpool spool;
    private final ReceiptOrder order;
    private final Map<Integer, Held> held = new HashMap<>();
    private @Nullable String topic;
    private long nextRank;
    private long line;

    Envelopes(InputFile file, RecordSpool spool, ScratchDisk disk) {
        this.file = file;
        this.spool = spool;
        order = new ReceiptOrder(disk);
    }

    static boolean recognize(JsonNode json) {
        return !json.has("driver_id") && (json.path("records").isObject() || hasPayload(json));
    }

    private static boolean hasPayload(JsonNode json) {
        return (json.has("payload") || json.has("payload_base64")) && (json.has("offset") || json.has("ts"));
    }

    @Override
    public void add(Value value, JsonNode whole) {
        line = value.line();
        JsonNode json = value.isCutOff() ? LenientJson.readCutOff(value.bytes()) : whole;
        if (json.path("records").isObject()) {
            json.path("records")
                    .properties()
                    .forEach(partition -> addMskPartition(partition.getKey(), partition.getValue()));
        } else if (hasPayload(json) && json.has("reason")) {
            TopicRecord record = record(json, "ts", payload(json));
            int element = json.path("index").asInt(Entry.WHOLE);
            store(record, record.receivedAt().toEpochMilli(), Entry.QUARANTINED, element);
        } else if (hasPayload(json) || (json.has("offset") && json.has("ts"))) {
            addInPartitionOrder(record(json, "ts", payload(json)));
        } else if (value.bytes()[0] != '%') { // kcat's own remarks, where its stderr went to the file too
            String cause = json.isMissingNode() ? "this is not JSON, or it is cut short" : "this has no `payload`";
            throw file.problem(line, cause + ", but the file's other lines are Kafka records");
        }
    }

    @Override
    public void finish() {
        held.values().forEach(last -> release(last, last.record()));
        Reassembly records = new Reassembly(spool);
        order.forEach(records::add);
        records.flush();
    }

    @Override
    public void close() {
        order.close();
    }

    private void addMskPartition(String key, JsonNode records) {
        Matcher topicInKey = MSK_KEY.matcher(key);
        for (JsonNode record : records) {
            if (!record.hasNonNull("topic") && topicInKey.matches()) {
                noteTopic(topicInKey.group(1));
            }
            addInPartitionOrder(record(record, "timestamp", base64(record.path("value"))));
        }
    }

    private void addInPartitionOrder(TopicRecord record) {
        Held previous = held.get(record.partition());
        long previousDueMs = previous == null ? Long.MIN_VALUE : release(previous, record);
        held.put(record.partition(), new Held(record, nextRank++, previousDueMs));
    }

    /** No record is due before the one ahead of it in its partition, whatever their timestamps. */
    private long release(Held waiting, TopicRecord next) {
        TopicRecord record = waiting.record();
        long nextMs = next.receivedAt().toEpochMilli();
        boolean stray = next.offset() > record.offset()
                && next.receivedAt().plus(STRAY_LEAD).isBefore(record.receivedAt())
                && nextMs + STRAY_LEAD.toMillis() >= waiting.previousDueMs();
        if (stray) {
            Instant neighbours = Instant.ofEpochMilli(Math.max(waiting.previousDueMs(), nextMs));
            record = new TopicRecord(record.partition(), record.offset(), neighbours, record.value());
        }
        long dueMs = Math.max(waiting.previousDueMs(), record.receivedAt().toEpochMilli());
        store(record, dueMs, waiting.rank(), Entry.WHOLE);
        return dueMs;
    }

    private void store(TopicRecord record, long dueMs, long rank, int element) {
        order.add(new Entry(dueMs, rank, record.partition(), record.offset(), element, spool.store(record)));
    }

    /** Ingest knows a record by its partition and offset alone, so those of two topics would pass for redeliveries. */
    private void noteTopic(@Nullable String name) {
        if (name == null || name.isEmpty() || name.equals(topic)) {
            return;
        }
        if (topic != null) {
            throw file.problem(
                    line,
                    "records of two topics, " + topic + " and " + name
                            + ", whose partitions and offsets would collide; replay one at a time");
        }
        topic = name;
        spool.nameTopic(name);
    }

    private TopicRecord record(JsonNode json, String timeField, byte @Nullable [] value) {
        noteTopic(json.path("topic").textValue());
        Instant time = time(json.path(timeField));
        if (time == null || !time.isAfter(Instant.EPOCH)) {
            throw file.problem(line, "`" + timeField + "` must be the record's time in epoch milliseconds");
        }
        int partition = (int) position(json, "partition", Integer.MAX_VALUE);
        return new TopicRecord(partition, position(json, "offset", Long.MAX_VALUE), time, value);
    }

    /** Epoch milliseconds from 2001 to 2286, which is what Kafka writes, are spared the way through text. */
    private static @Nullable Instant time(JsonNode node) {
        long millis = node.isLong() ? node.longValue() : 0;
        return millis >= 1e12 && millis < 1e13
                ? Instant.ofEpochMilli(millis)
                : Timestamps.parse(node.asText(), ZoneOffset.UTC, Instant.EPOCH);
    }

    private long position(JsonNode json, String field, long most) {
        JsonNode node = json.path(field);
        BigDecimal number = node.isInt() || node.isLong() ? node.decimalValue() : Numbers.parse(node.asText());
        if (number == null || number.signum() < 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw file.problem(line, "`" + field + "` must be a number from 0 to " + most);
        }
        return number.longValue();
    }

    private byte @Nullable [] payload(JsonNode json) {
        JsonNode payload = json.path("payload");
        if (payload.isMissingNode() || payload.isNull()) {
            return base64(json.path("payload_base64"));
        }
        // With a deserializer, or after jq's fromjson, the payload is JSON itself.
        return payload.isTextual()
                ? LosslessText.encode(payload.asText())
                : payload.toString().getBytes(UTF_8);
    }

    private byte @Nullable [] base64(JsonNode text) {
        if (text.isMissingNode() || text.isNull()) {
            return null;
        }
        try {
            return Base64.getDecoder().decode(text.isTextual() ? text.asText() : text.toString());
        } catch (IllegalArgumentException e) {
            throw file.problem(line, "a record's value is not base64: " + e.getMessage());
        }
    }
}
