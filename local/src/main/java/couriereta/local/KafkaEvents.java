package couriereta.local;

import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import couriereta.fix.Envelope;
import couriereta.fix.Reading;
import couriereta.fix.RecordPosition;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.ArrivalOrder;
import couriereta.lambda.decode.FixDecoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Wraps records as Lambda's MSK poller does. */
public final class KafkaEvents {
    /** Lambda's limits on one event. */
    public static final int MAX_RECORDS = 10_000;

    public static final int MAX_BYTES = 6 << 20;

    /** Upper bounds on the JSON around each record and each header. */
    private static final int RECORD_METADATA_BYTES = 180;

    private static final int HEADER_BYTES = 10;

    /** A header's value is written as an array of numbers: "-128,". */
    private static final int BYTES_PER_HEADER_BYTE = 5;

    private static final byte[] NO_VALUE = {};

    private KafkaEvents() {}

    public static KafkaEvent of(List<TopicRecord> records) {
        return KafkaEvent.builder()
                .withEventSource("aws:kafka")
                .withRecords(byPartition(records, record -> asLambdaSendsIt(record, "LOG_APPEND_TIME")))
                .build();
    }

    /** What the handler makes of such an event, without the way through base64. */
    public static IngestHandler.Report feed(
            List<TopicRecord> records, FixDecoder decoder, Function<List<Reading>, IngestReport> ingest, Instant now) {
        return IngestHandler.feed(
                ArrivalOrder.of(
                        byPartition(records, record -> record).values(),
                        record -> record.receivedAt().toEpochMilli()),
                record -> decoder.decode(FixDecoder.receipt(
                        record.topic(),
                        new RecordPosition(record.partition(), record.offset(), 0),
                        record.receivedAt().toEpochMilli(),
                        requireNonNullElse(record.value(), NO_VALUE),
                        new Envelope(
                                record.key() == null ? null : ByteBuffer.wrap(record.key()),
                                decoder.headersOf(headersOf(record))),
                        now)),
                ingest);
    }

    private static <T> Map<String, List<T>> byPartition(List<TopicRecord> records, Function<TopicRecord, T> form) {
        Map<String, List<T>> byPartition = new LinkedHashMap<>();
        for (TopicRecord record : records) {
            byPartition
                    .computeIfAbsent(record.topic() + "-" + record.partition(), partition -> new ArrayList<>())
                    .add(form.apply(record));
        }
        return byPartition;
    }

    private static List<Map<String, byte[]>> headersOf(TopicRecord record) {
        List<Map<String, byte[]>> headers = new ArrayList<>();
        for (TopicRecord.Header header : record.headers()) {
            headers.add(Collections.singletonMap(header.name(), header.value()));
        }
        return headers;
    }

    public static KafkaEventRecord asLambdaSendsIt(TopicRecord record, String timestampType) {
        return KafkaEventRecord.builder()
                .withTopic(record.topic())
                .withPartition(record.partition())
                .withOffset(record.offset())
                .withTimestamp(record.receivedAt().toEpochMilli())
                .withTimestampType(timestampType)
                .withKey(base64(record.key()))
                .withValue(base64(record.value()))
                .withHeaders(headersOf(record))
                .build();
    }

    /** At most what a record adds to its event, towards {@link #MAX_BYTES}. */
    public static long bytesInEvent(TopicRecord record) {
        long bytes = RECORD_METADATA_BYTES + (length(record.key()) + length(record.value())) * 4 / 3;
        for (TopicRecord.Header header : record.headers()) {
            bytes += HEADER_BYTES + header.name().length() + length(header.value()) * BYTES_PER_HEADER_BYTE;
        }
        return bytes;
    }

    private static @Nullable String base64(byte @Nullable [] bytes) {
        return bytes == null ? null : Base64.getEncoder().encodeToString(bytes);
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
