package couriereta.local.kafka;

import static java.util.stream.Collectors.groupingBy;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Invokes a function with the topic's records as Lambda does. A batch closes at its window, its size or 6 MB. A
 * partition has one invocation at a time. A batch that throws is retried whole, and is committed only once it succeeds.
 */
public final class EventSourceMapping implements AutoCloseable {
    private static final int GRACE_SECONDS = 2;

    private final List<Poller> pollers;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private EventSourceMapping(List<Poller> pollers) {
        this.pollers = pollers;
        pollers.forEach(threads::execute);
    }

    /**
     * Starts after the last committed batch, or at the beginning of the topic.
     *
     * @param function called from as many threads as there are pollers
     * @param onFailure told of each failed attempt
     */
    public static EventSourceMapping start(
            String brokerAddress,
            Batching batching,
            Consumer<KafkaEvent> function,
            Consumer<RuntimeException> onFailure) {
        return new EventSourceMapping(shareOut(brokerAddress, batching.pollers()).stream()
                .map(share -> new Poller(brokerAddress, share, batching, function, onFailure))
                .toList());
    }

    /** Gives running invocations a moment to end, then interrupts them. Their batches may be delivered again. */
    @Override
    public void close() {
        pollers.forEach(Poller::stop);
        threads.shutdown();
        try {
            if (!threads.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Collection<List<TopicPartition>> shareOut(String brokerAddress, int pollers) {
        try (var consumer = Poller.newConsumer(brokerAddress)) {
            return consumer.partitionsFor(LocalBroker.TOPIC).stream()
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .collect(groupingBy(partition -> partition.partition() % pollers))
                    .values();
        }
    }
}
