package couriereta.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.EtaRow;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.Item;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.lambda.dynamo.ModelTable;
import couriereta.lambda.dynamo.StoredSample;
import couriereta.lambda.dynamo.Table;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.settings.UsageException;
import couriereta.testing.Samples;
import couriereta.training.publish.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What the handlers make of the table of models. A courier stands 2 km from the door, so a row's distance shows its model. */
class PublishedModelsIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @TempDir
    Path folder;

    private ModelFile two;
    private ModelFile three;
    private IngestHandler ingest;
    private int seconds;

    @BeforeEach
    void order() throws IOException {
        two = ModelFile.read(TestModels.withUrbanFactor(2, folder));
        three = ModelFile.read(TestModels.withUrbanFactor(3, folder));
        RIG.stack.deliveries().put(List.of(Samples.stop("d", Samples.DOOR, 7200, "c", 1)));
        RIG.refresh();
        ingest = new IngestHandler(RIG.platform());
    }

    @Test
    void runningInstanceTakesUpEachModelAndGoesBack() {
        assertThat(afterMinutes(1)).isEqualTo("2.80 km by null");

        publisher().publish(two);
        assertThat(afterMinutes(1)).as("not before every instance can know").isEqualTo("2.80 km by null");
        assertThat(afterMinutes(1)).isEqualTo("4.00 km by " + two.id());

        publisher().publish(three);
        assertThat(afterMinutes(2)).isEqualTo("6.00 km by " + three.id());

        publisher().back();
        assertThat(afterMinutes(2)).isEqualTo("4.00 km by " + two.id());

        publisher().back();
        assertThat(afterMinutes(2)).isEqualTo("2.80 km by null");
        assertThat(failures()).isEmpty();
        assertThatThrownBy(() -> publisher().back()).hasMessageContaining("no model is published");
    }

    @Test
    void publishedModelWinsOverTheDeployedFileUntilItIsTakenBack() {
        ingest = new IngestHandler(
                RIG.platform("ETA_CALIBRATION", folder.resolve("factor-2.json").toString()));
        assertThat(afterMinutes(1)).isEqualTo("4.00 km by " + two.id());

        publisher().publish(three);
        assertThat(afterMinutes(2)).isEqualTo("6.00 km by " + three.id());

        publisher().reset();
        assertThat(afterMinutes(2)).isEqualTo("4.00 km by " + two.id());
    }

    @Test
    void watchRefreshAndTheBoardFollowToo() throws IOException {
        WatchHandler watch = new WatchHandler(RIG.platform());
        RefreshHandler refresh = new RefreshHandler(RIG.platform());
        BoardApi board = new BoardApi(RIG.platform(), BoardApi.Host.LAMBDA, "test", null);
        afterMinutes(1);

        publisher().publish(two);
        pass(2);
        watch.run(Rig.context());
        assertThat(shown()).isEqualTo("4.00 km by " + two.id());

        publisher().publish(three);
        pass(2);
        RIG.stack
                .deliveries()
                .put(List.of(Samples.stop("d", Samples.DOOR, 7000, "c", 1), Samples.delivery("unassigned", 500)));
        refresh.run(Rig.context());
        assertThat(shown()).isEqualTo("6.00 km by " + three.id());

        send("free", 40.415);
        BoardApi without = new BoardApi(RIG.platform("ETA_MODELS_TABLE", "absent"), BoardApi.Host.LAMBDA, "test", null);
        assertThat(detailOf(board).get("rescues"))
                .isNotEmpty()
                .isNotEqualTo(detailOf(without).get("rescues"));
    }

    private static JsonNode detailOf(BoardApi board) throws IOException {
        return FaultProxy.JSON.readTree(board.get("/api/delivery", Map.of("id", List.of("unassigned")), null)
                .body());
    }

    @ParameterizedTest
    @CsvSource({
        "missing, its file is missing",
        "damaged, its file is damaged",
        "newer, it has format 99",
        "swapped, not the one"
    })
    void brokenModelLeavesTheLastGoodOneInUseAlsoAfterAColdStart(String fault, String problem) throws IOException {
        publisher().publish(two);
        afterMinutes(2);
        ModelTable table = table();
        byte[] bytes = fault.equals("newer") ? "{\"format\": 99}".getBytes(UTF_8) : three.bytes();
        ModelHistory.Entry entry =
                table.putFile(fault.equals("swapped") ? "0123abcd" : three.id(), bytes, RIG.clock.instant());
        ModelTable.Stored stored = table.read();
        table.replace(
                stored,
                stored.history().then(List.of(entry, stored.history().models().get(0)), RIG.clock.instant()));
        if (fault.equals("missing")) {
            table.deleteFile(entry);
        } else if (fault.equals("damaged")) {
            overwrite("file#" + entry.key() + "#100");
        }

        assertThat(afterMinutes(2)).isEqualTo("4.00 km by " + two.id());
        ingest = new IngestHandler(RIG.platform());
        assertThat(afterMinutes(1)).isEqualTo("4.00 km by " + two.id());

        assertThat(failures()).hasSize(2);
        assertThat(RIG.log).anyMatch(line -> line.contains(problem));
        assertThat(publisher().inUse().file().id()).isEqualTo(two.id());
        publisher().back();
        afterMinutes(2);
        assertThat(failures()).hasSize(2);
    }

    @Test
    void damagedHistoryIsReadFromItsCopyAndMendedByTheNextChange() {
        publisher().publish(two);
        overwrite("history");

        assertThat(afterMinutes(2)).isEqualTo("4.00 km by " + two.id());
        assertThat(failures()).hasSize(1);

        publisher().publish(three);
        assertThat(afterMinutes(2)).isEqualTo("6.00 km by " + three.id());
        assertThat(failures()).hasSize(1);
        assertThat(publisher().history().models()).hasSize(2);
    }

    @Test
    void runningInstanceKeepsItsModelIfTheTableIsEmptied() {
        publisher().publish(two);
        afterMinutes(2);

        RIG.stack
                .dynamo()
                .items(Table.MODELS)
                .forEach(item -> RIG.stack
                        .dynamo()
                        .client()
                        .deleteItem(delete -> delete.tableName(tableName()).key(Map.of("entry", item.get("entry")))));

        assertThat(afterMinutes(2)).isEqualTo("4.00 km by " + two.id());
        assertThat(failures()).hasSize(1);
    }

    @Test
    void tableThatCannotBeReadStopsNoEtaAndIsAskedOnceAMinute() {
        ingest = new IngestHandler(RIG.platform("ETA_MODELS_TABLE", "absent"));

        assertThat(afterMinutes(1)).isEqualTo("2.80 km by null");
        afterMinutes(0);
        assertThat(failures()).hasSize(1);
        afterMinutes(1);
        assertThat(failures()).hasSize(2);
    }

    @Test
    void ofTwoPublishersTheSlowerChangesNothing() {
        Publisher slow = publisher();
        publisher().publish(two);
        List<Map<String, AttributeValue>> before = RIG.stack.dynamo().items(Table.MODELS);

        assertThatThrownBy(() -> slow.publish(three))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("meanwhile");
        assertThatThrownBy(slow::reset).isInstanceOf(UsageException.class);
        assertThat(RIG.stack.dynamo().items(Table.MODELS)).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void fileLargerThanAnItemComesBackWholeAndGoesOnceNobodyCanAskForIt() throws IOException {
        byte[] noise = new byte[500_000];
        new Random(1).nextBytes(noise);
        ModelFile large =
                ModelFile.read(TestModels.withUrbanFactor(4, Base64.getEncoder().encodeToString(noise), folder));

        publisher().publish(large);
        assertThat(afterMinutes(2)).isEqualTo("8.01 km by " + large.id());
        publisher().reset();
        assertThat(RIG.stack.dynamo().items(Table.MODELS))
                .as("the history, its copy and two parts")
                .hasSize(4);
        pass(2);
        publisher().reset();
        assertThat(RIG.stack.dynamo().items(Table.MODELS)).hasSize(2);
    }

    @Test
    void storedSampleStillOpens() {
        StoredSample.load("models-1", RIG.stack.dynamo());

        assertThat(publisher().history().models())
                .extracting(ModelHistory.Entry::id)
                .containsExactly(three.id(), two.id());
        assertThat(publisher().inUse().file().about()).isEqualTo("Roads of factor 3.");
        EtaRow row = RIG.stack.dynamo().rows().get(0);
        assertThat(row.model()).isEqualTo(three.id());
        assertThat(row.announced().early().secondsAfter()).isPositive();
        Platform platform = RIG.platform();
        assertThat(platform.stores(platform.calls(Duration.ofMinutes(1)))
                        .couriers()
                        .find(Set.of("c"))
                        .get("c")
                        .written()
                        .values())
                .extracting(digest -> digest.announced().early())
                .containsExactly(row.announced().early());
    }

    private void pass(int minutes) {
        seconds += 60 * minutes + 1;
        RIG.clock.set(Samples.at(seconds));
    }

    private String afterMinutes(int minutes) {
        pass(minutes);
        send("c", 40.4);
        return shown();
    }

    private void send(String courier, double lat) {
        String fix = """
                {"driver_id":"%s","timestamp":"%s","lat":%s,"lon":-3.7,"speed_kmh":24}""".formatted(courier, RIG.clock.instant(), lat);
        ingest.run(
                KafkaEvents.of(List.of(new TopicRecord(0, seconds, RIG.clock.instant(), fix.getBytes(UTF_8)))),
                Rig.context());
    }

    private static String shown() {
        Map<String, Object> row = EtaItem.published(RIG.stack.dynamo().rows().stream()
                .filter(any -> any.deliveryId().equals("d"))
                .findAny()
                .orElseThrow());
        return row.get("distance_km") + " km by " + row.get("model");
    }

    private static List<String> failures() {
        return RIG.log.stream()
                .filter(line -> line.contains("\"ModelFailures\":1"))
                .toList();
    }

    private static Publisher publisher() {
        return Publisher.read(RIG.platform(), null);
    }

    private static ModelTable table() {
        return ModelTable.of(
                RIG.stack.dynamo().client(), RIG.stack.settings().resources(), new Calls(1, Duration.ofMinutes(1)));
    }

    private static String tableName() {
        return RIG.stack.settings().resources().modelsTable();
    }

    private static void overwrite(String entry) {
        Item nonsense =
                Item.empty().with("entry", entry).with("version", "seven").with("bytes", new byte[] {1, 2, 3});
        RIG.stack.dynamo().client().putItem(put -> put.tableName(tableName()).item(nonsense.attributes()));
    }
}
