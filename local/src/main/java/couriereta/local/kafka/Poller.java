package couriereta.local.kafka;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Feeds some partitions to a function, one batch at a time: gather, invoke until it succeeds, commit. */
final class Poller implements Runnable {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final String brokerAddress;
    private final Batching batching;
    private final Consumer<KafkaEvent> function;
    private final Consumer<RuntimeException> onFailure;

    Poller(
            String brokerAddress,
            List<TopicPartition> partitions,
            Batching batching,
            Consumer<KafkaEvent> function,
            Consumer<RuntimeException> onFailure) {
        this.brokerAddress = brokerAddress;
        this.batching = batching;
        this.function = function;
        this.onFailure = onFailure;
        consumer = newConsumer(brokerAddress);
        // Assigned, not subscribed: the successor of a killed poller need not wait for its session to expire.
        consumer.assign(partitions);
    }

    static KafkaConsumer<byte[], byte[]> newConsumer(String brokerAddress) {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        brokerAddress,
                        "group.id",
                        LocalBroker.CONSUMER_GROUP,
                        "enable.auto.commit",
                        false,
                        "auto.offset.reset",
                        "earliest"),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    @Override
    public void run() {
        try (consumer) {
            while (stopped.getCount() > 0) {
                Batch batch = new Batch(batching.batchSize());
                if (untilItSucceeds(() -> gather(batch))
                        && !batch.isEmpty()
                        && untilItSucceeds(() -> function.accept(batch.event(brokerAddress)))) {
                    untilItSucceeds(() -> consumer.commitSync(batch.nextOffsets()));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** What is not committed by now goes to the next poller. */
    void stop() {
        stopped.countDown();
        consumer.wakeup();
    }

    /** As on Lambda, the window opens when the previous invocation has ended. */
    private void gather(Batch batch) {
        long closesAt = System.nanoTime() + batching.window().toNanos();
        for (long left = batching.window().toNanos();
                left > 0 && !batch.isFull();
                left = closesAt - System.nanoTime()) {
            if (fetched.isEmpty()) {
                consumer.poll(Duration.ofNanos(left)).forEach(fetched::addLast);
            }
            while (!fetched.isEmpty() && batch.offer(fetched.getFirst())) {
                fetched.removeFirst();
            }
        }
    }

    /** Returns false if the poller was stopped first. */
    private boolean untilItSucceeds(Runnable step) throws InterruptedException {
        long pauseMs = FIRST_PAUSE.toMillis();
        while (true) {
            try {
                step.run();
                return true;
            } catch (WakeupException stopping) {
                return false;
            } catch (RuntimeException e) {
                onFailure.accept(e);
            }
            if (stopped.await(pauseMs, TimeUnit.MILLISECONDS)) {
                return false;
            }
            pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE.toMillis());
        }
    }
}
