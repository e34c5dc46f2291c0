package couriereta.local;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Wraps records as Lambda's MSK poller does. */
public final class KafkaEvents {
    /** Lambda's limits on one event. */
    public static final int MAX_RECORDS = 10_000;

    public static final int MAX_BYTES = 6 << 20;

    private static final int RECORD_METADATA_BYTES = 180;

    private KafkaEvents() {}

    public static KafkaEvent of(List<TopicRecord> records) {
        Map<String, List<KafkaEventRecord>> byPartition = new LinkedHashMap<>();
        for (TopicRecord record : records) {
            byte[] value = record.value();
            byPartition
                    .computeIfAbsent(record.topic() + "-" + record.partition(), partition -> new ArrayList<>())
                    .add(KafkaEventRecord.builder()
                            .withTopic(record.topic())
                            .withPartition(record.partition())
                            .withOffset(record.offset())
                            .withTimestamp(record.receivedAt().toEpochMilli())
                            .withTimestampType("LOG_APPEND_TIME")
                            .withValue(
                                    value == null ? null : Base64.getEncoder().encodeToString(value))
                            .withHeaders(List.of())
                            .build());
        }
        return KafkaEvent.builder()
                .withEventSource("aws:kafka")
                .withRecords(byPartition)
                .build();
    }

    /** At most what a record with this many bytes of key and value adds to its event, towards {@link #MAX_BYTES}. */
    public static long bytesInEvent(long bytes) {
        return RECORD_METADATA_BYTES + bytes * 4 / 3;
    }
}
