package couriereta.local.kafka;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The records of one invocation, up to the batch size and to Lambda's 6 MB of JSON. */
final class Batch {

    /** An upper bound on the JSON around the whole event. */
    private static final int EVENT_BYTES = 4_096;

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
        TopicRecord fetched = asTopicRecord(record);
        long size = KafkaEvents.bytesInEvent(fetched);
        outOfBytes |= !isEmpty() && bytes + size > KafkaEvents.MAX_BYTES;
        if (isFull()) {
            return false;
        }
        var partition = new TopicPartition(record.topic(), record.partition());
        records.computeIfAbsent(partition.toString(), unused -> new ArrayList<>())
                .add(KafkaEvents.asLambdaSendsIt(fetched, record.timestampType().name()));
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

    private static TopicRecord asTopicRecord(ConsumerRecord<byte[], byte[]> record) {
        return new TopicRecord(
                record.topic(),
                record.partition(),
                record.offset(),
                Instant.ofEpochMilli(record.timestamp()),
                record.key(),
                Arrays.stream(record.headers().toArray())
                        .map(header -> new TopicRecord.Header(header.key(), header.value()))
                        .toList(),
                record.value());
    }
}
