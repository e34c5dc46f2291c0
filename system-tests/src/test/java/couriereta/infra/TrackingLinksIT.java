package couriereta.infra;

import static couriereta.infra.Synthesized.CONFLUENT;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.JSON;
import static couriereta.infra.Synthesized.PRIVATE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import couriereta.advance.Stores;
import couriereta.cli.AllCommands;
import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.lambda.Platform;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.tracking.Links;
import couriereta.lambda.tracking.TrackingApi;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.local.LocalServer;
import couriereta.local.Ports;
import couriereta.memory.ManualClock;
import couriereta.memory.MemoryTrackingStore;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import couriereta.testing.TestStores;
import couriereta.tracking.ArrivalWindow;
import couriereta.tracking.TrackedDelivery;
import couriereta.tracking.TrackingStore;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The stack with tracking links, and its functions and {@code courier-eta link} on a mock of Secrets Manager and Lambda. */
class TrackingLinksIT {
    private static final String TABLE = "courier-eta-prod-tracking";

    private final List<JsonNode> published = new CopyOnWriteArrayList<>();
    private final List<String> archived = new CopyOnWriteArrayList<>();
    private volatile String secret = "{\"current\":\"" + "k".repeat(48) + "\"}";
    private volatile Synthesized deployed = PRIVATE;

    @Test
    void defaultStackHasNoneOfIt() {
        assertThat(EXISTING.assembly().template().toString()).doesNotContainIgnoringCase("tracking");
        assertThat(CONFLUENT.environment("ingest").toString()).doesNotContainIgnoringCase("tracking");
        assertThat(CONFLUENT.all("Lambda::Function")).containsKey("tracking").doesNotContainKey("board");
    }

    @Test
    void answersAreCachedByTokenThrottledAndLoggedWithoutIt() {
        JsonNode cache =
                CONFLUENT.all("CloudFront::CachePolicy").values().iterator().next();
        JsonNode stage =
                CONFLUENT.all("ApiGatewayV2::Stage").values().iterator().next();

        assertThat(CONFLUENT.texts(cache.findValue("Headers"))).containsExactly(TrackingApi.TOKEN_HEADER);
        assertThat(cache.findValue("MaxTTL").asInt()).isEqualTo(5);
        assertThat(stage.findValue("ThrottlingRateLimit").asInt()).isEqualTo(100);
        assertThat(stage.findValue("Format").asText())
                .isEqualTo("$context.requestTime $context.requestId $context.status");
        assertThat(PRIVATE.properties("tracking")
                        .path("ReservedConcurrentExecutions")
                        .asInt())
                .isEqualTo(30);
        assertThat(CONFLUENT.all("CloudFront::ResponseHeadersPolicy").toString())
                .contains("noindex, nofollow", "strict-origin", "connect-src 'self';");
        assertThat(CONFLUENT.assembly().folder().resolve("tracking-page/webjars/leaflet/1.9.4/dist/leaflet.js"))
                .exists();
        assertThat(PRIVATE.all("CloudFront::ResponseHeadersPolicy").values().stream()
                        .map(policy -> policy.findValue("Name")))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    /** A change here makes CloudFormation generate another key, which ends every link. */
    @Test
    void keyIsGeneratedAsItAlwaysWas() {
        assertThat(CONFLUENT.properties("TrackingKey").path("GenerateSecretString"))
                .hasToString(
                        "{\"ExcludePunctuation\":true,\"GenerateStringKey\":\"current\",\"PasswordLength\":48,\"SecretStringTemplate\":\"{}\"}");
    }

    @Test
    void functionsHaveJustTheRightsThatTheyUseAndTheCommandAgreesWithThem() throws Exception {
        Settings settings = Settings.from(PRIVATE.environment("notify"));
        ManualClock clock = new ManualClock(Samples.NOON);
        try (LocalDynamo dynamo = LocalDynamo.start(settings);
                LocalServer aws =
                        new LocalServer("aws", Ports.LOOPBACK, 0, exchange -> answer(exchange, dynamo.endpoint()));
                RecordedFunction notify =
                        new RecordedFunction(PRIVATE, "notify", Endpoints.allAt(aws.endpoint()), clock);
                RecordedFunction tracking =
                        new RecordedFunction(PRIVATE, "tracking", Endpoints.allAt(aws.endpoint()), clock)) {
            Platform platform = Endpoints.allAt(dynamo.endpoint()).platform(settings, clock, line -> {});
            Shift shift = new Shift(Shift.stop("gone", 300, 1), Shift.stop("own", 1800, 2))
                    .driveTo(300)
                    .stand(60);
            shift.orders(Shift.stop("own", 1800, 2)).driveTo(900);
            clock.set(shift.now());
            copy(shift, platform.stores(platform.calls(Duration.ofMinutes(1))));
            List<JsonNode> changes = List.of(
                    insertOf(shift.writesOf("own").get(0)),
                    insertOf(shift.pipeline.finished("gone").row()));

            notify.invoke(Map.of("Records", changes));

            String link = linkIn("tracking_started");
            assertThat(link).startsWith("https://track.example.com/#");
            assertThat(archived).isNotEmpty().noneMatch(line -> line.contains("track"));
            assertThat(ask(tracking, link)).startsWith("200").contains("\"near\"", "\"courier\"");
            assertThat(ask(tracking, linkIn("finished"))).contains("\"delivered\"");
            assertThat(PRIVATE.grants("tracking"))
                    .filteredOn(grant -> !grant.startsWith("logs:"))
                    .containsExactlyInAnyOrderElementsOf(tracking.calls);
            assertThat(PRIVATE.grants("notify"))
                    .filteredOn(grant -> !Synthesized.UPGRADED.grants("notify").contains(grant))
                    .containsExactlyInAnyOrder(
                            "dynamodb:BatchWriteItem " + TABLE, "secretsmanager:GetSecretValue <TrackingKey>")
                    .isSubsetOf(notify.calls);
            storeKeepsTheFirstOfTwoWindows(platform.trackingStore(platform.calls(Duration.ofMinutes(1))));
            storeKeepsTheFirstOfTwoWindows(new MemoryTrackingStore());

            Function<String, Cli> command = word ->
                    AllCommands.run("link", word, "--stage=prod", "--region=eu-west-1", "--endpoint=" + aws.endpoint());
            assertThat(command.apply("own").out().strip()).isEqualTo(link);
            assertThat(command.apply("absent").err()).contains("no delivery absent is open");
            assertThat(command.apply("--rotate").exitCode()).isZero();
            clock.set(clock.instant().plus(Links.KEYS_KEPT_FOR));
            String rotated = command.apply("own").out().strip();
            assertThat(List.of(link, rotated))
                    .doesNotHaveDuplicates()
                    .allMatch(each -> ask(tracking, each).startsWith("200"));
            assertThat(command.apply("--end-all").exitCode()).isZero();
            clock.set(clock.instant().plus(Links.KEYS_KEPT_FOR));
            assertThat(List.of(link, rotated))
                    .allMatch(each -> ask(tracking, each).equals("404 {}"));

            secret = "broken";
            assertThatThrownBy(() -> notify.invoke(Map.of("Records", changes)))
                    .as("so the batch is tried again")
                    .hasMessageContaining("must be JSON");
            deployed = EXISTING;
            assertThat(command.apply("own").err()).contains("has no tracking links");
            platform.clients().close();
        }
    }

    private static void storeKeepsTheFirstOfTwoWindows(TrackingStore store) {
        TrackedDelivery delivery = new TrackedDelivery("raced", Samples.NOON);
        ArrivalWindow first = new ArrivalWindow(Samples.at(600), Samples.at(1200), Samples.NOON, 1);
        assertThat(store.putIfNewer(delivery, first)).isTrue();
        assertThat(store.putIfNewer(delivery, new ArrivalWindow(Samples.at(900), Samples.at(1500), Samples.NOON, 1)))
                .isFalse();
        assertThat(store.window(delivery)).isEqualTo(first);
        assertThat(store.putIfNewer(delivery, new ArrivalWindow(Samples.at(900), Samples.at(1500), Samples.NOON, 2)))
                .isTrue();
        assertThat(store.window(new TrackedDelivery("raced", Samples.at(1)))).isNull();
    }

    private static void copy(Shift shift, Stores stores) {
        TestStores memory = shift.pipeline.memory;
        stores.destinations().putAll(List.copyOf(memory.cache.values()));
        stores.destinations().putRoutes(List.copyOf(memory.routes.values()), shift.now());
        stores.etas().putIfNewer(List.of(new EtaStore.Write(shift.row("own"), EtaStore.Over.NOTHING_OR_OLDER_ROW)));
        stores.couriers().putIfUnchanged(List.of(CourierState.blank("c", 1)), Samples.at(86_400));
    }

    private static JsonNode insertOf(EtaRow row) {
        return StreamRecord.of(null, EtaItem.of(row, Duration.ZERO), row.calculatedAt())
                .json();
    }

    private String linkIn(String type) {
        return published.stream()
                .filter(event -> event.path("type").asText().endsWith(type))
                .findFirst()
                .orElseThrow()
                .requiredAt("/data/tracking_url")
                .asText();
    }

    private static String ask(RecordedFunction tracking, String link) {
        Map<String, Object> reply = new HashMap<>(tracking.invoke(Map.of(
                "headers", Map.of(TrackingApi.TOKEN_HEADER, URI.create(link).getFragment()))));
        return reply.get("statusCode") + " " + reply.get("body");
    }

    private void answer(HttpExchange exchange, URI dynamo) throws IOException {
        String target =
                requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Amz-Target"), "GetFunctionConfiguration");
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (target.startsWith("DynamoDB")) {
            exchange.getResponseHeaders().set("Content-Type", "application/x-amz-json-1.0");
            HttpURLConnection call = (HttpURLConnection) dynamo.toURL().openConnection();
            List.of("Authorization", "Content-Type", "X-Amz-Date", "X-Amz-Target")
                    .forEach(header -> call.setRequestProperty(
                            header, exchange.getRequestHeaders().getFirst(header)));
            call.setDoOutput(true);
            call.getOutputStream().write(body);
            LocalServer.reply(
                    exchange, call.getResponseCode(), call.getInputStream().readAllBytes());
            return;
        }
        JsonNode request = JSON.readTree(body);
        Object reply = switch (target.replaceFirst(".*\\.", "")) {
            case "GetSecretValue" -> Map.of("SecretString", secret);
            case "PutSecretValue" -> {
                secret = request.required("SecretString").asText();
                yield Map.of();
            }
            case "PutRecordBatch" -> {
                request.findValuesAsText("Data")
                        .forEach(data ->
                                archived.add(new String(Base64.getDecoder().decode(data), UTF_8)));
                yield Map.of(
                        "FailedPutCount",
                        0,
                        "RequestResponses",
                        Collections.nCopies(request.path("Records").size(), Map.of("RecordId", "r")));
            }
            case "PutEvents" -> {
                for (String detail : request.findValuesAsText("Detail")) {
                    published.add(JSON.readTree(detail));
                }
                yield Map.of(
                        "Entries", Collections.nCopies(request.path("Entries").size(), Map.of("EventId", "e")));
            }
            default -> Map.of("Environment", Map.of("Variables", deployed.environment("notify")));
        };
        LocalServer.reply(exchange, 200, JSON.writeValueAsBytes(reply));
    }
}
