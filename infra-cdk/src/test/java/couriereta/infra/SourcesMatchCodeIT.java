package couriereta.infra;

import static couriereta.infra.Synthesized.CONFLUENT;
import static couriereta.infra.Synthesized.JSON;
import static couriereta.infra.Synthesized.PRIVATE;
import static couriereta.infra.Synthesized.PUSHED;
import static couriereta.infra.Synthesized.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.estimate.EtaRow;
import couriereta.lambda.telemetry.Metric;
import couriereta.local.Endpoints;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.testing.Samples;
import java.io.IOException;
import java.sql.Connection;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the real handlers with the variables of each other source's template, and holds its roles against their calls.
 * {@link TemplateMatchesCodeIT} has the calls that no source changes.
 */
class SourcesMatchCodeIT {
    private static final Instant NOW = Instant.parse("2026-03-02T10:03:00Z");
    private static final String OF_A_SOURCE = "rds-data:.*|secretsmanager:.*|dynamodb:.*-orders";

    private final ManualClock clock = new ManualClock(NOW);

    @AutoClose
    private static LocalStack services;

    @AutoClose
    private static LocalServer secrets;

    @BeforeAll
    static void start() throws IOException {
        services = LocalStack.start(PUSHED.environment("watch"));
        byte[] secret =
                JSON.writeValueAsBytes(Map.of("SecretString", "{\"username\":\"courier_eta\",\"password\":\"x\"}"));
        secrets = new LocalServer("Secrets", Ports.LOOPBACK, 0, exchange -> LocalServer.reply(exchange, 200, secret));
    }

    @BeforeEach
    void empty() {
        services.dynamo().clear();
    }

    @Test
    void byJdbcRefreshReadsItsSecretAndNoDataApi() throws Exception {
        services.deliveries().put(List.of(Samples.stop("A", Samples.DOOR, 0, "DRV-1", 1)));
        String url;
        try (Connection local = services.deliveries().dataSource().getConnection()) {
            url = local.getMetaData().getURL().replaceFirst("\\?.*", "");
        }

        try (RecordedFunction refresh = function(PRIVATE, "refresh", Map.of("ETA_DB_URL", url))) {
            refresh.prime();
            refresh.invoke(null);

            assertThat(services.dynamo().rows()).map(EtaRow::deliveryId).containsExactly("A");
            assertRoleFits(PRIVATE, "refresh", refresh.calls);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PUSHED", "CONFLUENT"})
    void fromATopicOrdersWritesTheTableThatRefreshReads(Synthesized stack) throws Exception {
        try (RecordedFunction orders = function(stack, "orders", Map.of());
                RecordedFunction refresh = function(stack, "refresh", Map.of())) {
            orders.invoke(JSON.readValue(ROOT.resolve("events/orders.json").toFile(), KafkaEvent.class));
            refresh.invoke(null);
            orders.invoke(thePastOfATopic());

            assertThat(services.dynamo().rows())
                    .map(EtaRow::deliveryId)
                    .containsExactlyInAnyOrder("DEL-2001", "DEL-2002");
            assertRoleFits(stack, "refresh", refresh.calls);
            assertThat(stack.grants("orders"))
                    .filteredOn(grant -> !grant.matches("(logs|ec2|kafka|kafka-cluster|secretsmanager|kms):.*"))
                    .containsExactlyInAnyOrderElementsOf(orders.calls);
            assertThat(stack.all("CloudWatch::Alarm").values())
                    .flatMap(alarm -> alarm.findValuesAsText("MetricName"))
                    .filteredOn(metric -> metric.contains("Order"))
                    .hasSize(2)
                    .allSatisfy(metric ->
                            assertThat(orders.metrics()).contains(Metric.NAMESPACE + " " + metric + " {Stage=prod}"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "orders"})
    void aReaderOfKafkaAsksTheRegistryWithTheSecretThatItMayRead(String name) throws Exception {
        List<String> logins = new CopyOnWriteArrayList<>();
        byte[] avroOfSchemaSeven = {0, 0, 0, 0, 7, 2, 'a'};
        try (LocalServer registry = new LocalServer("Registry", Ports.LOOPBACK, 0, exchange -> {
                    logins.add(exchange.getRequestHeaders().getFirst("Authorization"));
                    LocalServer.reply(exchange, 200, JSON.writeValueAsBytes(Map.of("schema", "\"string\"")));
                });
                RecordedFunction reader = function(
                        CONFLUENT,
                        name,
                        Map.of("ETA_SCHEMA_REGISTRY_URL", registry.endpoint().toString()))) {
            reader.invoke(KafkaEvents.of(List.of(new TopicRecord(0, 1, NOW, avroOfSchemaSeven))));

            assertThat(logins)
                    .containsOnly("Basic " + Base64.getEncoder().encodeToString("courier_eta:x".getBytes(UTF_8)));
            assertThat(reader.calls)
                    .contains("secretsmanager:GetSecretValue " + Synthesized.REGISTRY_SECRET)
                    .isSubsetOf(CONFLUENT.grants(name));
        }
    }

    @Test
    void theDailyCallThatKeepsTheSnapshotOfOrdersDoesNothing() throws Exception {
        String event = PUSHED.all("Events::Rule").values().stream()
                .map(rule -> rule.at("/Targets/0"))
                .filter(target -> PUSHED.text(target.path("Arn")).equals("<ordersAlias>"))
                .findAny()
                .orElseThrow()
                .required("Input")
                .asText();

        try (RecordedFunction idle = function(PUSHED, "orders", Map.of())) {
            assertThat(idle.invoke(JSON.readValue(event, KafkaEvent.class)).values())
                    .containsOnly(0L);
            assertThat(idle.calls).isEmpty();
        }
    }

    private static void assertRoleFits(Synthesized stack, String name, Set<String> calls) {
        assertThat(stack.grants(name))
                .containsAll(calls)
                .filteredOn(grant -> grant.matches(OF_A_SOURCE))
                .isNotEmpty()
                .isSubsetOf(calls);
    }

    /** So many old records that orders marks a backlog. */
    private static KafkaEvent thePastOfATopic() {
        byte[] order = "{\"delivery_id\":\"old\",\"status\":\"delivered\"}".getBytes(UTF_8);
        return KafkaEvents.of(IntStream.range(0, 100)
                .mapToObj(offset -> new TopicRecord(1, offset, NOW.minusSeconds(3600), order))
                .toList());
    }

    /** Secrets are asked for at the address of the bus, which these functions do not call. */
    private RecordedFunction function(Synthesized stack, String name, Map<String, String> addresses)
            throws ReflectiveOperationException {
        Endpoints local = services.endpoints();
        return new RecordedFunction(
                stack,
                name,
                new Endpoints(local.dynamoDb(), local.dataApi(), local.firehose(), secrets.endpoint()),
                clock,
                addresses);
    }
}
