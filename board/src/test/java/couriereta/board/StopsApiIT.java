package couriereta.board;

import static couriereta.board.Scene.START;
import static couriereta.board.Scene.assigned;
import static couriereta.board.Scene.at;
import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static couriereta.board.Scene.visited;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.courier.Breaker;
import couriereta.geo.Position;
import couriereta.lambda.dynamo.Table;
import couriereta.route.StopDetails;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Visits, windows, stops without an ETA and the rest of what a route brings. */
class StopsApiIT extends SceneFixture {
    @Test
    void routeRunsFromTheDepartedToTheUnreachable() throws Exception {
        scene.routeUnderWay();
        scene.unreported(assigned("bad", new Position(0, 0), "ana"));

        JsonNode route = detail("queued").required("route");

        assertThat(route.valueStream().map(stop -> stop.get("delivery_id").asText()))
                .containsExactly("left", "here", "queued", "bad");
        assertThat(route.findValuesAsText("stop_status")).containsExactly("departed", "arrived", "queued", "queued");
        assertThat(route.at("/0/delivery/departed_at").asText()).isEqualTo("2026-03-02T09:44:00.000Z");
        assertThat(route.get(3).has("destination")).isFalse();
    }

    @Test
    void reachedStopsAreSortedByTheirArrivalAndCannotBeSaved() throws Exception {
        scene.courier("ana", 1, List.of(visited(order("by-7", 1, -37), -30, -28)));
        scene.courier("ben", 0, order("by-9", 10, 11));

        JsonNode board = scene.get("api/deliveries");

        assertThat(each(board, "deliveries", "delivery_id")).containsExactly("by-9", "by-7");
        assertThat(board.at("/totals/savable").asInt()).isEqualTo(1);
    }

    @Test
    void reachedStopOnlySaysIfItWasLate() throws Exception {
        scene.routeUnderWay();

        assertThat(each(detail("left"), "causes", "code")).containsExactly("arrived_late");
        assertThat(each(detail("left"), "causes", "detail")).containsExactly("8 min after the promise.");
        assertThat(detail("here").required("causes")).isEmpty();
    }

    @Test
    void noEtaIsCountedApartAndNeverAsOnTime() throws Exception {
        scene.courier("ana", 0, order("fine", 1, 60));
        scene.unreported(order("unseen", 1, 60));
        scene.unreported(order("due-soon", 1, 10, "Retiro", "Acme"));

        JsonNode board = scene.get("api/deliveries");

        assertThat(board.get("totals")).isEqualTo(Scene.JSON.readTree("""
                {"deliveries": 3, "on_time": 1, "no_eta": 2, "savable": 1, "silent": 0,
                 "levels": {"ok": 1, "medium": 1, "high": 0, "critical": 0}, "planned": 0}"""));
        assertThat(each(board, "zones", "no_eta")).containsExactly("1", "1");
        assertThat(each(board, "zones", "on_time")).containsExactly("0", "1");
        assertThat(each(board, "clients", "no_eta")).containsExactly("2");
        assertThat(each(scene.get("api/deliveries?status=on_time"), "deliveries", "delivery_id"))
                .containsExactly("fine");
    }

    @ParameterizedTest
    @CsvSource({"0, 0, '0.0000, 0.0000'", "-3.7, 40, '-3.7000, 40.0000'"})
    void badDestinationIsNamedAndKeptOffTheMap(double lat, double lon, String place) throws Exception {
        scene.courier("ana", 0, order("good", 0, 60));
        scene.unreported(assigned("bad", new Position(lat, lon), "ana"));

        JsonNode board = scene.get("api/deliveries");
        JsonNode bad = detail("bad");

        assertThat(board.get("destinations")).hasToString("{\"good\":[40.0,-3.7]}");
        assertThat(board.get("areas"))
                .hasToString("[{\"zone\":\"Centro\",\"centre\":[40.0,-3.7],\"outline\":[[40.0,-3.7]]}]");
        assertThat(each(bad, "causes", "code")).containsExactly("bad_destination");
        assertThat(bad.at("/causes/0/detail").asText()).startsWith(place + " is outside the service area");
        assertThat(bad.required("finished").asBoolean()).isFalse();
    }

    @Test
    void destinationThatTurnedBadIsOffTheMapBeforeItsRowSaysSo() throws Exception {
        scene.courier("ana", 0, order("D", 1, 60));
        scene.stores
                .destinations()
                .putAll(List.of(assigned("D", new Position(0, 0), "ana").withRevision(START)));

        assertThat(scene.get("api/deliveries").required("destinations")).isEmpty();
    }

    @Test
    void rowThatTheStageCouldScoreIsOnTheMapWhateverTheBoardsServiceArea() throws Exception {
        scene.courier("ana", 0, assigned("D", new Position(38.9, -77), "ana"));

        assertThat(scene.get("api/deliveries").at("/destinations/D")).hasToString("[38.9,-77.0]");
    }

    @ParameterizedTest
    @CsvSource({"Atlantic/Canary, Atlantic/Canary", "Z, UTC", "UTC+2, +02:00"})
    void timeZoneIsNamedAsBrowsersKnowIt(String zone, String name) throws Exception {
        StopDetails zoned = new StopDetails(null, null, null, null, null, ZoneId.of(zone));
        scene.courier("ana", 0, order("D", 1, 60).withDetails(zoned), order("plain", 2, 60));

        assertThat(scene.get("api/deliveries").get("time_zones")).hasToString("{\"D\":\"" + name + "\"}");
        assertThat(detail("D").get("time_zone").asText()).isEqualTo(name);
    }

    @Test
    void waitForAWindowIsNotBlamedOnDistance() throws Exception {
        scene.courier("ana", 0, order("D", 1, 20).withDetails(new StopDetails(null, null, at(30), null, null, null)));

        assertThat(each(detail("D"), "causes", "code")).containsExactly("window");
    }

    @Test
    void standstillIsWorthKnowingEvenOnTime() throws Exception {
        scene.standing("ana", 6, order("D", 1, 60));

        assertThat(each(detail("D"), "causes", "detail")).containsExactly("for 6 min, and not at a stop.");
    }

    @Test
    void causesStartFromTheCouriersNewestPositionNotTheRows() throws Exception {
        scene.courier("ana", 0, order("first", 8, 60), order("D", 10, 5));
        scene.pass(Duration.ofMinutes(4));
        scene.courier("ana", 2);

        assertThat(each(detail("D"), "causes", "detail")).contains("the 8.0 km alone take about 16 min.");
    }

    @Test
    void typicalCourierIsOneWithStopsLeftToMake() throws Exception {
        scene.courier("ana", 0, 10, Duration.ZERO, Breaker.CLOSED, order("D", 5, 11));
        scene.courier("idle", 50);
        scene.courier("done", 50, List.of(visited(order("left", 49, 60), -9, -5)));
        assertThat(each(detail("D"), "causes", "code")).containsExactly("distance");

        scene.courier("working", 50, order("other", 51, 60));
        scene.pass(Duration.ofSeconds(30)); // until the destinations are read again
        assertThat(each(detail("D"), "causes", "code")).containsExactly("slow");
    }

    @Test
    void deliveryWhoseCopyCannotBeReadIsNotCalledFinished() throws Exception {
        scene.courier("ana", 0, order("D", 1, 60));
        scene.spoil(Table.DESTINATIONS, Map.of("delivery_id", "D"));

        assertThat(detail("D").required("finished").asBoolean()).isFalse();
        assertThat(each(detail("D"), "route", "delivery_id")).containsExactly("D");
    }

    private JsonNode detail(String id) throws Exception {
        return scene.get("api/delivery?id=" + id);
    }

    @Test
    void plannedStopIsCountedApartAndListedOnlyWhenAskedFor() throws Exception {
        scene.courier("ana", 0, order("TODAY", 1, 20));
        scene.unreported(order("TOMORROW", 1, 24 * 60));

        JsonNode board = scene.get("api/deliveries");

        assertThat(board.get("deliveries").findValuesAsText("delivery_id")).containsExactly("TODAY");
        assertThat(Stream.of("deliveries", "no_eta", "planned")
                        .map(count -> board.at("/totals/" + count).asInt()))
                .containsExactly(1, 0, 1);
        assertThat(scene.get("api/deliveries?planned=true").get("deliveries").findValuesAsText("delivery_id"))
                .containsExactly("TOMORROW");
        assertThat(scene.get("api/deliveries?q=tomorrow").get("outside").findValuesAsText("delivery_id"))
                .containsExactly("TOMORROW");
    }
}
