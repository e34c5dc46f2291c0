package couriereta.replay.files;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.TopicRecord;
import couriereta.replay.files.ValueSplitter.Value;
import couriereta.text.Timestamps;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each bare value what Kafka would have: its courier's partition, an offset and a receipt time. */
final class BareFixes implements EventsFile.Form {
    private static final int PARTITIONS = 12;

    /** More records than a tunnel holds back, so that one courier's burst cannot outvote the fleet. */
    private static final int LOOKAHEAD_RECORDS = 128;

    private static final long LOOKAHEAD_BYTES = 32 << 20;

    private record Waiting(
            Value value, int partition, @Nullable Instant claim) {}

    private final InputFile file;
    private final ZoneId zone;
    private final RecordSpool spool;
    private final ReceiptClock clock = new ReceiptClock();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Deque<Instant> claims = new ArrayDeque<>();
    private long waitingBytes;
    private Instant lastClaim = Instant.EPOCH;
    private long nextOffset;

    BareFixes(InputFile file, ZoneId zone, RecordSpool spool) {
        this.file = file;
        this.zone = zone;
        this.spool = spool;
    }

    @Override
    public void add(Value value, JsonNode json) {
        if (Envelopes.recognize(json)) {
            throw file.problem(value.line(), "a Kafka record in a file of bare fixes; replay them apart");
        }
        Instant claim = newestTimestamp(json);
        String courier =
                (json.isArray() ? json.path(0) : json).path("driver_id").asText();
        waiting.add(new Waiting(value, Math.floorMod(courier.strip().hashCode(), PARTITIONS), claim));
        waitingBytes += value.bytes().length;
        if (claim != null) {
            claims.add(claim);
            lastClaim = claim;
        }
        while (claims.size() > LOOKAHEAD_RECORDS || waitingBytes > LOOKAHEAD_BYTES) {
            if (clock.now() == null && claims.isEmpty()) {
                throw file.problem(value.line(), "no record so far has a `timestamp` in ISO 8601 or as an epoch");
            }
            release();
        }
    }

    @Override
    public void finish() {
        while (!waiting.isEmpty()) {
            release();
        }
    }

    private void release() {
        Waiting next = waiting.remove();
        waitingBytes -= next.value().bytes().length;
        Instant receivedAt = next.claim() == null ? unclaimed() : clock.receive(claims.remove(), claims);
        TopicRecord record = new TopicRecord(
                next.partition(), nextOffset++, receivedAt, next.value().bytes());
        spool.list(spool.store(record));
    }

    /** Junk arrives with the record before it or, at the start of the file, with the first that has a time. */
    private Instant unclaimed() {
        Instant now = clock.now();
        if (now != null) {
            return now;
        }
        List<Instant> ahead = List.copyOf(claims);
        return ahead.isEmpty()
                ? Instant.EPOCH
                : new ReceiptClock().receive(ahead.get(0), ahead.subList(1, ahead.size()));
    }

    private @Nullable Instant newestTimestamp(JsonNode json) {
        Instant newest = null;
        for (JsonNode fix : json.isArray() ? json : List.of(json)) {
            Instant time = Timestamps.parse(fix.path("timestamp").asText().strip(), zone, lastClaim);
            if (time != null && !time.isBefore(requireNonNullElse(newest, time))) {
                newest = time;
            }
        }
        return newest;
    }
}
