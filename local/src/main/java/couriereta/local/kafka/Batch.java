package couriereta.local.kafka;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import couriereta.local.KafkaEvents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The records of one invocation, up to the batch size and to Lambda's 6 MB of JSON. */
final class Batch {

    /** Upper bounds on the JSON around the whole event and each header. */
    private static final int EVENT_BYTES = 4_096;

    private static final int HEADER_BYTES = 10;

    private final Map<String, List<KafkaEventRecord>> records = new LinkedHashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> nextOffsets = new HashMap<>();
    private final int batchSize;
    private int count;
    private long bytes = EVENT_BYTES;
    private boolean outOfBytes;

    Batch(int batchSize) {
        this.batchSize = batchSize;
    }

    /** Returns false for a record that must wait for the next batch. */
    boolean offer(ConsumerRecord<byte[], byte[]> record) {
        long size = jsonBytes(record);
        outOfBytes |= !isEmpty() && bytes + size > KafkaEvents.MAX_BYTES;
        if (isFull()) {
            return false;
        }
        var partition = new TopicPartition(record.topic(), record.partition());
        records.computeIfAbsent(partition.toString(), unused -> new ArrayList<>())
                .add(asLambdaSendsIt(record));
        nextOffsets.put(partition, new OffsetAndMetadata(record.offset() + 1));
        count++;
        bytes += size;
        return true;
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isFull() {
        return outOfBytes || count == batchSize;
    }

    KafkaEvent event(String bootstrapServers) {
        return KafkaEvent.builder()
                .withEventSource("aws:kafka")
                .withBootstrapServers(bootstrapServers)
                .withRecords(records)
                .build();
    }

    Map<TopicPartition, OffsetAndMetadata> nextOffsets() {
        return nextOffsets;
    }

    private static KafkaEventRecord asLambdaSendsIt(ConsumerRecord<byte[], byte[]> record) {
        return KafkaEventRecord.builder()
                .withTopic(record.topic())
                .withPartition(record.partition())
                .withOffset(record.offset())
                .withTimestamp(record.timestamp())
                .withTimestampType(record.timestampType().name())
                .withKey(base64(record.key()))
                .withValue(base64(record.value()))
                .withHeaders(Arrays.stream(record.headers().toArray())
                        .map(header -> Collections.singletonMap(header.key(), header.value()))
                        .toList())
                .build();
    }

    private static @Nullable String base64(byte @Nullable [] bytes) {
        return bytes == null ? null : Base64.getEncoder().encodeToString(bytes);
    }

    private static long jsonBytes(ConsumerRecord<byte[], byte[]> record) {
        long size = KafkaEvents.bytesInEvent(length(record.key()) + length(record.value()));
        for (Header header : record.headers()) {
            // A header's value is written as an array of numbers: "-128,".
            size += HEADER_BYTES + header.key().length() + length(header.value()) * 5;
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
