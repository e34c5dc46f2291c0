package couriereta.board;

import static couriereta.board.Scene.KMH;
import static couriereta.board.Scene.START;
import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.Table;
import couriereta.route.DestinationStore;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsIT extends SceneFixture {
    @ParameterizedTest
    @CsvSource({
        "60, 180, 180, ''",
        "61, 0, 0, feed",
        "0, 181, 0, refresh",
        "0, 0, 181, watch",
        "900, 900, 900, feed refresh watch"
    })
    void eachPartHasItsOwnAlert(int fixAgeSeconds, int refreshAgeSeconds, int watchAgeSeconds, String alerts)
            throws Exception {
        scene.courier("ana", 0, KMH, ofSeconds(fixAgeSeconds), Breaker.CLOSED, order("D", 1, 60));
        scene.stores.destinations().mark(DestinationStore.Mark.REFRESHED, START.minusSeconds(refreshAgeSeconds));
        scene.stores.destinations().mark(DestinationStore.Mark.WATCHED, START.minusSeconds(watchAgeSeconds));

        assertThat(alerts()).isEqualTo(alerts);
    }

    @Test
    void emptyTablesAreNotACalmDay() throws Exception {
        dynamo.clear();

        assertThat(alerts()).isEqualTo("feed refresh watch");
    }

    @Test
    void feedsAgeIsThatOfTheNewestFix() throws Exception {
        scene.oneOfEachLevel();
        scene.pass(ofMinutes(30));
        scene.schedulesRun();

        assertThat(each(scene.get("api/deliveries"), "alerts", "since")).containsExactly(START.toString());
    }

    @Test
    void stateThatNoFixHasReachedDoesNotDateTheFeed() throws Exception {
        scene.stores.couriers().putIfUnchanged(List.of(CourierState.blank("ana", 1)), START.plusSeconds(3600));

        JsonNode answer = scene.get("api/deliveries");

        assertThat(each(answer, "alerts", "code")).containsExactly("feed");
        assertThat(answer.at("/alerts/0").has("since")).isFalse();
    }

    @Test
    void couriersWhoWentHomeDaysAgoAreNoOutage() throws Exception {
        scene.courier("ana", 0, order("D", 1, 60));
        for (int courier = 0; courier < 6; courier++) {
            scene.courier("c" + courier, 0, KMH, ofDays(2), Breaker.CLOSED);
        }

        assertThat(alerts()).isEmpty();
    }

    @Test
    void doubtedRemovalIsToldForAsLongAsItLasts() throws Exception {
        scene.courier("ana", 0, order("D", 1, 60));
        scene.stores.destinations().mark(DestinationStore.Mark.DOUBTED, START.minusSeconds(90));
        assertThat(alerts()).isEqualTo("doubt");
        assertThat(each(scene.get("api/deliveries"), "alerts", "since")).containsExactly("2026-03-02T09:58:30Z");

        scene.stores.destinations().unmark(DestinationStore.Mark.DOUBTED);
        scene.pass(ofSeconds(30));
        assertThat(alerts()).isEmpty();
    }

    @Test
    void onlyUnreadableRowsHideDeliveriesAndTheyAreNamed() throws Exception {
        scene.oneOfEachLevel();
        scene.spoil(Table.TRACKS, Map.of("driver_id", "ben", "entry", "track"));
        scene.spoil(Table.DESTINATIONS, Map.of("delivery_id", "D-ok"));
        assertThat(alerts()).isEmpty();

        scene.spoil(Table.ETAS, Map.of("delivery_id", "D-high"));
        scene.pass(BoardApi.TURN);
        JsonNode answer = scene.get("api/deliveries");

        assertThat(each(answer, "deliveries", "delivery_id")).containsExactly("D-critical", "D-medium", "D-ok");
        assertThat(each(answer, "alerts", "code")).containsExactly("unreadable");
        assertThat(answer.at("/alerts/0/detail").asText()).contains("for D-high.");
    }

    @ParameterizedTest
    @CsvSource({"5, 15, silence", "5, 16, ''", "4, 1, ''"})
    void manySilentCouriersSuggestAPartialOutage(int silent, int live, String alerts) throws Exception {
        for (int courier = 0; courier < silent + live; courier++) {
            scene.courier(
                    "c" + courier,
                    0,
                    KMH,
                    ofSeconds(courier < silent ? 200 : 0),
                    Breaker.CLOSED,
                    order("D" + courier, 1, 60));
        }

        assertThat(alerts()).isEqualTo(alerts);
    }

    @Test
    void outageKeepsTheLastRowsAndSaysHowOldTheyAre() throws Exception {
        scene.oneOfEachLevel();
        assertThat(alerts()).isEmpty();

        dynamo.pause();
        scene.pass(ofMinutes(5));
        JsonNode during = scene.get("api/deliveries");

        assertThat(during.get("deliveries")).hasSize(4);
        assertThat(each(during, "alerts", "code")).containsExactly("database");
        assertThat(each(during, "alerts", "since")).containsExactly(START.toString());
    }

    @Test
    void outageFromTheStartIsAnErrorNotAnEmptyList() throws Exception {
        dynamo.pause();

        assertThat(scene.request("GET", "api/deliveries").statusCode()).isEqualTo(503);
    }

    private String alerts() throws Exception {
        return String.join(" ", each(scene.get("api/deliveries"), "alerts", "code"));
    }
}
