package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.estimate.EtaRow;
import couriereta.local.LocalContext;
import couriereta.testing.Samples;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Thirty couriers in three shards, through a mock of Lambda's Invoke. */
class ShardsIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    private final AtomicInteger invocations = new AtomicInteger();

    @BeforeEach
    void thirtyStopsAtRisk() {
        RIG.stack
                .deliveries()
                .put(IntStream.range(0, 30)
                        .mapToObj(n -> Samples.stop("d" + n, Samples.DOOR, 600, "c" + n, 1))
                        .toList());
    }

    @Test
    void refreshInvokesItselfForTheRowsOfAllButOneShard() {
        answerWith(new RefreshHandler(platform()), 0);

        assertThat(new RefreshHandler(platform()).run(onLambda())).containsEntry("RowsRescored", 30L);

        assertThat(invocations).hasValue(2);
        assertThat(RIG.rows()).hasSize(30);
    }

    @Test
    void watchPublishesTheSumOfItsShardsOnce() {
        RIG.refresh();
        RIG.clock.set(Samples.at(60));
        RIG.log.clear();
        answerWith(new WatchHandler(platform()), 0);

        assertThat(new WatchHandler(platform()).run(onLambda()))
                .containsEntry("AtRisk", 30L)
                .containsEntry("CacheAge", 60L);

        assertThat(invocations).hasValue(2);
        assertThat(RIG.log).filteredOn(line -> line.contains("\"Heartbeat\":1")).hasSize(1);
        assertThat(RIG.log).filteredOn(line -> line.contains("\"AtRisk\":")).hasSize(1);
    }

    @Test
    void shardThatDiesStopsTheHeartbeatAndTheGaugesButNotTheOtherShards() {
        RIG.refresh();
        RIG.clock.set(Samples.at(700));
        RIG.log.clear();
        answerWith(new WatchHandler(platform()), 1);

        assertThatThrownBy(() -> new WatchHandler(platform()).run(onLambda()))
                .hasMessageContaining("1 of 3 shards failed");

        assertThat(RIG.log).isEmpty();
        assertThat(RIG.stack.dynamo().rows()).filteredOn(EtaRow::isOverdue).hasSize(20);
    }

    /** The invocation with this number is refused. */
    private void answerWith(RequestHandler<Object, Object> handler, int refused) {
        RIG.proxy.rule = call -> {
            if (!call.body().has("shard")) {
                return call.forward();
            }
            return invocations.incrementAndGet() == refused
                    ? FaultProxy.Reply.error(403, "AccessDeniedException")
                    : FaultProxy.Reply.ok(FaultProxy.JSON.valueToTree(handler.handleRequest(
                            FaultProxy.JSON.convertValue(call.body(), Map.class), Rig.context())));
        };
    }

    private static Platform platform() {
        Platform local = RIG.platform("ETA_SHARD_DELIVERIES", "10");
        return new Platform(
                local.settings(),
                local.clock(),
                local.clients(),
                local.log(),
                context -> new ShardInvocations(local.clients(), context));
    }

    private static LocalContext onLambda() {
        return new LocalContext("test", Duration.ofMinutes(2)) {
            @Override
            public String getInvokedFunctionArn() {
                return "arn:aws:lambda:eu-west-1:000000000000:function:test:live";
            }
        };
    }
}
