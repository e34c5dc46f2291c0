package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.EtaRow;
import couriereta.lambda.aurora.DataApiDeliverySource;
import couriereta.local.LocalContext;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.testing.Samples;
import couriereta.text.Shard;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shards through a mock of Lambda's Invoke, and changes through a mock of the queue, on real tables and PostgreSQL. */
class LargeFleetIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    private static final String[] SHARDED = {"ETA_SHARD_DELIVERIES", "10"};
    private static final String[] TICKING = {"ETA_CHANGES_QUEUE_URL", "http://127.0.0.1/changes"};

    private final Queue<JsonNode> sent = new ConcurrentLinkedQueue<>();

    private static LocalContext onLambda() {
        return new LocalContext("watch", Duration.ofMinutes(2)) {
            @Override
            public String getInvokedFunctionArn() {
                return "arn:aws:lambda:eu-west-1:000000000000:function:watch:live";
            }
        };
    }

    private static void runShardsBut(int broken) {
        RIG.proxy.rule = call -> {
            if (!call.body().has("shards")) {
                return call.forward();
            }
            return call.body().get("shard").asInt() == broken
                    ? FaultProxy.Reply.error(403, "AccessDeniedException")
                    : FaultProxy.Reply.ok(FaultProxy.JSON.valueToTree(new WatchHandler(RIG.platform(SHARDED))
                            .handleRequest(FaultProxy.JSON.convertValue(call.body(), Map.class), Rig.context())));
        };
    }

    @Test
    void shardsAreInvokedAndTheirGaugesPublishedOnce() {
        RIG.order(30, 600);
        RIG.watch();
        RIG.log.clear();
        runShardsBut(-1);

        assertThat(new WatchHandler(RIG.platform(SHARDED)).handleRequest(null, onLambda()))
                .containsEntry("AtRisk", 30L)
                .containsEntry("CacheAge", 60L);

        assertThat(RIG.log).filteredOn(line -> line.contains("\"Heartbeat\":1")).hasSize(1);
        assertThat(RIG.log).filteredOn(line -> line.contains("\"AtRisk\":")).hasSize(1);
    }

    @Test
    void aShardThatDiesStopsTheHeartbeatAndTheGaugesButNotTheOtherShards() {
        RIG.order(30, 600);
        RIG.log.clear();
        runShardsBut(1);

        assertThatThrownBy(() -> new WatchHandler(RIG.platform(SHARDED)).handleRequest(null, onLambda()))
                .hasMessageContaining("1 of 3 shards failed");

        assertThat(RIG.log).isEmpty();
        assertThat(RIG.rows()).hasSizeBetween(1, 29);
    }

    @Test
    void aReassignmentReachesItsRowWithTheNextTickAndATickThatComesTwiceRunsOnce() {
        catchMessages();
        place(Samples.stop("d", Samples.DOOR, 900, "ana", 1));
        RIG.refresh(TICKING);
        JsonNode first = sent.remove();
        assertThat(first.get("DelaySeconds").asInt()).isEqualTo(10);

        RIG.clock.set(Samples.at(10));
        place(Samples.stop("d", Samples.DOOR, 900, "bea", 1));
        deliver(first, TICKING);
        deliver(first, TICKING);

        assertThat(RIG.stack.dynamo().rows()).extracting(EtaRow::courierId).containsExactly("bea");
        assertThat(sent).hasSize(1);
    }

    @Test
    void ticksEndWithinTheirMinuteAndNeedAnUpdatedAt() {
        catchMessages();
        RIG.stack.deliveries().put(List.of(Samples.delivery("d", 900)));
        RIG.refresh(TICKING);
        assertThat(sent).isEmpty();

        place(Samples.delivery("d", 900));
        RIG.refresh(TICKING);
        List<Long> seconds = new ArrayList<>();
        for (JsonNode message = sent.poll(); message != null; message = sent.poll()) {
            RIG.clock.set(
                    RIG.clock.instant().plusSeconds(message.get("DelaySeconds").asInt()));
            seconds.add(Duration.between(Samples.NOON, RIG.clock.instant()).toSeconds());
            deliver(message, TICKING);
        }
        assertThat(seconds).containsExactly(10L, 20L, 30L, 40L, 50L);
    }

    @Test
    void ticksCarryOnTheRoundOfSlicesThatTheMinutesRunBegan() {
        String[] sliced = {TICKING[0], TICKING[1], "ETA_SLICE_DELIVERIES", "10"};
        catchMessages();
        IntStream.range(0, 30).forEach(n -> place(Samples.delivery("d" + n, 900)));
        RIG.clock.set(Samples.at(60));

        RIG.refresh(sliced);
        assertThat(RIG.rows()).hasSizeBetween(1, 29);
        for (int seconds : new int[] {70, 80}) {
            RIG.clock.set(Samples.at(seconds));
            deliver(sent.remove(), sliced);
        }

        assertThat(RIG.rows()).hasSize(30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"updated_at", "updated_at AT TIME ZONE 'America/Lima'"})
    void onlyChangedRowsAreReadWhetherOrNotTheColumnHasAZone(String column) throws SQLException {
        place(Samples.delivery("old", 900));
        RIG.clock.set(Samples.at(60));
        place(Samples.delivery("new", 900));
        view("delivery_id", column);

        assertThat(source("America/Lima").stamped().changedSince(Samples.at(30)).deliveries())
                .extracting(Delivery::id)
                .containsExactly("new");
    }

    @Test
    void aColumnOfAnotherTypeIsAsGoodAsNone() throws SQLException {
        place(Samples.delivery("d", 900));
        view("delivery_id", "extract(epoch FROM updated_at)");
        assertThat(source("UTC").stamped()).isNull();
    }

    @Test
    void slicesHoldEachRowOnceAndAPaddedIdIsNotTakenForFinished() throws SQLException {
        IntStream.range(0, 30).forEach(n -> place(Samples.delivery("d'" + n, 900)));
        view("' ' || delivery_id || chr(9)", "updated_at");
        DeliverySource.Stamped parts = source("UTC").stamped();

        assertThat(parts.count()).isEqualTo(30);
        assertThat(Shard.allFor(30, 10).stream().flatMap(slice -> parts.read(slice).deliveries().stream()))
                .hasSize(30)
                .doesNotHaveDuplicates();
        assertThat(parts.missing(Set.of("d'1", "d'29", "d'30", "x,y"))).containsExactlyInAnyOrder("d'30", "x,y");
    }

    private void catchMessages() {
        RIG.proxy.rule = new MockQueue(sent::add).before(FaultProxy.Call::forward);
    }

    private static void deliver(JsonNode message, String... variables) {
        new RefreshHandler(RIG.platform(variables))
                .handleRequest(
                        Map.of(
                                "Records",
                                List.of(Map.of(
                                        "body", message.get("MessageBody").asText()))),
                        Rig.context());
    }

    private static void place(Delivery delivery) {
        RIG.stack.deliveries().put(List.of(delivery));
        RIG.stack.deliveries().stamp(List.of(delivery.id()), RIG.clock.instant());
    }

    private static void view(String id, String updatedAt) throws SQLException {
        try (Connection connection = RIG.stack.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute(
                    "DROP VIEW IF EXISTS mine; CREATE VIEW mine AS SELECT %s AS delivery_id, dest_lat, dest_lon, promised_eta, zone, client_b2b, %s AS updated_at FROM active_deliveries"
                            .formatted(id, updatedAt));
        }
    }

    private static DeliverySource source(String zone) {
        Platform platform = RIG.platform("ETA_DELIVERIES_TABLE", "mine");
        return new DataApiDeliverySource(
                platform.clients().dataApi(),
                platform.settings().resources().database(),
                ZoneId.of(zone),
                platform.calls(Duration.ofMinutes(2)));
    }
}
