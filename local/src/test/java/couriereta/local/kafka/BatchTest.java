package couriereta.local.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.local.KafkaEvents;
import java.io.IOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
    private static final int SIX_MB = 6 * 1024 * 1024;

    @Test
    void closesAtTheBatchSize() {
        var batch = new Batch(2);

        assertThat(batch.offer(record(0, 7, 10))).isTrue();
        assertThat(batch.isFull()).isFalse();
        assertThat(batch.offer(record(1, 3, 10))).isTrue();
        assertThat(batch.isFull()).isTrue();
        assertThat(batch.offer(record(0, 8, 10))).isFalse();

        assertThat(batch.event("broker").getRecords()).containsOnlyKeys("driver.location-0", "driver.location-1");
        assertThat(batch.nextOffsets()
                        .get(new TopicPartition(LocalBroker.TOPIC, 0))
                        .offset())
                .isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {600, 100_000})
    void closesJustUnderSixMegabytesOfJson(int valueBytes) throws IOException {
        var batch = new Batch(KafkaEvents.MAX_RECORDS);
        for (long offset = 1_000_000_000; !batch.isFull(); offset++) {
            batch.offer(record(0, offset, valueBytes));
        }

        var json = new JsonMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);
        assertThat(json.writeValueAsBytes(batch.event("broker")).length).isBetween(SIX_MB * 9 / 10, SIX_MB);
    }

    @Test
    void smallRecordDoesNotOvertakeOneThatDidNotFit() {
        var batch = new Batch(100);
        batch.offer(record(0, 0, 3_000_000));

        assertThat(batch.offer(record(0, 1, 3_000_000))).isFalse();
        assertThat(batch.offer(record(0, 2, 1))).isFalse();
    }

    private static ConsumerRecord<byte[], byte[]> record(int partition, long offset, int valueBytes) {
        return new ConsumerRecord<>(LocalBroker.TOPIC, partition, offset, new byte[8], new byte[valueBytes]);
    }
}
