package couriereta.board;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.incident.Handling;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.Table;
import couriereta.notify.RowChange;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The incidents, the actions on them, and the search for what has finished, through HTTP. */
class IncidentsApiIT extends SceneFixture {
    private static String body(String name, String action, String... more) {
        ObjectNode body = Scene.JSON
                .createObjectNode()
                .put("incident_id", "of-ana")
                .put("name", name)
                .put("action", action);
        for (int at = 0; at < more.length; at += 2) {
            body.put(more[at], more[at + 1]);
        }
        return body.toString();
    }

    private int act(String name, String action, String... more) throws Exception {
        return scene.post(body(name, action, more)).statusCode();
    }

    private JsonNode handling() throws Exception {
        scene.pass(BoardApi.TURN);
        return scene.get("api/incidents").at("/incidents/0/handling");
    }

    @Test
    void thoseThatCanBeSavedComeFirstByLevelAndTimeLeft() throws Exception {
        scene.courier("overdue", 0, Scene.order("O", 9, -1));
        scene.courier("later", 0, Scene.order("L", 9, 9, "Retiro", "Bolt"));
        scene.courier("sooner", 0, Scene.order("S1", 9, -3), Scene.order("S2", 9, 8));
        scene.courier("worst", 0, Scene.order("W", 30, 20));
        scene.incident("easing", RiskLevel.OK, 0);
        scene.incident("overdue", RiskLevel.CRITICAL, 19, "O");
        scene.incident("later", RiskLevel.HIGH, 9, "L");
        scene.incident("sooner", RiskLevel.HIGH, 9, "S1", "S2", "closed meanwhile");
        scene.incident("worst", RiskLevel.CRITICAL, 40, "W");

        JsonNode all = scene.get("api/incidents");

        assertThat(Scene.each(all, "incidents", "subject"))
                .containsExactly("worst", "sooner", "later", "overdue", "easing");
        assertThat(Scene.each(all, "incidents", "savable")).containsExactly("1", "1", "1", "0", "0");
        assertThat(all.at("/incidents/1/deliveries")).map(JsonNode::asText).containsExactly("S1", "S2");
        for (String filter : List.of("zone=Retiro", "client=Bolt")) {
            assertThat(Scene.each(scene.get("api/incidents?" + filter), "incidents", "subject"))
                    .containsExactly("later");
        }
        assertThat(scene.request("GET", "api/incidents?level=high").statusCode())
                .isEqualTo(400);
    }

    @Test
    void twelveWhoTakeItAtOnceGetOneOwnerAndLoseNoNote() throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9);
        ExecutorService room = Executors.newFixedThreadPool(12);
        List<Callable<HttpResponse<String>>> takes = IntStream.range(0, 12)
                .<Callable<HttpResponse<String>>>mapToObj(n -> () -> {
                    HttpResponse<String> taken = scene.post(body("d" + n, "take"));
                    act("d" + n, "note", "note", "of " + n);
                    return taken;
                })
                .toList();
        List<HttpResponse<String>> answers = new ArrayList<>();
        for (Future<HttpResponse<String>> answer : room.invokeAll(takes)) {
            answers.add(answer.get());
        }
        room.shutdown();

        JsonNode stored = handling();
        assertThat(answers).filteredOn(answer -> answer.statusCode() == 200).hasSize(1);
        assertThat(answers)
                .filteredOn(answer -> answer.statusCode() == 409)
                .hasSize(11)
                .allMatch(answer ->
                        answer.body().contains(stored.at("/owner/dispatcher").asText() + " has taken"));
        assertThat(stored.findValuesAsText("note")).hasSize(12).doesNotHaveDuplicates();
    }

    @Test
    void onlyTheOwnerGivesItBackAndATakeOverNamesTheTakeThatItEnds() throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9);
        String over = "{\"incident_id\": \"of-ana\", \"action\": \"take\", \"over\": 1, \"name\": \"%s\"}";

        assertThat(List.of(act("eva", "take"), act("eva", "take"), act("leo", "release")))
                .containsExactly(200, 200, 409);
        assertThat(scene.post(over.formatted("leo")).statusCode()).isEqualTo(200);
        assertThat(scene.post(over.formatted("mia")).statusCode()).isEqualTo(409);
        assertThat(handling().at("/owner/dispatcher").asText()).isEqualTo("leo");
        assertThat(act("leo", "release")).isEqualTo(200);
        assertThat(handling().has("owner")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"HIGH, 18.9, a, true", "HIGH, 19, a, false", "CRITICAL, 9, a, false", "HIGH, 9, a b, false"})
    void snoozeLastsUntilItGetsWorse(RiskLevel level, double minutesOver, String stops, boolean snoozed)
            throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9, "a");
        act("eva", "snooze");

        scene.incident("ana", level, minutesOver, stops.split(" ", -1));

        assertThat(handling().required("snoozed").asBoolean()).isEqualTo(snoozed);
    }

    @Test
    void rewritingOrClosingLosesNoActionAndNoActionReopens() throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9);
        act("eva", "take");
        scene.stores.incidents().deleteAll(List.of("of-ana"));

        assertThat(act("eva", "note", "note", "too late")).isEqualTo(404);
        assertThat(dynamo.items(Table.INCIDENTS)).isEmpty();
        assertThat(scene.get("api/incidents").required("incidents")).isEmpty();

        scene.incident("ana", RiskLevel.CRITICAL, 20);
        assertThat(handling().at("/owner/dispatcher").asText()).isEqualTo("eva");
    }

    @Test
    void notesAreBoundedAndARepeatedRequestCountsOnce() throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9);
        String longest = "\uD83D\uDE9A".repeat(Handling.LONGEST_NOTE);

        assertThat(act("eva", "note", "note", longest + "x")).isEqualTo(400);
        assertThat(act("eva", "note", "note", "x".repeat(20_000))).isEqualTo(413);
        act("eva", "note", "note", " two\nlines\033[2J ", "request_id", "r");
        act("eva", "note", "note", " two\nlines\033[2J ", "request_id", "r");
        assertThat(handling().findValuesAsText("note")).containsExactly("two lines [2J");
        for (int n = 1; n < Handling.MOST_NOTES; n++) {
            assertThat(act("eva", "note", "note", longest)).isEqualTo(200);
        }
        assertThat(List.of(act("eva", "note", "note", "one more"), act("eva", "take")))
                .containsExactly(409, 200);
    }

    @Test
    void badRequestsAndOtherSitesChangeNothing() throws Exception {
        scene.incident("ana", RiskLevel.HIGH, 9);
        String take = body("eva", "take");

        for (String bad : List.of(
                "",
                "[]",
                "{",
                take + take,
                body(" ", "take"),
                body("eva", "close"),
                body("eva", "note"),
                body("eva", "take", "note", "x"),
                body("eva", "take", "over", "x"),
                body("eva", "take", "level", "ok"))) {
            assertThat(scene.post(bad).statusCode()).as(bad).isEqualTo(400);
        }
        assertThat(scene.post(take, "Content-Type", "text/plain").statusCode()).isEqualTo(415);
        for (String origin : List.of("https://elsewhere.example", "http://127.0.0.1", "null")) {
            assertThat(scene.post(take, "Content-Type", "application/json", "Origin", origin)
                            .statusCode())
                    .isEqualTo(403);
        }
        assertThat(scene.request("OPTIONS", "api/actions").headers().firstValue("Access-Control-Allow-Origin"))
                .isEmpty();
        assertThat(dynamo.items(Table.ACTIONS)).isEmpty();
    }

    @Test
    void finishedDeliveryIsFoundAllDayByItsIdOrItsOrdersUnlessItIsReopened() throws Exception {
        Delivery stop = Scene.order("D-1", 1, -10).assignedTo("ana").withDetails(StopDetails.NONE.ofOrder("Ord-7"));
        scene.finished(stop, Closing.Kind.DELIVERED, Scene.at(-2));
        scene.pass(Duration.ofHours(24));

        for (String typed : List.of("d-1", "ORD-7")) {
            assertThat(scene.get("api/finished?q=" + typed).findValuesAsText("outcome"))
                    .containsExactly("late");
        }
        assertThat(scene.get("api/delivery?id=D-1").at("/closed/verdict/at").asText())
                .isEqualTo("2026-03-02T09:58:00Z");

        scene.courier("ben", 0, stop.assignedTo("ben"));
        scene.nextReading();
        assertThat(scene.get("api/finished?q=D-1").required("finished")).isEmpty();
        assertThat(Scene.each(scene.get("api/deliveries?q=rd-7"), "deliveries", "delivery_id"))
                .containsExactly("D-1");
    }

    @Test
    void fleetThatFitsNoListHasItsIncidentsDaysAndOrders() throws Exception {
        Delivery stop = Scene.order("D-1", 9, 5).assignedTo("ana").withDetails(StopDetails.NONE.ofOrder("Ord-7"));
        Delivery next = Scene.order("D-2", 10, 90).assignedTo("ana");
        scene.courier("ana", 0, stop, next);
        scene.stores
                .destinations()
                .putRoutes(List.of(new couriereta.route.Route("ana", List.of(stop, next))), Scene.START);
        scene.lookup()
                .follow(List.of(
                        new RowChange.Written(null, scene.stores.etas().scan().get("D-1"))));
        scene.finished(Scene.order("today", 0, 0).assignedTo("ana"), Closing.Kind.FAILED, Scene.at(-599));
        scene.finished(Scene.order("yesterday", 0, 0).assignedTo("ana"), Closing.Kind.FAILED, Scene.at(-601));
        scene.finished(Scene.order("called-off", 0, 0).assignedTo("ana"), Closing.Kind.CANCELLED, Scene.at(-5));
        scene.incident("ana", RiskLevel.HIGH, 13, "D-1");
        Outlook calm = new Outlook("Centro", "Acme", RiskLevel.OK, SlaStatus.ON_TIME, Signal.LIVE, false, false);
        scene.stores.summary().put(new FleetSummary(Map.of(calm, 20_001L), Map.of(), 0, 0));

        JsonNode day = scene.get("api/incident?id=of-ana");

        assertThat(scene.get("api/deliveries").required("deliveries")).isEmpty();
        assertThat(Scene.each(scene.get("api/incidents"), "incidents", "savable"))
                .containsExactly("1");
        assertThat(Scene.each(day, "route", "delivery_id")).containsExactly("D-1", "D-2");
        assertThat(day.required("finished").findValuesAsText("delivery_id")).containsExactly("today");
        assertThat(scene.get("api/finished?q=called-off").findValuesAsText("outcome"))
                .containsExactly("cancelled");
        assertThat(Scene.each(scene.get("api/deliveries?q=ord-7"), "deliveries", "delivery_id"))
                .containsExactly("D-1");
    }
}
