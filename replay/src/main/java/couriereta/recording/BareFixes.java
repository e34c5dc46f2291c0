package couriereta.recording;

import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Envelope;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.decode.RawFix;
import couriereta.local.TopicRecord;
import couriereta.recording.ValueSplitter.Value;
import couriereta.text.Ids;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each bare value what Kafka would have: its courier's partition, an offset and a receipt time. */
final class BareFixes implements EventsFile.Form {
    private static final int PARTITIONS = 12;

    /** More records than a tunnel holds back, so that one courier's burst cannot outvote the fleet. */
    private static final int LOOKAHEAD_RECORDS = 128;

    private static final long LOOKAHEAD_BYTES = 32 << 20;

    private record Waiting(TopicRecord record, @Nullable Instant claim) {}

    private final InputFile file;
    private final FixDecoder decoder;
    private final boolean keyed;
    private final RecordSpool spool;
    private final ReceiptClock clock = new ReceiptClock();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Deque<Instant> claims = new ArrayDeque<>();
    private long waitingBytes;
    private Instant lastClaim = Instant.EPOCH;
    private long nextOffset;
    private long notJson;
    private long firstNotJsonLine;

    /** {@code keyed} if the lines are {@link ConsoleLine}s without a time. */
    BareFixes(InputFile file, FixDecoder decoder, boolean keyed, RecordSpool spool) {
        this.file = file;
        this.decoder = decoder;
        this.keyed = keyed;
        this.spool = spool;
    }

    @Override
    public void add(Value value) {
        if (Envelopes.recognize(value.json())) {
            throw file.problem(value.line(), "a Kafka record in a file of bare fixes; replay them apart");
        }
        if (keyed && ConsoleLine.isRemark(value.bytes())) {
            return;
        }
        TopicRecord record = keyed
                ? ConsoleLine.of(value.bytes()).toRecord(0, 0, lastClaim)
                : new TopicRecord(0, 0, lastClaim, value.bytes());
        List<RawFix> fixes = glance(record);
        byte[] bytes = record.value();
        if (fixes.isEmpty()
                && bytes != null
                && bytes.length > 0
                && LenientJson.read(bytes).isMissingNode()) {
            firstNotJsonLine = notJson == 0 ? value.line() : firstNotJsonLine;
            notJson++;
        }
        Instant claim = fixes.stream()
                .map(RawFix::eventTime)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        String courier = fixes.isEmpty() ? "" : requireNonNullElse(fixes.get(0).courierId(), "");
        waiting.add(new Waiting(
                record.at(Math.floorMod(Ids.fold(courier).hashCode(), PARTITIONS), nextOffset++), claim));
        waitingBytes += record.sizeBytes();
        if (claim != null) {
            claims.add(claim);
            lastClaim = claim;
        }
        while (claims.size() > LOOKAHEAD_RECORDS || waitingBytes > LOOKAHEAD_BYTES) {
            if (clock.now() == null && claims.isEmpty()) {
                throw file.problem(
                        value.line(),
                        "no record so far has a `timestamp` in ISO 8601 or as an epoch; `courier-eta check --records 1000` drafts a mapping");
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

    /** The quarantine knows such a value by its offset, which does not lead the user to its line. */
    @Override
    public List<String> warnings() {
        return notJson == 0
                ? List.of()
                : List.of(file.path() + ", line " + firstNotJsonLine + ": this is not JSON, so it is rejected"
                        + (notJson == 1 ? "" : ", like " + (notJson - 1) + " more after it"));
    }

    private void release() {
        Waiting next = waiting.remove();
        waitingBytes -= next.record().sizeBytes();
        Instant receivedAt = next.claim() == null ? unclaimed() : clock.receive(claims.remove(), claims);
        spool.list(spool.store(next.record().withReceivedAt(receivedAt)));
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

    private List<RawFix> glance(TopicRecord record) {
        byte[] key = record.key();
        return decoder.glance(new Receipt(
                record.topic(),
                new RecordPosition(0, 0, 0),
                Instant.EPOCH,
                record.receivedAt(),
                ByteBuffer.wrap(requireNonNullElse(record.value(), new byte[0])),
                new Envelope(key == null ? null : ByteBuffer.wrap(key), Map.of())));
    }
}
