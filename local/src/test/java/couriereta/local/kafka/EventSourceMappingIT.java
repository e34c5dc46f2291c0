package couriereta.local.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent.KafkaEventRecord;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each test leaves the topic drained for the next. */
class EventSourceMappingIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final Duration NEVER = Duration.ofHours(1);

    private static LocalBroker broker;
    private static Producer<String, String> producer;

    private final List<KafkaEvent> invocations = new CopyOnWriteArrayList<>();
    private final List<RuntimeException> failures = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void startBroker() {
        broker = LocalBroker.start(0, 2);
        producer = broker.newProducer();
    }

    @AfterAll
    static void stopBroker() {
        producer.close();
        broker.close();
    }

    @Test
    void windowClosesABatchThatIsNotFullAndTheBrokerStampsItsRecords() {
        long before = System.currentTimeMillis();
        var tombstone = new ProducerRecord<String, String>(LocalBroker.TOPIC, 1, 1_000L, "DRV-1", null);
        tombstone.headers().add("app", new byte[] {1});
        send(tombstone);

        drain(new Batching(SHORT, 100, 1), event -> {});

        assertThat(invocations).hasSize(1);
        KafkaEventRecord record =
                invocations.get(0).getRecords().get("driver.location-1").get(0);
        assertThat(record.getTimestamp()).isGreaterThanOrEqualTo(before);
        assertThat(record.getTimestampType()).isEqualTo("LOG_APPEND_TIME");
        assertThat(decoded(record.getKey())).isEqualTo("DRV-1");
        assertThat(record.getValue()).isNull();
        assertThat(record.getHeaders().get(0).get("app")).containsExactly(1);
    }

    @Test
    void fullBatchDoesNotWaitForTheWindow() {
        send(0, "a", "b", "c", "d");

        drain(new Batching(NEVER, 2, 1), event -> {});

        assertThat(batches()).containsExactly("ab", "cd");
    }

    @Test
    void failedBatchIsRetriedWholeBeforeAnythingNewer() {
        send(0, "a", "b", "c", "d");

        drain(new Batching(NEVER, 2, 1), event -> {
            if (invocations.size() <= 2) {
                throw new IllegalStateException("down");
            }
        });

        assertThat(batches()).containsExactly("ab", "ab", "ab", "cd");
        assertThat(failures).hasSize(2);
    }

    @Test
    void batchThatNeverSucceededGoesToTheNextPoller() {
        send(0, "a", "b");
        var failing = start(new Batching(NEVER, 1, 1), event -> {
            if (invocations.size() > 1) {
                throw new IllegalStateException("down");
            }
        });
        try (failing) {
            await().atMost(PATIENCE).until(() -> !failures.isEmpty());
        }
        assertThat(broker.lag()).isEqualTo(1);
        invocations.clear();

        drain(new Batching(NEVER, 1, 1), event -> {});

        assertThat(batches()).containsExactly("b");
    }

    @Test
    void slowInvocationHoldsUpItsOwnPartitionOnly() {
        var release = new CompletableFuture<Void>();
        send(0, "slow", "behind");
        var mapping = start(new Batching(NEVER, 1, 2), event -> {
            if (values(event).equals("slow")) {
                release.join();
            }
        });
        try (mapping) {
            await().atMost(PATIENCE).until(() -> !invocations.isEmpty());
            send(1, "beside");
            await().atMost(PATIENCE).until(() -> broker.lag() == 2);
            assertThat(batches()).containsExactly("slow", "beside");

            release.complete(null);
            await().atMost(PATIENCE).until(() -> broker.lag() == 0);
        }
        assertThat(batches()).containsExactly("slow", "beside", "behind");
    }

    @Test
    void mappingIsBehindUntilItsFunctionHasTakenWhatWasWaiting() {
        var release = new CompletableFuture<Void>();
        send(0, "a", "b", "c");
        try (var mapping = start(new Batching(SHORT, 2, 1), event -> {
            if (values(event).contains("c")) {
                release.join();
            }
        })) {
            await().atMost(PATIENCE).until(() -> String.join("", batches()).equals("abc"));
            assertThat(mapping.caughtUp()).isNotDone();
            assertThat(mapping.isBehind()).isTrue();

            release.complete(null);

            assertThat(mapping.caughtUp()).succeedsWithin(PATIENCE);
            await().atMost(PATIENCE).until(() -> !mapping.isBehind());
        }
    }

    @Test
    void takenPortIsNamed() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> LocalBroker.start(taken.getLocalPort(), 1))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("port " + taken.getLocalPort());
        }
    }

    private EventSourceMapping start(Batching batching, Consumer<KafkaEvent> function) {
        Consumer<KafkaEvent> recorded = invocations::add;
        return EventSourceMapping.start(
                LocalBroker.fixesAt(broker.address()), batching, recorded.andThen(function), failures::add);
    }

    private void drain(Batching batching, Consumer<KafkaEvent> function) {
        var mapping = start(batching, function);
        try (mapping) {
            await().atMost(PATIENCE).until(() -> broker.lag() == 0);
        }
    }

    private List<String> batches() {
        return invocations.stream().map(EventSourceMappingIT::values).toList();
    }

    private static void send(int partition, String... values) {
        for (String value : values) {
            send(new ProducerRecord<>(LocalBroker.TOPIC, partition, null, value));
        }
    }

    private static void send(ProducerRecord<String, String> record) {
        assertThat(producer.send(record)).succeedsWithin(PATIENCE);
    }

    private static String values(KafkaEvent event) {
        return event.getRecords().values().stream()
                .flatMap(List::stream)
                .map(record -> decoded(record.getValue()))
                .reduce("", String::concat);
    }

    private static String decoded(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
