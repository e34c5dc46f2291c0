package couriereta.cli.invoke;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.cli.AllCommands;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Signal;
import couriereta.lambda.mapping.Mapping;
import couriereta.lambda.telemetry.Metric;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged jar, in a JVM of its own under AWS's runtime client. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the runtime client has a native library for Linux only")
class InvokeIT {
    private static final Path EVENTS = Cli.PROJECT.resolve("events");

    private static LocalStack stack;

    @BeforeAll
    static void start() {
        stack = LocalStack.start(Map.of());
        stack.deliveries().put(new SampleDeliveries().deliveries(Settings.from(Map.of())));
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    static List<Path> events() throws IOException {
        try (Stream<Path> files = Files.list(EVENTS)) {
            return files.filter(file -> file.toString().endsWith(".json") && !file.endsWith("orders.json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("events")
    void everySampleEventDoesItsWork(Path file) throws IOException {
        LambdaEvent event = LambdaEvent.read(file).movedTo(Instant.now(), ZoneOffset.UTC, Mapping.BUILT_IN);
        stack.dynamo().clear();

        if (event.isFromKafka()) {
            SampleDeliveries.cache(stack);
            JsonNode counts = invoke(Function.INGEST, event);
            assertThat(count(counts, Metric.RECORDS))
                    .isPositive()
                    .isEqualTo(event.json().findValues("offset").size());
            assertThat(count(counts, Metric.UNMATCHED) + count(counts, Metric.INTERNAL_ERRORS))
                    .isZero();
            assertThat(stack.dynamo().rows().isEmpty()).isEqualTo(count(counts, Metric.ACCEPTED) == 0);
        } else if (event.json().at("/Records/0").has("dynamodb")) {
            JsonNode counts = invoke(Function.NOTIFY, event);

            assertThat(List.of(Metric.NOTIFICATIONS, Metric.ROWS_EXPIRED, Metric.NOTIFICATIONS_SKIPPED))
                    .map(metric -> count(counts, metric))
                    .isEqualTo(file.endsWith("incidents.json") ? List.of(3, 0, 0) : List.of(6, 1, 0));
        } else if (event.json().has("Records")) {
            List<String> posts = new CopyOnWriteArrayList<>();
            try (LocalServer slack = new LocalServer("Slack", Ports.LOOPBACK, 0, exchange -> {
                posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                LocalServer.reply(exchange, 200, new byte[0]);
            })) {
                PackagedFunction.invoke(
                        Function.SLACK,
                        event.json(),
                        stack.endpoints().environment(Map.of("ETA_SLACK_WEBHOOK_URL", slack.endpoint() + "/")),
                        line -> {});
            }

            assertThat(posts).singleElement().asString().contains("HIGH: Courier DRV-2", "DEL-1002");
        } else {
            JsonNode refreshed = invoke(Function.REFRESH, event);
            assertThat(List.of(Metric.DESTINATIONS_WRITTEN, Metric.ROWS_RESCORED))
                    .map(metric -> count(refreshed, metric))
                    .containsExactly(8, 8);
            assertThat(count(invoke(Function.WATCH, event), Metric.AT_RISK))
                    .isPositive()
                    .isEqualTo(stack.dynamo().rows().stream()
                            .filter(EtaRow::isAtRisk)
                            .count());
            assertThat(stack.dynamo().rows()).map(EtaRow::signal).containsOnly(Signal.NONE);
        }
    }

    @Test
    void theCommandShowsLiveRowsForAnOldEvent() throws IOException {
        Cli invoke = AllCommands.run("invoke", "ingest", EVENTS.resolve("clean.json"));

        assertThat(invoke.exitCode()).as(invoke.err()).isZero();
        JsonNode rows = new ObjectMapper().readTree(invoke.out()).get("rows");
        assertThat(rows.findValuesAsText("signal")).containsOnly("live");
        assertThat(rows.findValuesAsText("is_at_risk")).containsOnly("true", "false");
        assertThat(invoke.err()).contains("ingest finished");
    }

    @Test
    void theCommandShowsTheRowsThatRecordsOfOrdersComeTo() throws IOException {
        Cli invoke = AllCommands.run("invoke", "orders", EVENTS.resolve("orders.json"));

        assertThat(invoke.exitCode()).as(invoke.err()).isZero();
        JsonNode output = new ObjectMapper().readTree(invoke.out());
        assertThat(count(output.get("response"), Metric.ORDER_CHANGES)).isEqualTo(4);
        assertThat(output.get("rows").findValuesAsText("delivery_id")).containsExactly("DEL-2001", "DEL-2002");
    }

    @Test
    void theCommandShowsTheIncidentOfAStopThatIsDueAndHasNoCourier() throws IOException {
        Cli invoke = AllCommands.run("invoke", "watch", EVENTS.resolve("scheduled.json"));

        assertThat(new ObjectMapper().readTree(invoke.out()).get("incidents").findValuesAsText("cause"))
                .contains("no_courier");
    }

    @Test
    void theCommandShowsWhatNotifyPublished() throws IOException {
        Cli invoke = AllCommands.run("invoke", "notify", EVENTS.resolve("stream.json"));

        assertThat(new ObjectMapper()
                        .readTree(invoke.out())
                        .get("notifications")
                        .findValuesAsText("type"))
                .contains("courier-eta.finished");
    }

    @Test
    void aFunctionThatCannotStartReportsWhy() throws IOException {
        Map<String, String> environment = new HashMap<>(stack.environment());
        environment.put("ETA_TIME_ZONE", "Mars");

        PackagedFunction.Result result =
                PackagedFunction.invoke(Function.WATCH, new ObjectMapper().createObjectNode(), environment, line -> {});

        assertThat(result.failed()).isTrue();
        assertThat(result.body().toString()).contains("ETA_TIME_ZONE");
    }

    @Test
    void ingestIsNotGivenAScheduledEvent() {
        assertThat(AllCommands.run("invoke", "ingest", EVENTS.resolve("scheduled.json"))
                        .err())
                .contains("no Kafka event");
    }

    private static JsonNode invoke(Function function, LambdaEvent event) throws IOException {
        PackagedFunction.Result result =
                PackagedFunction.invoke(function, event.json(), stack.environment(), line -> {});
        assertThat(result.failed()).as("%s", result.body()).isFalse();
        return result.body();
    }

    private static int count(JsonNode counts, Metric metric) {
        return counts.required(metric.metricName()).asInt();
    }
}
