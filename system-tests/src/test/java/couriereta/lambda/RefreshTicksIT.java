package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.route.Delivery;
import couriereta.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runs of refresh within a minute, through a mock of the queue. */
class RefreshTicksIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    /** Lambda stops a chain of its own invocations at about 16. */
    private static final int RECURSION_LIMIT = 15;

    private final Queue<JsonNode> sent = new ConcurrentLinkedQueue<>();
    private int everySeconds = 10;

    @BeforeEach
    void catchMessages() {
        RIG.proxy.rule = new MockQueue(sent::add).before(FaultProxy.Call::forward);
    }

    @Test
    void newOrderReassignmentAndRemovalReachTheRowsWithTheNextTickAndATickThatComesTwiceRunsOnce() {
        RIG.stack.deliveries().put(List.of(stop("moved", "ana"), stop("done", "eva")));
        RIG.refresh(variables());
        JsonNode first = sent.remove();
        RIG.stack.deliveries().put(List.of(stop("moved", "bea"), stop("new", "ana")));
        RIG.stack.deliveries().remove(List.of("done"));

        RIG.clock.set(Samples.at(first.get("DelaySeconds").asInt()));
        deliver(first);
        deliver(first);

        assertThat(RIG.clock.instant()).isEqualTo(Samples.at(10));
        assertThat(RIG.stack.dynamo().rows())
                .map(row -> row.deliveryId() + " " + row.courierId())
                .containsExactlyInAnyOrder("moved bea", "new ana");
        assertThat(sent).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "5, 11", "10, 5", "30, 1"})
    void ticksEndWithinTheirMinuteAndUnderLambdasRecursionLimit(int every, int ticks) {
        everySeconds = every;
        RIG.refresh(variables());

        int delivered = 0;
        for (JsonNode message = sent.poll(); message != null; message = sent.poll()) {
            RIG.clock.set(
                    RIG.clock.instant().plusSeconds(message.get("DelaySeconds").asInt()));
            deliver(message);
            delivered++;
        }

        assertThat(RIG.clock.instant()).isBefore(Samples.at(60));
        assertThat(delivered).isEqualTo(ticks);
        assertThat(delivered + 2)
                .as("with the scheduled run, and the last tick's shards")
                .isLessThanOrEqualTo(RECURSION_LIMIT);
    }

    @Test
    void noSettingMakesALongerChain() {
        everySeconds = 4;

        assertThatThrownBy(() -> RIG.refresh(variables())).hasMessageContaining("ETA_CHANGES_SECONDS");
    }

    private String[] variables() {
        return new String[] {
            "ETA_CHANGES_QUEUE_URL", "http://127.0.0.1/changes", "ETA_CHANGES_SECONDS", String.valueOf(everySeconds)
        };
    }

    private void deliver(JsonNode message) {
        new RefreshHandler(RIG.platform(variables()))
                .handleRequest(
                        Map.of(
                                "Records",
                                List.of(Map.of(
                                        "body", message.get("MessageBody").asText()))),
                        Rig.context());
    }

    private static Delivery stop(String id, String courierId) {
        return Samples.stop(id, Samples.DOOR, 900, courierId, 1);
    }
}
