package couriereta.lambda;

import static couriereta.lambda.Rig.fix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.FaultProxy.Call;
import couriereta.lambda.FaultProxy.Reply;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.TopicRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class IngestFaultsIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    /** A change of delivery, a resend, an older fix, a jump, junk, an idle courier and an unknown delivery. */
    private static final List<TopicRecord> BATCH = Rig.records(
            0,
            List.of(
                    fix("a", "d0", 30),
                    fix("a", "d0", 40),
                    fix("a", "d0", 40),
                    fix("a", "d1", 50),
                    fix("b", "d2", 45),
                    fix("b", "d2", 35),
                    fix("b", "d2", 55).replace("-3.7", "-3.9"),
                    "{junk",
                    fix("c", null, 50),
                    fix("e", "unknown", 50)));

    private static final List<String> ACCEPTED = List.of("a@30", "a@40", "a@50", "b@45", "b@35", "e@50");

    private Map<String, Long> undisturbedCounts;
    private Set<Map<String, AttributeValue>> undisturbedRows;

    @BeforeEach
    void runOnceUndisturbed() throws IOException {
        RIG.order(3, 200);
        undisturbedCounts = ingest();
        undisturbedRows = RIG.rows();
        assertThat(undisturbedRows).hasSize(3);
        startAgain();
    }

    @Test
    void retryAfterACrashAtEachCallFindsTheSameRowsAndLosesNothing() throws IOException {
        List<String> operations = new CopyOnWriteArrayList<>();
        RIG.proxy.rule = call -> {
            operations.add(call.operation());
            return call.forward();
        };
        ingest();
        assertThat(operations).hasSize(17).containsOnly("BatchGetItem", "PutItem", "PutRecordBatch");

        for (int survived = 0; survived < operations.size(); survived++) {
            startAgain();
            AtomicInteger left = new AtomicInteger(survived);
            RIG.proxy.rule = call -> {
                Reply done = call.forward();
                return left.getAndDecrement() > 0 ? done : Reply.error(400, "Killed");
            };
            assertThatThrownBy(IngestFaultsIT::ingest).hasMessageContaining("Killed");

            RIG.proxy.rule = Call::forward;
            assertSameEnd(ingest());
        }
    }

    @ParameterizedTest
    @CsvSource({"400, ThrottlingException", "500, InternalServerError"})
    void passingErrorsAreRetriedWithinTheInvocation(int status, String type) throws IOException {
        Set<String> failedOnce = ConcurrentHashMap.newKeySet();
        RIG.proxy.rule = call -> failedOnce.add(call.operation()) ? Reply.error(status, type) : call.forward();

        assertSameEnd(ingest());
        assertThat(failedOnce).hasSize(3);
        assertThat(RIG.history()).doesNotHaveDuplicates();
    }

    @Test
    void writeWhoseReplyIsLostIsNotMistakenForARival() throws IOException {
        Set<JsonNode> lost = ConcurrentHashMap.newKeySet();
        RIG.proxy.rule = call -> {
            Reply reply = call.forward();
            return !call.operation().equals("BatchGetItem")
                            && lost.add(call.body())
                            && lost.size() % 2 == 1
                            && lost.size() < 12
                    ? null
                    : reply;
        };

        assertSameEnd(ingest());
    }

    @Test
    void unprocessedKeysAreAskedForAgain() throws IOException {
        RIG.proxy.rule = call -> {
            if (!call.operation().equals("BatchGetItem")) {
                return call.forward();
            }
            ObjectNode unprocessed = call.body().get("RequestItems").deepCopy();
            ArrayNode rest = (ArrayNode) unprocessed.findValue("Keys");
            ((ArrayNode) call.body().findValue("Keys")).removeAll().add(rest.remove(0));
            ObjectNode reply = (ObjectNode) call.forward().body();
            return Reply.ok(rest.isEmpty() ? reply : reply.set("UnprocessedKeys", unprocessed));
        };

        assertSameEnd(ingest());
    }

    @Test
    void onlyTheRecordsThatFirehoseRefusedAreSentAgain() {
        List<Integer> recordsPerCall = new CopyOnWriteArrayList<>();
        RIG.proxy.rule = call -> {
            if (!call.operation().equals("PutRecordBatch")) {
                return call.forward();
            }
            ArrayNode records = (ArrayNode) call.body().get("Records");
            recordsPerCall.add(records.size());
            if (records.size() == 1) {
                return call.forward();
            }
            records.remove(1);
            ObjectNode reply = ((ObjectNode) call.forward().body()).put("FailedPutCount", 1);
            ((ArrayNode) reply.get("RequestResponses")).insertObject(1).put("ErrorCode", "ServiceUnavailableException");
            return Reply.ok(reply);
        };

        RIG.ingest(Rig.records(
                0,
                IntStream.range(-1140, 60)
                        .mapToObj(second -> fix("a", "d0", second))
                        .toList()));

        assertThat(recordsPerCall).containsExactly(3, 1);
        assertThat(RIG.history()).hasSize(1200).doesNotHaveDuplicates();
    }

    @Test
    void throttlingIsRetriedFarBeyondTheSdksOwnAttempts() throws IOException {
        AtomicInteger refusals = new AtomicInteger(5);
        RIG.proxy.rule = call -> call.operation().equals("PutItem") && refusals.getAndDecrement() > 0
                ? Reply.error(400, "ProvisionedThroughputExceededException")
                : call.forward();

        assertSameEnd(ingest());
    }

    @Test
    void batchFailsAfterItsRowsAreWrittenOnlyWhenTheBacklogIsDownToo() throws IOException {
        RIG.proxy.rule = call -> call.operation().matches("PutRecordBatch|SendMessage")
                ? Reply.error(400, "AccessDeniedException")
                : call.forward();

        assertThatThrownBy(() -> RIG.ingest(BATCH, "ETA_ESTIMATOR", "adaptive", "ETA_BACKLOG_QUEUE_URL", "backlog"))
                .isInstanceOf(SdkException.class);
        assertThat(RIG.rows()).isEqualTo(undisturbedRows);

        RIG.proxy.rule = Call::forward;
        assertSameEnd(ingest());
    }

    @Test
    void whatFirehoseRefusesWaitsInTheBacklogAndComesBackUnchanged() throws IOException {
        MockQueue queue = new MockQueue();
        AtomicInteger tries = new AtomicInteger();
        RIG.proxy.rule = queue.before(call -> call.operation().equals("PutRecordBatch") && tries.incrementAndGet() > 0
                ? Reply.error(400, "ResourceNotFoundException")
                : call.forward());
        Platform platform = RIG.platform("ETA_ESTIMATOR", "adaptive", "ETA_BACKLOG_QUEUE_URL", "backlog");
        IngestHandler handler = new IngestHandler(platform);

        Map<String, Long> counts = handler.handleRequest(KafkaEvents.of(BATCH), Rig.context());
        handler.handleRequest(KafkaEvents.of(Rig.records(1, List.of("not XML: \uFFFF"))), Rig.context());
        assertThat(tries).as("Firehose is left alone after a failure").hasValue(1);
        assertThatThrownBy(() -> queue.deliverTo(new RestoreHandler(platform))).isInstanceOf(SdkException.class);
        RIG.proxy.rule = Call::forward;
        queue.deliverTo(new RestoreHandler(platform));

        assertSameEnd(counts);
        assertThat(RIG.history()).doesNotHaveDuplicates();
        assertThat(FaultProxy.JSON
                        .readTree(RIG.quarantine().get(2))
                        .get("payload")
                        .asText())
                .isEqualTo("not XML: \uFFFF");
    }

    @Test
    void callThatHangsIsGivenUpBeforeTheDeadlineAndTheRetryFinishes() throws IOException {
        CountDownLatch never = new CountDownLatch(1);
        RIG.proxy.rule = call -> {
            if (call.writesTo("delivery_etas")) {
                never.await();
                return null;
            }
            return call.forward();
        };
        IngestHandler handler = new IngestHandler(RIG.platform("ETA_ESTIMATOR", "adaptive"));

        assertThatThrownBy(() ->
                        handler.handleRequest(KafkaEvents.of(BATCH), new LocalContext("ingest", Duration.ofSeconds(3))))
                .isInstanceOf(ApiCallTimeoutException.class);

        RIG.proxy.rule = Call::forward;
        never.countDown();
        assertSameEnd(ingest());
    }

    private static void startAgain() throws IOException {
        RIG.reset();
        RIG.order(3, 200);
    }

    /** One call at a time, so that each can be the last; with the estimator that has the most state to get wrong. */
    private static Map<String, Long> ingest() {
        return RIG.ingest(BATCH, "ETA_PARALLELISM", "1", "ETA_ESTIMATOR", "adaptive");
    }

    private void assertSameEnd(Map<String, Long> counts) throws IOException {
        assertThat(counts).isEqualTo(undisturbedCounts);
        assertThat(RIG.rows()).isEqualTo(undisturbedRows);
        assertThat(RIG.history()).hasSameElementsAs(ACCEPTED);
        assertThat(RIG.quarantine())
                .anyMatch(line -> line.contains("\"jump\""))
                .anyMatch(line -> line.contains("\"malformed\""));
    }
}
