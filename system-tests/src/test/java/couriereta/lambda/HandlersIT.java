package couriereta.lambda;

import static couriereta.lambda.Rig.fix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.EtaRow;
import couriereta.lambda.dynamo.Table;
import couriereta.local.TopicRecord;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.testing.Samples;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class HandlersIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @Test
    void oneQueryGivesAZonesAtRiskDeliveriesWorstFirst() {
        RIG.stack
                .deliveries()
                .put(List.of(
                        Samples.delivery("late", -120),
                        Samples.delivery("on time", 6000),
                        Samples.delivery("very late", -1200),
                        new Delivery("elsewhere", Samples.DOOR, Samples.at(-600), "retiro", "bakery", null, null)));
        RIG.refresh();
        RIG.watch();

        assertThat(RIG.stack
                        .dynamo()
                        .client()
                        .query(query -> query.tableName(
                                        RIG.stack.settings().resources().etasTable())
                                .indexName("at_risk_by_zone")
                                .keyConditionExpression("risk_zone = :zone")
                                .expressionAttributeValues(Map.of(":zone", AttributeValue.fromS("centro")))
                                .scanIndexForward(false))
                        .items())
                .extracting(
                        item -> item.get("delivery_id").s(),
                        item -> item.get("risk_level").s())
                .containsExactly(tuple("very late", "critical"), tuple("late", "medium"));
    }

    @Test
    void logsAreJsonWithNoCoordinatesAndNoIds() throws IOException {
        RIG.order(1, 600);
        RIG.ingest(Rig.records(
                0, List.of(fix("courier-7", "d0", 0), fix("courier-7", "d0", 5).replace("-3.7", "13.7"))));
        RIG.watch();

        for (String line : RIG.log) {
            assertThat(FaultProxy.JSON.readTree(line).has("_aws")).isTrue();
        }
        assertThat(String.join("\n", RIG.log))
                .contains("\"Reason\":\"outside_area\"")
                .doesNotContain("40.4", "3.7", "courier-7", "\"d0\"");
    }

    @Test
    void largestBatchFromOneCourierIsAcceptedWholeTwice() {
        RIG.order(1, 600);
        String padding = " ".repeat(200);
        List<TopicRecord> batch = Rig.records(
                0,
                IntStream.range(-9940, 60)
                        .mapToObj(second -> fix("a", "d0", second) + padding)
                        .toList());

        assertThat(RIG.ingest(batch)).containsEntry("Accepted", 10_000L);
        assertThat(RIG.ingest(batch)).containsEntry("Accepted", 10_000L);
        assertThat(RIG.stack.dynamo().rows())
                .extracting(row -> row.sighting().eventTime())
                .containsExactly(Samples.at(59));
        assertThat(RIG.stack.dynamo().items(Table.TRACKS))
                .filteredOn(item -> item.containsKey("state"))
                .singleElement()
                .satisfies(
                        item -> assertThat(item.get("state").b().asByteArray()).hasSizeLessThan(2048));
    }

    @Test
    void arraysWithMoreFixesThanAreTakenAtOnceAllGetAnOutcome() throws IOException {
        String junk = "[" + "{},".repeat(14_999) + "{}]";

        assertThat(RIG.ingest(Rig.records(0, List.of(junk, junk, junk, "", " ".repeat(2 << 20)))))
                .containsEntry("Records", 5L)
                .containsEntry("Empty", 1L)
                .containsEntry("Rejected", 45_001L);
        assertThat(RIG.quarantine()).hasSize(45_001);
    }

    @Test
    void unreadableTrackAndForeignRowAreReplaced() {
        RIG.order(1, 600);
        Resources resources = RIG.stack.settings().resources();
        put(
                resources.tracksTable(),
                Map.of(
                        "driver_id",
                        AttributeValue.fromS("a"),
                        "entry",
                        AttributeValue.fromS("track"),
                        "version",
                        AttributeValue.fromN("9"),
                        "state",
                        AttributeValue.fromB(SdkBytes.fromByteArray(new byte[] {2}))));
        put(
                resources.etasTable(),
                Map.of("delivery_id", AttributeValue.fromS("d0"), "eta_minutes", AttributeValue.fromN("3")));

        assertThat(RIG.ingest(Rig.records(0, List.of(fix("a", "d0", 50))))).containsEntry("Accepted", 1L);
        assertThat(RIG.watch()).containsEntry("AtRisk", 1L);
        assertThat(RIG.stack.dynamo().rows()).extracting(EtaRow::courierId).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void primingOnlyReadsAndSurvivesARoleThatIsNotReady(boolean allowed) throws Exception {
        List<String> operations = new CopyOnWriteArrayList<>();
        RIG.proxy.rule = call -> {
            operations.add(call.operation());
            return allowed ? call.forward() : FaultProxy.Reply.error(400, "AccessDeniedException");
        };

        Primer.ofTables(RIG.platform()).beforeCheckpoint(null);

        assertThat(operations).containsExactly("BatchGetItem");
        assertThat(RIG.log).hasSize(allowed ? 0 : 1).noneMatch(line -> line.contains("_aws"));
    }

    private static void put(String table, Map<String, AttributeValue> item) {
        RIG.stack.dynamo().client().putItem(put -> put.tableName(table).item(item));
    }
}
