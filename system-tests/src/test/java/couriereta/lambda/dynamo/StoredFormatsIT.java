package couriereta.lambda.dynamo;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.cli.local.LocalDynamo;
import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.Remembered;
import couriereta.courier.Tracker;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Sighting;
import couriereta.estimate.Signal;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.fix.RecordPosition;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.lambda.aws.Calls;
import couriereta.pipeline.Stores;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Items as format 1 wrote them. The sample is never edited: a new format adds a sample of its own. */
class StoredFormatsIT {
    private static final Settings SETTINGS = Settings.from(Map.of());
    private static final Position LAST_GOOD = new Position(40.4006, -3.7);
    private static LocalDynamo dynamo;
    private static Stores stores;

    @BeforeAll
    static void loadTheSample() throws IOException {
        dynamo = LocalDynamo.start(SETTINGS);
        stores = DynamoStores.of(
                dynamo.client(), SETTINGS.resources(), SETTINGS.eta().rowTtl(), new Calls(1, Duration.ofMinutes(2)));
        try (InputStream sample = StoredFormatsIT.class.getResourceAsStream("/stored/format-1.jsonl")) {
            for (JsonNode line : new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(sample)
                    .readAll()) {
                Map<String, AttributeValue> item = new HashMap<>();
                line.get("item").forEachEntry((name, value) -> item.put(name, attribute(value)));
                dynamo.client()
                        .putItem(put -> put.tableName(
                                        Table.valueOf(line.get("table").asText())
                                                .nameIn(SETTINGS.resources()))
                                .item(item));
            }
        }
    }

    @AfterAll
    static void stop() {
        dynamo.close();
    }

    @Test
    void trackOpensWhole() {
        CourierState track = stores.tracks().find(Set.of("c")).get("c");
        Position far = new Position(41.4, -3.7);

        assertThat(track.lastReceivedAt()).isEqualTo(at(26));
        assertThat(track.progress())
                .extracting(entry -> entry.sighting().deliveryId(), CourierState.Progress::level)
                .containsExactly(tuple("first", RiskLevel.HIGH), tuple("unknown", null));
        assertIsTheLastGoodFix(track.newest());
        assertThat(track.breaker()).isEqualTo(new Breaker(true, 0, List.of(at(25))));
        assertThat(track.suspects().waypoints()).containsExactly(new Waypoint(at(15), far), new Waypoint(at(20), far));
        assertThat(track.memory())
                .extracting(Remembered::source)
                .containsExactly(
                        new RecordPosition(2, 1000, 0), new RecordPosition(2, 1001, 0), new RecordPosition(3, 1002, 0));
        assertThat(track.journal().cursors())
                .containsExactly(
                        new RedeliveryLog.Cursor(new RecordPosition(3, 1002, 0), at(11)),
                        new RedeliveryLog.Cursor(new RecordPosition(2, 1005, 0), at(26)));
        assertThat(track.journal().refusals())
                .extracting(RedeliveryLog.Refusal::reason)
                .containsExactly(Reason.JUMP, Reason.JUMP, Reason.FAULTY_DEVICE);
        assertThat(CourierStateCodec.decode("c", 1, CourierStateCodec.encode(track)))
                .isEqualTo(track);
    }

    @Test
    void rememberedFixIsStillRecognized() {
        Fix redelivered = Samples.fix(Samples.receipt(3, 1002, at(11)), "c", "first", at(10), LAST_GOOD, 24.0);
        Fix copy = Samples.fix(Samples.receipt(3, 1001, at(11)), "c", "first", at(10), LAST_GOOD, 24.0);

        assertThat(Tracker.apply(
                                stores.tracks().find(Set.of("c")).get("c"),
                                List.of(copy, redelivered),
                                SETTINGS.tracking())
                        .verdicts())
                .containsExactly(new Verdict.Duplicate(copy), new Verdict.Accepted(redelivered));
    }

    @Test
    void rowsAndParkedFixesOpenWhole() {
        List<EtaRow> rows = stores.etas().scan();

        assertThat(rows)
                .extracting(EtaRow::deliveryId, EtaRow::level, EtaRow::signal, EtaRow::arrival)
                .containsExactlyInAnyOrder(
                        tuple("first", RiskLevel.HIGH, Signal.FAULTY, at(465.739)),
                        tuple("second", RiskLevel.OK, Signal.FAULTY, at(1107.749)),
                        tuple("quiet", RiskLevel.OK, Signal.NONE, at(30)));
        rows.stream().map(EtaRow::sighting).filter(Objects::nonNull).forEach(StoredFormatsIT::assertIsTheLastGoodFix);
        assertThat(stores.parking().scan())
                .extracting(
                        fix -> fix.sighting().deliveryId(),
                        fix -> fix.sighting().eventTime())
                .containsExactly(tuple("unknown", NOON));
    }

    @Test
    void destinationsOpenWhole() {
        DestinationStore.Snapshot cache = stores.destinations().scan();

        assertThat(cache.deliveries())
                .hasSize(3)
                .containsEntry(
                        "first", Samples.stop("first", Samples.DOOR, 60, "c", 1).withRevision(NOON));
        assertThat(List.of(cache.refreshedAt(), cache.watchedAt())).containsExactly(NOON, at(30));
    }

    private static void assertIsTheLastGoodFix(Sighting fix) {
        assertThat(fix).isEqualTo(new Sighting("c", "first", at(10), LAST_GOOD, 24, fix.pace()));
        assertThat(fix.pace().cruiseKmh()).isCloseTo(59.627, within(0.001));
        assertThat(fix.pace().anchor()).isEqualTo(new Position(40.4003, -3.7));
    }

    private static AttributeValue attribute(JsonNode typed) {
        String text = typed.elements().next().asText();
        return switch (typed.fieldNames().next()) {
            case "S" -> AttributeValue.fromS(text);
            case "N" -> AttributeValue.fromN(text);
            case "B" ->
                AttributeValue.fromB(SdkBytes.fromByteArray(Base64.getDecoder().decode(text)));
            default -> AttributeValue.fromBool(Boolean.parseBoolean(text));
        };
    }
}
