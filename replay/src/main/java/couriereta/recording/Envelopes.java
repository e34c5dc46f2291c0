package couriereta.recording;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.recording.ReceiptOrder.Entry;
import couriereta.recording.ValueSplitter.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Unwraps records that carry their own position and receipt time: kcat's, rpk's, Lambda's and the quarantine's. */
final class Envelopes implements EventsFile.Form {
    /** A producer's clock may stamp the record. One this far ahead of both its neighbours is not believed. */
    private static final Duration STRAY_LEAD = Duration.ofHours(1);

    private static final int FIELDS_OF_AN_RPK_TOMBSTONE = 6;
    private static final Pattern MSK_KEY = Pattern.compile("(.+)-\\d+");

    /** A partition's newest record waits for the next, which shows whether its time is a stray. */
    private record Held(TopicRecord record, long rank, long previousDueMs) {}

    private final InputFile file;
    private final RecordSpool spool;
    private final ReceiptOrder order;
    private final Map<Integer, Held> held = new HashMap<>();
    private @Nullable String topic;
    private long nextRank;
    private boolean unplaced;
    private long line;
    private long withheld;

    Envelopes(InputFile file, RecordSpool spool, ScratchDisk disk) {
        this.file = file;
        this.spool = spool;
        order = new ReceiptOrder(disk);
    }

    static boolean recognize(JsonNode json) {
        return isQuarantined(json)
                || isWithheld(json)
                || (!json.has("driver_id") && (json.path("records").isObject() || hasPayload(json) || isRpks(json)));
    }

    /** A tombstone has no value, but then it has none of a fix's fields either. */
    private static boolean isRpks(JsonNode json) {
        return Stream.of("topic", "partition", "offset", "timestamp").allMatch(json::has)
                && (json.has("value") || json.size() <= FIELDS_OF_AN_RPK_TOMBSTONE);
    }

    private static boolean isQuarantined(JsonNode json) {
        return json.has("reason") && json.has("offset") && hasPayload(json);
    }

    /** The quarantine's line for a courier who was off duty. */
    private static boolean isWithheld(JsonNode json) {
        return Stream.of("reason", "driver_id", "topic", "partition", "offset").allMatch(json::has)
                && !hasPayload(json);
    }

    /** An app's own message may have a {@code ts} and an object called {@code payload} too, but no place in a topic. */
    private static boolean hasPayload(JsonNode json) {
        boolean placed = json.has("offset") || json.has("partition");
        return (json.has("payload") || json.has("payload_base64"))
                && (placed || (json.has("ts") && !json.path("payload").isContainerNode()));
    }

    @Override
    public void add(Value value) {
        line = value.line();
        JsonNode json = value.isCutOff() ? LenientJson.readCutOff(value.bytes()) : value.json();
        if (json.path("records").isObject()) {
            json.path("records")
                    .properties()
                    .forEach(partition -> addMskPartition(partition.getKey(), partition.getValue()));
        } else if (isWithheld(json)) {
            withheld++;
        } else if (isQuarantined(json)) {
            TopicRecord record = fields(json).ofKcat();
            int element = json.path("index").asInt(Entry.WHOLE);
            store(record, record.receivedAt().toEpochMilli(), Entry.QUARANTINED, element);
        } else if (hasPayload(json) || (json.has("offset") && json.has("ts"))) {
            addInPartitionOrder(fields(json).ofKcat());
        } else if (isRpks(json)) {
            addInPartitionOrder(
                    json.has("timestampType")
                            ? fields(json).ofMsk()
                            : fields(json).ofRpk());
        } else if (value.bytes()[0] != '%') { // kcat's own remarks, where its stderr went to the file too
            String cause = json.isMissingNode() ? "this is not JSON, or it is cut short" : "this has no `payload`";
            throw file.problem(line, cause + ", but the file's other lines are Kafka records");
        }
    }

    @Override
    public void finish() {
        held.values().forEach(last -> release(last, last.record()));
        if (unplaced) {
            order.forEach(
                    entry -> spool.list(spool.store(spool.read(entry.slot()).at(entry.partition(), spool.size()))));
            return;
        }
        QuarantinedRecords records = new QuarantinedRecords(spool);
        order.forEach(records::add);
        records.flush();
    }

    @Override
    public long withheld() {
        return withheld;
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
            addInPartitionOrder(fields(record).ofMsk());
        }
    }

    /** For a dump without offsets. Its records are put in order of time alone, and then numbered. */
    void addUnplaced(TopicRecord record) {
        unplaced = true;
        store(record, record.receivedAt().toEpochMilli(), nextRank++, Entry.WHOLE);
    }

    void addInPartitionOrder(TopicRecord record) {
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
            record = record.withReceivedAt(neighbours);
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

    private EnvelopeFields fields(JsonNode json) {
        noteTopic(json.path("topic").textValue());
        return new EnvelopeFields(file, line, json);
    }
}
