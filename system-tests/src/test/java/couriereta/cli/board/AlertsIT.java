package couriereta.cli.board;

import static couriereta.cli.board.Scene.KMH;
import static couriereta.cli.board.Scene.START;
import static couriereta.cli.board.Scene.each;
import static couriereta.cli.board.Scene.order;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.courier.Breaker;
import couriereta.route.DestinationStore;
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
    void feedsAgeOutlivesTheTracks() throws Exception {
        scene.oneOfEachLevel();
        scene.pass(ofMinutes(30));
        scene.schedulesRun();

        assertThat(each(scene.get("api/deliveries"), "alerts", "since")).containsExactly(START.toString());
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
