package couriereta.board;

import static couriereta.board.Scene.KMH;
import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.courier.Breaker;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetailApiIT extends SceneFixture {
    private static final Breaker OPEN = new Breaker(true, 0, List.of());

    @Test
    void helpersAreCouriersWithALiveSignal() throws Exception {
        scene.unreported(order("D", 10, 5));
        scene.courier("just-live", 9.5, KMH, ofSeconds(60), Breaker.CLOSED);
        scene.courier("just-stale", 10, KMH, ofSeconds(61), Breaker.CLOSED);
        scene.courier("faulty", 10, KMH, ZERO, OPEN);

        assertThat(each(detail("D"), "rescues", "driver_id")).containsExactly("just-live");
    }

    @Test
    void routeFollowsAnAssignmentBeforeItsRowDoesAndHasNoFinishedStop() throws Exception {
        Delivery moved = order("moved", 3, 60);
        scene.courier("owner", 0, order("D", 10, 5), moved);
        scene.courier("other", 9, order("done", 9, 60));
        scene.stores
                .destinations()
                .putAll(List.of(
                        new Delivery("moved", moved.destination(), moved.promise(), "Centro", "Acme", "other", 1)));
        scene.stores.destinations().deleteAll(List.of("done"));

        assertThat(each(detail("D"), "route", "delivery_id")).containsExactly("D");
        assertThat(detail("done").has("destination")).isFalse();
        assertThat(detail("done").required("finished").asBoolean()).isTrue();
    }

    /** The promise passed 20 s ago, and no arrival is confirmed. */
    @ParameterizedTest
    @CsvSource({"0.01, 30, At the door:", "0.01, 0, At the door:", "0.2, 21, Promise passed:", "0.2, 19, Already late:"
    })
    void onlyALaterFixAwayFromTheDoorMakesAStopAlreadyLate(double km, int silentSeconds, String title)
            throws Exception {
        scene.courier("ana", 0, KMH, ofSeconds(silentSeconds), Breaker.CLOSED, order("D", km, -20 / 60.0));

        assertThat(each(detail("D"), "causes", "title")).last().isEqualTo(title);
    }

    /** Beside a typical courier at 30 km/h. */
    @ParameterizedTest
    @CsvSource({
        // km, km/h, seconds silent, promised in minutes
        "5,   30, 0,   11, ''",
        "5,   30, 0,   9,  distance",
        "5,   10, 0,   11, slow",
        "5,   10, 0,   9,  slow distance",
        "5,   23, 0,   11, slow",
        "5,   25, 0,   11, distance",
        "1,   14, 0,   3,  slow",
        "1,   16, 0,   3,  distance",
        "5,   30, 61,  60, signal_stale",
        "5,   30, 400, 5,  signal_lost",
        "5,   30, 400, 2,  signal_lost distance",
        "0.1, 30, 0,   -1, overdue"
    })
    void namesTheCauses(double km, double kmh, int silentSeconds, int promisedIn, String causes) throws Exception {
        scene.courier("typical", 50, order("other", 51, 60));
        scene.courier("ana", 0, kmh, ofSeconds(silentSeconds), Breaker.CLOSED, order("D", km, promisedIn));

        assertThat(String.join(" ", each(detail("D"), "causes", "code"))).isEqualTo(causes);
    }

    @Test
    void queuedStopSaysWhatTheStopsAheadCost() throws Exception {
        scene.courier("ana", 0, order("first", 2, 60), order("second", 3, 60), order("D", 1, 10));

        JsonNode detail = detail("D");

        assertThat(each(detail, "causes", "detail")).containsExactly("behind 2 stops, which add 14 min.");
        assertThat(each(detail, "route", "delivery_id")).containsExactly("first", "second", "D");
    }

    @Test
    void noDistanceTakesLongerThanTheEtaAndNobodyIsSlowAtNoSpeed() throws Exception {
        scene.courier("typical", 50, 6, ZERO, Breaker.CLOSED, order("other", 51, 60));
        scene.courier("fast", 0, 40, ZERO, Breaker.CLOSED, order("far", 10, 5));
        scene.courier("still", 0, 0, ZERO, Breaker.CLOSED, order("near", 1, 1));

        assertThat(each(detail("far"), "causes", "detail")).containsExactly("the 10.0 km alone take about 15 min.");
        assertThat(each(detail("near"), "causes", "detail")).isNotEmpty().noneMatch(text -> text.startsWith("0 km/h"));
    }

    @Test
    void flagRaisedBeforeTheEtaPassesThePromiseIsCalledTight() throws Exception {
        try (Scene adaptive = new Scene(dynamo, Settings.from(Map.of("ETA_AT_RISK_PERCENT", "40")))) {
            adaptive.courier("ana", 0, order("relaxed", 8, 600));
            long seconds = Duration.between(Scene.START, dynamo.rows().get(0).arrival())
                    .toSeconds();
            adaptive.courier("ben", 0, order("D", 8, (seconds + 2) / 60.0));

            assertThat(each(adaptive.get("api/delivery?id=D"), "causes", "code"))
                    .containsExactly("tight");
        }
    }

    @Test
    void faultyAndMissingCouriersAreCauses() throws Exception {
        scene.courier("ana", 0, KMH, ZERO, OPEN, order("faulty", 1, 60));
        scene.unreported(order("nobody", 1, 60));

        assertThat(each(detail("faulty"), "causes", "code")).containsExactly("faulty_device");
        assertThat(each(detail("nobody"), "causes", "code")).containsExactly("no_courier");
    }

    @Test
    void unknownOrMissingIdIsRefused() throws Exception {
        assertThat(scene.request("GET", "api/delivery?id=nothing").statusCode()).isEqualTo(404);
        assertThat(scene.request("GET", "api/delivery").statusCode()).isEqualTo(400);
    }

    private JsonNode detail(String id) throws Exception {
        return scene.get("api/delivery?id=" + id);
    }
}
