package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static couriereta.board.Scene.at;
import static couriereta.board.Scene.order;
import static org.assertj.core.api.BDDAssertions.then;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.Attempt;
import couriereta.estimate.Ending;
import couriereta.lambda.board.BoardApi;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.Presence;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page says of a delivery that ends, or is tried again. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class ClosedDeliveriesIT extends PageFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            left   | REMOVED   | STAY | Delivered at 09:40, 8 min late.
            here   | DELIVERED | STAY | Delivered at 09:58, on time.
            queued | REMOVED   | NEAR | Closed at about 10:00, no arrival seen. By that time it counts as on time.
            queued | REMOVED   | NONE | Closed at about 10:00, no arrival seen. It was promised for 11:00.Nothing shows
            here   | FAILED    | STAY | Failed at about 10:00.
            """)
    void rowThatEndsIsWordedByItsOutcomeAndIsNotActive(String id, Closing.Kind kind, Presence presence, String words)
            throws Exception {
        scene.routeUnderWay();
        scene.rewrite(id, Attempt.FIRST, new Ending(kind, at(0), false, presence, Duration.ZERO, 1));

        open(scene, "?selected=" + id);

        assertThat(page.locator(".outcome")).containsText(words);
        assertThat(row(id)).hasCount(0);
        JsonNode board = scene.get("api/deliveries");
        then(board.required("active").asInt()).isEqualTo(2);
        then(Scene.each(board, "deliveries", "delivery_id")).hasSize(2).doesNotContain(id);
        then(scene.get("api/delivery?id=" + id).has("rescues")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REMOVED   | Closed    | Closed at about 10:00, no arrival seen. It was promised for 11:00.The board cannot tell
            DELIVERED | Delivered | Marked as delivered at about 10:00, no arrival seen.
            CANCELLED | Cancelled | Cancelled at about 10:00. It was promised for 11:00.
            """)
    void selectedDeliveryWhoseRowHasGoneClaimsNoVerdict(Closing.Kind kind, String badge, String words) {
        scene.courier("ana", 0, order("D", 9, 60));
        open(scene, "?selected=D");
        assertThat(page.locator("#detail .badge")).hasText("OK");

        scene.stores.destinations().putAll(List.of(order("D", 9, 60).closed(new Closing(kind, null, at(0), at(0)))));
        scene.stores.etas().deleteAll(List.of("D"));
        scene.pass(BoardApi.TURN);

        assertThat(page.locator(".outcome")).containsText(words);
        assertThat(page.locator("#detail .badge")).hasText(badge);
        assertThat(page.locator(".outcome b, #map .pin")).hasCount(0);
    }

    @ParameterizedTest
    @CsvSource({"-7, on time", "-9, 1 min late"})
    void courierStateGivesTheVerdictAfterTheRowHasGone(int promisedIn, String verdict) {
        Delivery closed = order("D", 1, promisedIn)
                .assignedTo("ana")
                .closed(new Closing(Closing.Kind.REMOVED, null, at(-1), at(-1)));
        scene.sawArrive(closed, at(-8));

        open(scene, "?selected=D");

        assertThat(page.locator(".outcome")).containsText("Delivered at 09:52, " + verdict);
    }

    @Test
    void rowThatOutlastsItsClosingIsNotListedUnlessItWasReopened() throws Exception {
        Closing failed = new Closing(Closing.Kind.FAILED, null, at(-5), at(-5));
        scene.courier("ana", 0, order("closed", 9, 1), order("reopened", 9, 1).withRevision(at(0)));
        scene.stores
                .destinations()
                .putAll(List.of(
                        order("closed", 9, 1).withRevision(at(-5)).closed(failed),
                        order("reopened", 9, 1).withRevision(at(-5)).closed(failed)));

        JsonNode board = scene.get("api/deliveries");

        then(Scene.each(board, "deliveries", "delivery_id")).containsExactly("reopened");
        then(board.at("/totals/deliveries").asInt()).isOne();
    }

    @Test
    void laterAttemptShowsItsNumberAndTheFirstPromise() {
        scene.courier("ana", 0, order("D", 9, 60));
        scene.rewrite("D", new Attempt(at(-90), 2, at(-30)), null);

        open(scene, "?selected=D");

        assertThat(page.locator("#detail header")).containsText("Attempt 2");
        assertThat(page.locator(".first-promise")).hasText("First promised for 09:30.");
    }
}
