package couriereta.board;

import static couriereta.board.Scene.at;
import static couriereta.board.Scene.order;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.board.ApiDescription.Operation;
import couriereta.courier.Breaker;
import couriereta.estimate.Attempt;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.geo.Position;
import couriereta.incident.Action;
import couriereta.lambda.board.Admission;
import couriereta.lambda.dynamo.Table;
import couriereta.local.Endpoints;
import couriereta.notify.Outcome;
import couriereta.rescue.Rescue;
import couriereta.route.Closing;
import couriereta.route.StopDetails;
import couriereta.route.StopStatus;
import couriereta.route.StopType;
import couriereta.route.WorkingDay;
import couriereta.settings.Settings;
import couriereta.testing.Project;
import couriereta.text.Labelled;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds the server to docs/openapi.yaml. */
class OpenApiIT extends SceneFixture {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String TAKE = "{\"incident_id\": \"of-van\", \"action\": \"take\", \"name\": \"eva\"}";

    /** A query that each route answers, once the fleet is there. */
    private static final Map<String, String> QUERIES =
            Map.of("/api/delivery", "id=D", "/api/incident", "id=of-van", "/api/finished", "q=done");

    private ApiDescription api;

    @BeforeEach
    void readDescription() throws IOException {
        api = new ApiDescription();
    }

    @Test
    void isValidOpenApi() throws IOException {
        var parsed =
                new OpenAPIV3Parser().readContents(Files.readString(ApiDescription.FILE), null, new ParseOptions());

        assertThat(parsed.getMessages()).isEmpty();
        assertThat(parsed.getOpenAPI().getPaths()).hasSameSizeAs(api.document.required("paths"));
    }

    @Test
    void everyRouteGivesEveryStatusAsDescribed() throws Exception {
        fillFleet();
        actions();
        readings();
        refusals();
        failures();

        // Only API Gateway throttles.
        assertThat(api.checked)
                .containsExactlyInAnyOrderElementsOf(api.operations().stream()
                        .flatMap(operation -> namesIn(operation.described().required("responses"))
                                .filter(status -> !status.equals("429"))
                                .map(status -> operation.method() + " " + operation.path() + " " + status))
                        .toList());
    }

    @Test
    void fieldThatIsUndescribedMissingOrOfAnotherTypeIsAFault() throws Exception {
        scene.oneOfEachLevel();
        JsonNode list = get("api/deliveries");
        Operation listing = api.operationOf("GET", URI.create("/api/deliveries"));

        for (String place : List.of("", "/deliveries/0", "/totals/levels", "/page", "/areas/0")) {
            JsonNode added = list.deepCopy();
            ((ObjectNode) added.at(place)).put("novelty", 1);
            assertThat(api.faultsOf(listing, 200, added)).as(place).anyMatch(fault -> fault.contains("novelty"));
        }
        assertThat(api.faultsOf(listing, 200, list.<ObjectNode>deepCopy().without("totals")))
                .isNotEmpty();
        assertThat(api.faultsOf(listing, 200, list.<ObjectNode>deepCopy().put("now", "noon")))
                .isNotEmpty();
    }

    @Test
    void serverHasNoOtherRouteOrParameter() throws Exception {
        fillFleet();
        Set<String> parameters = inTheSource("\\(query, \"(\\w+)\"");
        assertThat(inTheSource("\"(/api/[\\w/-]+)\""))
                .containsExactlyInAnyOrderElementsOf(
                        namesIn(api.document.required("paths")).toList());
        assertThat(api.operations().stream().flatMap(operation -> api.queryParameters(operation).stream()))
                .hasSameElementsAs(parameters);

        for (Operation operation : api.operations()) {
            for (String method : List.of("GET", "POST", "PUT", "PATCH", "DELETE")) {
                if (!api.document.required("paths").required(operation.path()).has(method.toLowerCase(Locale.ROOT))) {
                    assertThat(scene.request(method, operation.path()).statusCode())
                            .as("%s %s", method, operation.path())
                            .isIn(404, 405);
                }
            }
            if (operation.method().equals("GET")) {
                refusesOrIgnores(
                        operation,
                        parameters.stream()
                                .filter(name -> !api.queryParameters(operation).contains(name))
                                .toList());
            }
        }
    }

    /** Covers the fields and values that only a rare fleet would show. */
    @Test
    void everyFieldOfTheAnswersRecordsAndEveryLabelIsDescribed() throws ClassNotFoundException {
        JsonNode schemas = api.document.at("/components/schemas");
        for (String pair : List.of(
                "Alert Alert",
                "Detail Detail",
                "ClosedDetail Detail",
                "Advice Advice",
                "Advice$Change Change",
                "Detail$Stop Stop",
                "ClosedDetail$Closed Closed",
                "ClosedDetail$Verdict Verdict",
                "Totals Totals",
                "BoardApi$Page BoardSettings",
                "IncidentSummary Incident",
                "HandlingSummary Handling",
                "HandlingSummary$Entry Action",
                "CourierDay CourierDay",
                "CourierDay$Break Break")) {
            String[] names = pair.split(" ", -1);
            assertThat(namesIn(schemas.required(names[1]).required("properties")))
                    .containsAll(Stream.of(Class.forName("couriereta.lambda.board." + names[0])
                                    .getRecordComponents())
                            .map(RecordComponent::getName)
                            .map(PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE::translate)
                            .toList());
        }
        Map.<String, Labelled[]>of(
                        "/Level", RiskLevel.values(),
                        "/SlaStatus", SlaStatus.values(),
                        "/Signal", Signal.values(),
                        "/StopType", StopType.values(),
                        "/ActionKind", Action.Kind.values(),
                        "/Delivery/properties/stop_status", StopStatus.values(),
                        "/Verdict/properties/outcome", Outcome.Kind.values(),
                        "/Advice/properties/kind", Rescue.Kind.values(),
                        "/Detail/properties/no_helper", Rescue.NoHelper.values())
                .forEach((place, labels) -> assertThat(schemas.requiredAt(place + "/enum"))
                        .map(JsonNode::asText)
                        .containsExactlyInAnyOrderElementsOf(
                                Stream.of(labels).map(Labelled::label).toList()));
    }

    private void fillFleet() {
        scene.routeUnderWay();
        StopDetails abroad = new StopDetails(null, "O-1", null, null, null, ZoneId.of("Asia/Tokyo"));
        scene.courier("ben", 0, order("first", -4, 1), order("D", 3, 12).withDetails(abroad));
        scene.courier("eva", 0.5);
        scene.courier("lost", 0, 30, Duration.ofMinutes(9), Breaker.CLOSED, order("unlocated", 5, 1));
        scene.standing("cris", 6, order("stuck", 1, 60));
        scene.rewrite("stuck", new Attempt(Instant.EPOCH, 2, at(5)), null);
        scene.unreported(Scene.assigned("bad", new Position(0, 0), "ana"));
        scene.unreported(order("tomorrow", 1, 1500));
        StopDetails day = StopDetails.NONE.during(new WorkingDay(at(-180), at(150), at(20), Duration.ofMinutes(30)));
        scene.courier("van", 40, order("V", 49, 5).assignedTo("van", 1).withDetails(day));
        scene.finished(order("done", 1, -10).assignedTo("van").withDetails(abroad), Closing.Kind.DELIVERED, at(-2));
        scene.incident("van", RiskLevel.HIGH, 13, "V");
    }

    private void actions() throws Exception {
        JsonNode request =
                api.operationOf("POST", URI.create("/api/actions")).described().required("requestBody");
        for (String body : List.of(
                TAKE,
                TAKE.replace("eva", "leo"),
                TAKE.replace("take", "snooze"),
                TAKE.replace("of-van", "gone"),
                TAKE.replace("\"eva\"", "\"leo\", \"over\": 1"),
                TAKE.replace("\"take\"", "\"note\", \"note\": \"Called\", \"request_id\": \"r\""))) {
            assertThat(api.faultsOf(request, Scene.JSON.readTree(body))).isEmpty();
            api.check(scene.post(body));
        }
        assertThat(api.check(scene.post("{\"novelty\": 1}")).required("error").asText())
                .endsWith(namesIn(api.document.at("/components/schemas/ActionRequest/properties"))
                        .collect(joining(", ", "there are ", ".")));
        api.check(scene.post(" ".repeat(20_000)));
        api.check(scene.post(TAKE, "Content-Type", "text/plain"));
    }

    private void readings() throws Exception {
        scene.spoil(Table.ETAS, Map.of("delivery_id", "odd"));
        for (String id : Scene.each(get("api/deliveries"), "deliveries", "delivery_id")) {
            get("api/delivery?id=" + id);
        }
        assertThat(get("api/delivery?id=D").findValues("meeting")).isNotEmpty();
        assertThat(get("api/delivery?id=done").findValues("verdict")).isNotEmpty();
        assertThat(get("api/deliveries?planned=true").required("deliveries")).isNotEmpty();
        assertThat(get("api/deliveries?q=D&zone=Retiro&client=Acme&level=ok&status=late&signal=live")
                        .required("outside"))
                .isNotEmpty();
        get("api/deliveries?cursor="
                + get("api/deliveries?limit=2").required("next_cursor").asText());
        assertThat(get("api/finished?q=done").required("finished")).isNotEmpty();
        assertThat(get("api/incidents?zone=Centro&client=Acme").findValues("owner"))
                .isNotEmpty();
        assertThat(get("api/incident?id=of-van").findValues("planned_break")).isNotEmpty();
        get("api/delivery?id=never");
        get("api/incident?id=never");

        try (Scene adaptive = new Scene(
                dynamo,
                Settings.from(Map.of()),
                Endpoints.allAt(dynamo.endpoint()),
                "--tiles=http://127.0.0.1/{z}/{x}/{y}.png",
                "--tile-attribution=Ours")) {
            adaptive.courier("dani", 0, order("ranged", 8, 60));
            adaptive.pass(Duration.ofMinutes(5));
            JsonNode stalled = api.check(adaptive.request("GET", "api/deliveries"));
            assertThat(stalled.findValues("late_probability")).isNotEmpty();
            assertThat(Scene.each(stalled, "alerts", "code")).contains("feed", "refresh", "watch", "unreadable");
        }
    }

    private void refusals() throws Exception {
        for (Operation operation : api.operations()) {
            api.check(scene.request(operation.method(), operation.path() + "?novelty=1"));
        }
        try (LocalIssuer issuer = LocalIssuer.start();
                Scene guarded = issuer.guard(dynamo, "--api-audience=" + LocalIssuer.PROGRAMS);
                Scene keyless = issuer.guard(dynamo)) {
            askEveryRoute(guarded.board, "none", () -> {});
            askEveryRoute(guarded.board, issuer.programsToken(LocalIssuer.PROGRAMS, "payroll/read"), () -> {});
            String token = issuer.programsToken(LocalIssuer.PROGRAMS, Admission.DEFAULT_SCOPE);
            issuer.add(LocalIssuer.Trait.DOWN);
            askEveryRoute(keyless.board, token, () -> {});
        }
    }

    private void failures() throws Exception {
        AtomicBoolean failsNext = new AtomicBoolean();
        InstantSource clock = () -> {
            if (failsNext.getAndSet(false)) {
                throw new IllegalStateException("a bug");
            }
            return Scene.START;
        };
        var platform =
                Endpoints.allAt(dynamo.endpoint()).platform(Scene.SETTINGS, clock.withZone(ZoneOffset.UTC), line -> {});
        try (BoardServer board = BoardServer.start(BoardOptions.withoutTiles(0), platform, "Test")) {
            askEveryRoute(board, "none", () -> failsNext.set(true));
            dynamo.pause();
            askEveryRoute(board, "none", () -> {});
        }
    }

    private void askEveryRoute(BoardServer board, String token, Runnable beforeEach) throws Exception {
        for (Operation operation : api.operations()) {
            beforeEach.run();
            api.check(HTTP.send(
                    HttpRequest.newBuilder(board.address().resolve(addressOf(operation)))
                            .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
                            .method(
                                    operation.method(),
                                    HttpRequest.BodyPublishers.ofString(
                                            operation.method().equals("POST") ? TAKE : ""))
                            .build(),
                    HttpResponse.BodyHandlers.ofString()));
        }
    }

    private void refusesOrIgnores(Operation operation, List<String> parameters) throws Exception {
        String plain = scene.request("GET", addressOf(operation)).body();
        for (String name : parameters) {
            HttpResponse<String> answer = scene.request("GET", addressOf(operation) + "&" + name + "=1");
            assertThat(answer.statusCode() == 400 || answer.body().equals(plain))
                    .as("%s takes no %s", operation.path(), name)
                    .isTrue();
        }
    }

    private static String addressOf(Operation operation) {
        return operation.path() + "?" + QUERIES.getOrDefault(operation.path(), "");
    }

    private JsonNode get(String path) throws Exception {
        return api.check(scene.request("GET", path));
    }

    private static Stream<String> namesIn(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey);
    }

    /** No request can ask a server what it has not described, so this reads its code. */
    private static Set<String> inTheSource(String regex) throws IOException {
        Set<String> found = new TreeSet<>();
        for (String folder : List.of(
                "board/src/main/java/couriereta/board", "functions/lambda/src/main/java/couriereta/lambda/board")) {
            try (Stream<Path> files = Files.list(Project.ROOT.resolve(folder))) {
                for (Path file : files.toList()) {
                    Pattern.compile(regex)
                            .matcher(Files.readString(file))
                            .results()
                            .forEach(match -> found.add(match.group(1)));
                }
            }
        }
        return found;
    }
}
