package couriereta.local.kafka;

import couriereta.local.KafkaEvents;
import java.time.Duration;

/**
 * The settings of an event source mapping.
 *
 * @param pollers how many invocations may run at once; each poller has its own share of the partitions
 */
public record Batching(Duration window, int batchSize, int pollers) {

    public Batching {
        if (window.isNegative()
                || window.isZero()
                || batchSize < 1
                || batchSize > KafkaEvents.MAX_RECORDS
                || pollers < 1) {
            throw new IllegalArgumentException("needs a window, 1 to %d records and a poller; got %s, %d and %d"
                    .formatted(KafkaEvents.MAX_RECORDS, window, batchSize, pollers));
        }
    }
}
