package couriereta.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import couriereta.geo.Position;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.dynamo.Table;
import couriereta.route.Delivery;
import couriereta.settings.Resources;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.firehose.model.InvalidArgumentException;
import software.amazon.awssdk.services.firehose.model.Record;
import software.amazon.awssdk.services.firehose.model.ResourceNotFoundException;
import software.amazon.awssdk.services.rdsdata.model.DatabaseErrorException;
import software.amazon.awssdk.services.rdsdata.model.ExecuteStatementResponse;
import software.amazon.awssdk.services.rdsdata.model.Field;
import software.amazon.awssdk.services.rdsdata.model.SqlParameter;
import software.amazon.awssdk.services.rdsdata.model.UnsupportedResultException;

class LocalStackIT {
    private static LocalStack stack;
    private static Resources resources;
    private static AwsClients clients;

    @BeforeAll
    static void start() {
        stack = LocalStack.start(Map.of("ETA_DELIVERIES_TABLE", "orders.open"));
        resources = stack.settings().resources();
        clients = stack.platform(Clock.systemUTC(), line -> {}).clients();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @BeforeEach
    void empty() {
        stack.dynamo().clear();
        stack.deliveries().clear();
    }

    @Test
    void deliveriesThatArePutReplacedAndRemovedReachRefresh() {
        stack.deliveries().put(List.of(delivery("a", "old"), delivery("it's", "z"), delivery("c", "z")));
        stack.deliveries().put(List.of(delivery("a", "new")));
        stack.deliveries().remove(List.of("it's"));

        new RefreshHandler(stack.platform(Clock.systemUTC(), line -> {}))
                .handleRequest(null, new LocalContext("refresh", Duration.ofMinutes(1)));

        assertThat(stack.dynamo().items(Table.DESTINATIONS))
                .filteredOn(item -> item.containsKey("zone"))
                .map(item ->
                        item.get("delivery_id").s() + " " + item.get("zone").s())
                .containsExactlyInAnyOrder("a new", "c z");
    }

    @Test
    void theDataApiBindsByNameAndTypesItsFields() {
        SqlParameter name =
                SqlParameter.builder().name("n").value(Field.fromLongValue(7L)).build();

        assertThat(execute("SELECT :n, ':n', :n::float8, true, NULL, 1.50, timestamptz '2026-03-10 13:00+01'", name)
                        .records())
                .containsExactly(List.of(
                        Field.fromLongValue(7L),
                        Field.fromStringValue(":n"),
                        Field.fromDoubleValue(7.0),
                        Field.fromBooleanValue(true),
                        Field.fromIsNull(true),
                        Field.fromStringValue("1.50"),
                        Field.fromStringValue("2026-03-10 12:00:00")));
        assertThatThrownBy(() -> execute("SELECT * FROM absent")).isInstanceOf(DatabaseErrorException.class);
    }

    @Test
    void theDataApiRefusesAReplyOverOneMebibyte() {
        assertThat(execute("SELECT repeat('x', 1048000)").records()).hasSize(1);
        assertThatThrownBy(() -> execute("SELECT repeat('x', 1048576)")).isInstanceOf(UnsupportedResultException.class);
    }

    @Test
    void theDataApiHasNoSuperuserAndWantsASignature() throws IOException {
        HttpURLConnection unsigned = (HttpURLConnection)
                stack.endpoints().dataApi().resolve("/Execute").toURL().openConnection();

        assertThat(unsigned.getHeaderField("x-amzn-ErrorType")).isEqualTo("MissingAuthenticationTokenException");
        assertThat(execute("SELECT 1 FROM pg_roles WHERE rolsuper AND rolcanlogin")
                        .records())
                .isEmpty();
    }

    @Test
    void firehoseTakesABatchUpToEachLimitAndNothingOfOnePastIt() throws IOException {
        String stream = resources.quarantineStream();
        send(stream, 500, "x");
        send(stream, 4, "x".repeat(1_024_000));

        assertThatThrownBy(() -> send(stream, 501, "x")).hasMessageContaining("500 records");
        assertThatThrownBy(() -> send(stream, 1, "x".repeat(1_024_001))).hasMessageContaining("1,000 KiB");
        assertThatThrownBy(() -> send(stream, 5, "x".repeat(840_000))).isInstanceOf(InvalidArgumentException.class);
        assertThatThrownBy(() -> send("absent", 1, "x")).isInstanceOf(ResourceNotFoundException.class);
        assertThat(Files.size(stack.archive().quarantineFile())).isEqualTo(500 + 4 * 1_024_000);
    }

    @Test
    void theHistoryBecomesTypedParquetByDateAcrossFlushes() {
        String line = "{\"driver_id\":\"007\",\"event_time\":1773144000123,\"delivery_date\":\"2026-03-%d\"}\n";
        send(resources.historyStream(), 1, line.formatted(10) + line.formatted(11));
        stack.archive().flush();
        send(resources.historyStream(), 1, line.formatted(10));

        assertThat(stack.archive()
                        .history()
                        .query("SELECT delivery_date::text, driver_id, event_time::text, typeof(lat), count(*)"
                                + " FROM history GROUP BY ALL ORDER BY 1"))
                .containsExactly(
                        List.of("2026-03-10", "007", "2026-03-10 12:00:00.123", "DOUBLE", 2L),
                        List.of("2026-03-11", "007", "2026-03-10 12:00:00.123", "DOUBLE", 1L));
    }

    @Test
    void aPauseFailsCallsAndKeepsTheData() {
        put(clients.dynamoDb(), "a", Map.of());

        stack.dynamo().pause();
        try {
            assertThatThrownBy(() -> clients.dynamoDb()
                            .listTables(list ->
                                    list.overrideConfiguration(call -> call.apiCallTimeout(Duration.ofSeconds(1)))))
                    .isInstanceOf(SdkClientException.class);
        } finally {
            stack.dynamo().resume();
        }

        assertThat(stack.dynamo().items(Table.ETAS)).hasSize(1);
    }

    @Test
    void aSweepRemovesOnlyWhatHasExpired() {
        IntStream.of(99, 100).forEach(ttl -> put(clients.dynamoDb(), "t" + ttl, Map.of(Table.TTL, fromN("" + ttl))));
        put(clients.dynamoDb(), "lasting", Map.of());

        stack.dynamo().sweepExpired(Instant.ofEpochSecond(100));

        assertThat(stack.dynamo().items(Table.ETAS))
                .map(item -> item.get("delivery_id").s())
                .containsExactlyInAnyOrder("t100", "lasting");
    }

    @Test
    void theMeterBillsTheIndexAndRefusedWrites() {
        CapacityMeter meter = new CapacityMeter(resources);
        DynamoDbClient client =
                stack.platform(Clock.systemUTC(), line -> {}, meter).clients().dynamoDb();
        List<Map<String, AttributeValue>> versions = List.of(
                Map.of("note", fromS("x".repeat(900))), // 1
                atRisk(3, "signal", "live"), // 1 + enters the index
                atRisk(3, "signal", "live"), // 1
                atRisk(3, "signal", "lost"), // 1 + its entry changes
                atRisk(4, "signal", "lost"), // 1 + its entry moves, which is 2
                Map.of("note", fromS("x".repeat(1100)))); // 2 + leaves the index

        assertThat(versions.stream().map(version -> {
                    put(client, "a", version);
                    return meter.total().writeUnits();
                }))
                .containsExactly(1.0, 3.0, 4.0, 6.0, 9.0, 12.0);
        assertThatThrownBy(() -> client.putItem(put -> put.tableName(resources.etasTable())
                        .item(Map.of("delivery_id", fromS("b")))
                        .conditionExpression("attribute_exists(delivery_id)")))
                .isInstanceOf(ConditionalCheckFailedException.class);
        client.scan(scan -> scan.tableName(resources.etasTable()).consistentRead(true));
        assertThat(meter.total().writeUnits()).isEqualTo(13);
        assertThat(meter.total().readUnits()).isEqualTo(1);
    }

    @Test
    void aTakenPortIsNamedAndTheHalfStartedStackStops() {
        int taken = stack.endpoints().firehose().getPort();
        List<ProcessHandle> before = ProcessHandle.current().children().toList();

        assertThatThrownBy(() -> LocalStack.start(Map.of(), null, new Ports(Ports.LOOPBACK, taken, 0, 0, 0)))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("DynamoDB", ":" + taken, "taken");
        assertThatThrownBy(() -> new LocalServer("Data API", Ports.LOOPBACK, taken, exchange -> {}))
                .isInstanceOf(UsageException.class);
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    private static Delivery delivery(String id, String zone) {
        return new Delivery(id, new Position(40.4, -3.7), Instant.parse("2026-03-10T12:00:00Z"), zone, "c", null, null);
    }

    private static Map<String, AttributeValue> atRisk(int minutes, String name, String value) {
        return Map.of(
                Table.AT_RISK.partitionKey(),
                fromS("z"),
                Table.AT_RISK.sortKey(),
                fromN("" + minutes),
                name,
                fromS(value));
    }

    private static void put(DynamoDbClient client, String id, Map<String, AttributeValue> attributes) {
        Map<String, AttributeValue> item = new HashMap<>(attributes);
        item.put("delivery_id", fromS(id));
        client.putItem(put -> put.tableName(resources.etasTable()).item(item));
    }

    private static ExecuteStatementResponse execute(String sql, SqlParameter... parameters) {
        return clients.dataApi().executeStatement(request -> request.sql(sql).parameters(parameters));
    }

    private static void send(String stream, int copies, String data) {
        Record record = Record.builder().data(SdkBytes.fromUtf8String(data)).build();
        clients.firehose()
                .putRecordBatch(batch -> batch.deliveryStreamName(stream).records(Collections.nCopies(copies, record)));
    }
}
