package couriereta.infra;

import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.FUNCTIONS;
import static couriereta.infra.Synthesized.ROOT;
import static couriereta.infra.Synthesized.list;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.geo.Position;
import couriereta.incident.Action;
import couriereta.incident.Dispatcher;
import couriereta.incident.Handling;
import couriereta.incident.Incident;
import couriereta.incident.Severity;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.HandlingTable;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.firehose.ParquetTable;
import couriereta.lambda.telemetry.Metric;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.ParquetFolder;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.route.Delivery;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Runs the real handlers on the files in events/, and holds the template against what they did. */
class TemplateMatchesCodeIT {
    private static final Instant NOW = Instant.parse("2026-03-02T10:03:00Z");

    /** From the CloudWatch metrics pages of the Lambda, Firehose, SQS and S3 guides. */
    private static final Set<String> DOCUMENTED_BY_AWS = Set.of(
            "AWS/Lambda Errors [FunctionName]",
            "AWS/Lambda Throttles [FunctionName]",
            "AWS/Lambda OffsetLag [FunctionName]",
            "AWS/Lambda IteratorAge [FunctionName]",
            "AWS/SQS ApproximateNumberOfMessagesVisible [QueueName]",
            "AWS/SQS ApproximateAgeOfOldestMessage [QueueName]",
            "AWS/Firehose DeliveryToS3.DataFreshness [DeliveryStreamName]",
            "AWS/Firehose FailedConversion.Records [DeliveryStreamName]",
            "AWS/S3 PutRequests [BucketName, FilterId]");

    private static final Map<String, RecordedFunction> functions = new HashMap<>();
    private static final Map<String, Set<String>> primingCalls = new HashMap<>();
    private static final Map<String, Map<String, Long>> responses = new HashMap<>();

    private static final ManualClock clock = new ManualClock(NOW);

    @AutoClose
    private static LocalStack services;

    @BeforeAll
    static void runEveryPathThatCallsAws() throws Exception {
        services = LocalStack.start(EXISTING.environment("refresh"));
        for (String name : FUNCTIONS) {
            RecordedFunction function = new RecordedFunction(EXISTING, name, services.endpoints(), clock);
            functions.put(name, function);
            function.prime();
            primingCalls.put(name, Set.copyOf(function.calls));
        }
        // Watch runs before there is an index, DEL-1003 reaches the cache after its fixes, and DEL-1001 finishes.
        activate("DEL-1001", "DEL-1002", "DEL-1004", "DEL-1005");
        functions.get("watch").invoke(null);
        leaveAStrayRow();
        tick();
        for (String event : List.of("clean", "partner", "resends", "tunnel", "junk")) {
            responses.put(event, ingest(event));
        }
        ingest("clean");
        activate("DEL-1003");
        loseARow();
        // Ingest gets in between watch's reads and its writes, so watch must read those couriers again.
        functions.get("watch").beforeNextPut = () -> assertThatNoException()
                .isThrownBy(() -> List.of(ingest("clean"), ingest("partner"), ingest("resends"), ingest("tunnel")));
        tick();
        loseARow();
        services.deliveries().remove(List.of("DEL-1001"));
        tick();
        services.deliveries().remove(List.of("DEL-1002"));
        services.deliveries().put(List.of(Samples.stop("DEL-2000", new Position(40.42, -3.70), 0, "new", 1)));

        functions.get("refresh").invoke(null);
        // A refresh that dies before it ends a stop leaves that to the next batch, or to watch.
        services.deliveries()
                .put(Stream.of("A", "B", "C")
                        .map(id -> Samples.stop(id, Samples.DOOR, 0, "DRV-1", 1))
                        .toList());
        tick();
        closeWithoutEnding("A");
        ingest("clean");
        closeWithoutEnding("B");
        functions.get("watch").invoke(null);
        openAndCloseAnIncidentInEachFunction();
        announceANote();
        for (String stream : List.of("events/stream.json", "events/incidents.json")) {
            functions
                    .get("notify")
                    .invoke(Synthesized.JSON.readValue(ROOT.resolve(stream).toFile(), Map.class));
        }
    }

    private static void announceANote() {
        Settings settings = Settings.from(EXISTING.environment("notify"));
        Incident incident = new Incident(
                "i", "c", "c", "z", RiskLevel.HIGH, RiskLevel.HIGH, RiskCause.BEHIND, List.of(), 9, NOW, NOW);
        Action note = new Action(1, "r", Action.Kind.NOTE, new Dispatcher("7", "Eva"), NOW, "x", Severity.of(incident));
        HandlingTable.of(services.dynamo().client(), settings.resources(), new Calls(1, Duration.ofMinutes(1)))
                .putIfNext(new Handling(incident, List.of(note)));
        StreamRecord written =
                StreamRecord.of(null, services.dynamo().items(Table.ACTIONS).get(0), NOW);
        functions.get("notify").invoke(Map.of("Records", List.of(written.json())));
    }

    private static void openAndCloseAnIncidentInEachFunction() {
        giveAStopOutOfReach("X");
        reportFromAfar();
        closeWithoutEnding("X");
        // By then ingest has forgotten the route.
        clock.set(NOW.plusSeconds(90));
        reportFromAfar();

        giveAStopOutOfReach("Y");
        services.deliveries().remove(List.of("Y"));
        functions.get("refresh").invoke(null);

        giveAStopOutOfReach("Z");
        functions.get("watch").invoke(null);
        closeWithoutEnding("Z");
        clock.set(NOW.plusSeconds(150));
        functions.get("watch").invoke(null);
    }

    private static void giveAStopOutOfReach(String id) {
        services.deliveries()
                .put(List.of(
                        new Delivery(id, new Position(40.6, -3.7), NOW.plusSeconds(600), "madrid", "shop", "far", 1)));
        functions.get("refresh").invoke(null);
    }

    private static void reportFromAfar() {
        Instant now = clock.instant();
        String fix = """
                {"driver_id":"far","timestamp":"%s","lat":40.4,"lon":-3.7}""".formatted(now);
        TopicRecord record = new TopicRecord(5, now.getEpochSecond(), now, fix.getBytes(UTF_8));
        responses.put(fix, functions.get("ingest").invoke(KafkaEvents.of(List.of(record))));
    }

    @AfterAll
    static void stop() {
        functions.values().forEach(RecordedFunction::close);
    }

    @ParameterizedTest
    @CsvSource({
        "clean,   6,  0, 0, 0, 0",
        "partner, 3,  0, 0, 0, 0",
        "resends, 3,  3, 0, 0, 0",
        "tunnel,  14, 0, 0, 0, 9",
        "junk,    0,  0, 7, 1, 0",
    })
    void eachSampleEventShowsWhatItIsNamedFor(
            String event, long accepted, long duplicate, long rejected, long empty, long late) {
        assertThat(responses.get(event))
                .containsAllEntriesOf(Map.of(
                        "Accepted",
                        accepted,
                        "Duplicate",
                        duplicate,
                        "Rejected",
                        rejected,
                        "Empty",
                        empty,
                        "Late",
                        late));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "refresh", "watch", "notify"})
    void theHandlerIsInTheDeployedJar(String name) throws IOException {
        Path asset = EXISTING.assembly()
                .folder()
                .resolve("asset." + EXISTING.properties(name).at("/Code/S3Key").asText());

        try (JarFile jar = new JarFile(asset.toFile())) {
            assertThat(jar.getEntry(
                            RecordedFunction.handlerClass(EXISTING, name).replace('.', '/') + ".class"))
                    .isNotNull();
        }
    }

    @Test
    void noFunctionFallsBackOnADefaultResource() {
        Set<Setting> database = EnumSet.of(Setting.DB_CLUSTER_ARN, Setting.DB_SECRET_ARN, Setting.DB_NAME);

        for (Setting wiring : EnumSet.range(Setting.STAGE, Setting.DB_NAME)) {
            Synthesized stack = wiring == Setting.ORDERS_TABLE ? Synthesized.PUSHED : EXISTING;
            boolean notifies = wiring == Setting.TIMELINE_STREAM || wiring == Setting.EVENT_BUS;
            assertThat(database.contains(wiring) ? List.of("refresh") : notifies ? List.of("notify") : FUNCTIONS)
                    .allSatisfy(name -> assertThat(stack.environment(name)).containsKey(wiring.variable()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "refresh", "watch", "notify"})
    void theRoleAllowsEachCallThatTheCodeMakesAndNoOther(String name) {
        // The rest of a role is for Lambda's poller and logs, and for the Data API's reading of its secret.
        // IngestFaultsIT has the calls to the backlog, RefreshTicksIT those to the queue of changes, ShardsIT those to
        // shards, and EarlierReleasesIT what watch archives.
        assertThat(EXISTING.grants(name))
                .filteredOn(grant -> !grant.matches("(logs|ec2|kafka|kafka-cluster|secretsmanager|kms):.*")
                        && !grant.matches("dynamodb:(DescribeStream|GetRecords|GetShardIterator|ListStreams) .*")
                        && !grant.matches(".*-dead-letters|sqs:SendMessage .*-archive-backlog|sqs:.*-changes")
                        && !grant.matches("lambda:InvokeFunction .*-" + name + ":live")
                        && !(name.equals("watch") && grant.matches("firehose:PutRecordBatch .*-(history|quarantine)")))
                .containsExactlyInAnyOrderElementsOf(functions.get(name).calls);
    }

    @Test
    void primingWritesNothing() {
        assertThat(primingCalls.values())
                .containsOnly(Set.of("dynamodb:BatchGetItem courier-eta-prod-delivery_destinations"), Set.of());
    }

    @ParameterizedTest
    @CsvSource({
        "ingest, com.amazonaws.services.lambda.runtime.events.KafkaEvent",
        "notify, java.util.Map",
    })
    void theDailyCallThatKeepsASnapshotDoesNothing(String name, Class<?> eventType) throws Exception {
        String event = EXISTING.all("Events::Rule").values().stream()
                .map(rule -> rule.at("/Targets/0"))
                .filter(target -> EXISTING.text(target.path("Arn")).equals("<" + name + "Alias>"))
                .findAny()
                .orElseThrow()
                .required("Input")
                .asText();

        try (RecordedFunction idle = new RecordedFunction(EXISTING, name, services.endpoints(), new ManualClock(NOW))) {
            assertThat(idle.invoke(Synthesized.JSON.readValue(event, eventType)).values())
                    .containsOnly(0L);
            assertThat(idle.calls).isEmpty();
        }
    }

    @Test
    void everyAlarmWatchesAMetricThatExists() {
        List<String> emitted = functions.values().stream()
                .flatMap(function -> function.metrics().stream())
                .toList();
        List<JsonNode> watched = EXISTING.all("CloudWatch::Alarm").values().stream()
                .flatMap(alarm -> alarm.findParents("MetricName").stream())
                .toList();

        assertThat(watched)
                .hasSizeGreaterThanOrEqualTo(EXISTING.all("CloudWatch::Alarm").size());
        assertThat(watched).allSatisfy(metric -> {
            Map<String, String> dimensions = new TreeMap<>();
            list(metric.path("Dimensions"))
                    .forEach(dimension ->
                            dimensions.put(dimension.path("Name").asText(), EXISTING.text(dimension.path("Value"))));
            String namespace = metric.path("Namespace").asText();
            String name = namespace + " " + metric.path("MetricName").asText() + " ";
            if (namespace.equals(Metric.NAMESPACE)) {
                assertThat(emitted).contains(name + dimensions);
            } else {
                assertThat(DOCUMENTED_BY_AWS).contains(name + dimensions.keySet());
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"HistoryTable, ingest, courier-eta-prod-history", "TimelineTable, notify, courier-eta-prod-timeline"})
    void theGlueColumnsAreTheFieldsOfTheRecords(String id, String function, String stream) {
        JsonNode table = EXISTING.properties(id).path("TableInput");
        Map<String, String> types = new HashMap<>();
        table.findParents("Type")
                .forEach(column -> types.put(
                        column.path("Name").asText(), column.path("Type").asText()));
        Map<String, Predicate<JsonNode>> fits = Map.of(
                "string", JsonNode::isTextual,
                "boolean", JsonNode::isBoolean,
                "double", JsonNode::isNumber,
                "int", JsonNode::isInt,
                "bigint", JsonNode::isIntegralNumber,
                // Firehose's JSON reader tells epoch milliseconds from seconds by their 13 digits.
                "timestamp", value -> value.isLong() && value.asText().length() == 13);
        List<JsonNode> records = functions.get(function).sentTo(stream);

        assertThat(records.stream()
                        .flatMap(JsonNode::propertyStream)
                        .map(Map.Entry::getKey)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(types.keySet());
        assertThat(records.stream().flatMap(JsonNode::propertyStream))
                .allMatch(field -> fits.get(types.get(field.getKey())).test(field.getValue()));
        assertThat(records)
                .extracting(record -> LocalDate.parse(
                        record.path(table.at("/PartitionKeys/0/Name").asText()).asText()))
                .containsOnly(LocalDate.of(2026, 3, 2));
    }

    @Test
    void theSavedQueryDropsWhatARetryArchivedTwice() {
        String query = savedQuery("each-fix-once", ParquetTable.HISTORY);
        long accepted = responses.values().stream()
                .mapToLong(counts -> counts.get("Accepted"))
                .sum();

        assertThat(services.archive().history().query("FROM history")).hasSizeGreaterThan((int) accepted);
        assertThat(services.archive().history().query(query)).hasSize((int) accepted);
    }

    @Test
    void theSavedQueriesReadTheTimeline() {
        ParquetFolder timeline = services.archive().timeline();

        assertThat(timeline.query(savedQuery("on-time-by-client", ParquetTable.TIMELINE)))
                .asString()
                .isEqualTo("[[sample-shop, 1, 0, 1, 0, 0, 0, 0, 1, 0]]");
        assertThat(timeline.query(
                        savedQuery("delivery-story", ParquetTable.TIMELINE).replace("?", "'DEL-1001'")))
                .extracting(row -> row.get(1))
                .containsExactly("departed", "finished");
    }

    private static String savedQuery(String name, ParquetTable table) {
        return SavedQuery.named(name, table, "2026-03-03");
    }

    private static void closeWithoutEnding(String id) {
        services.deliveries().remove(List.of(id));
        new RefreshHandler(services.platform(clock, line -> {}))
                .load(new LocalContext("refresh", Duration.ofMinutes(1)));
    }

    /** Of a delivery of which nothing else is left. */
    private static void leaveAStrayRow() {
        Shift shift = new Shift(Shift.stop("stray", 600, 1)).stand(5);
        services.dynamo()
                .client()
                .putItem(put -> put.tableName(services.settings().resources().etasTable())
                        .item(EtaItem.of(shift.row("stray"), Duration.ZERO)));
    }

    /** So that watch has one to write. */
    private static void loseARow() {
        services.dynamo()
                .client()
                .deleteItem(delete -> delete.tableName(
                                services.settings().resources().etasTable())
                        .key(Map.of("delivery_id", AttributeValue.fromS("DEL-1004"))));
    }

    private static void activate(String... ids) {
        services.deliveries()
                .put(Stream.of(ids)
                        .map(id -> new Delivery(id, new Position(40.42, -3.70), NOW, "madrid", "shop", null, null))
                        .toList());
    }

    private static void tick() {
        JsonNode scheduled = Synthesized.read(ROOT.resolve("events/scheduled.json"));
        functions.get("refresh").invoke(scheduled);
        functions.get("watch").invoke(scheduled);
    }

    private static Map<String, Long> ingest(String event) throws IOException {
        return functions
                .get("ingest")
                .invoke(Synthesized.JSON.readValue(
                        ROOT.resolve("events/" + event + ".json").toFile(), KafkaEvent.class));
    }
}
