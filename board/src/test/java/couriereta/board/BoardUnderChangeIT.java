package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static couriereta.board.Scene.order;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import couriereta.courier.Breaker;
import couriereta.lambda.FaultProxy;
import couriereta.lambda.board.BoardApi;
import couriereta.local.Endpoints;
import couriereta.local.LocalServer;
import couriereta.route.StopDetails;
import couriereta.route.Vehicle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page while the fleet, the server and the window change under the dispatcher. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class BoardUnderChangeIT extends PageFixture {
    @Test
    void panelSaysFromWhomToWhom() {
        scene.courier("ana", 0, Scene.assigned("D", Scene.km(1), "ana"));
        open(scene, "?selected=D");
        assertThat(page.locator(".itinerary h3")).containsText("ana");

        scene.nextReading();
        scene.courier("ben", 0, Scene.assigned("D", Scene.km(1), "ben"));
        scene.pass(BoardApi.TURN);

        assertThat(page.locator(".reassigned")).hasText("Reassigned from ana to ben at 10:00.");
    }

    @Test
    void deliveryThatVanishesShowsWhatWasSeenAndNoRisk() {
        scene.routeUnderWay();
        open(scene, "?selected=left");
        assertThat(page.locator("#detail .badge")).hasText("High");

        scene.stores.destinations().deleteAll(List.of("left"));
        scene.nextReading();
        assertThat(page.locator(".outcome"))
                .containsText("Closed. The courier was seen to arrive at 09:40. It was promised for 09:32.");
        assertThat(row("left").locator(".badge")).hasText("Closed");

        scene.stores.etas().deleteAll(List.of("left"));
        scene.pass(BoardApi.TURN);
        assertThat(row("left")).hasCount(0);
        assertThat(page.locator("#detail .badge")).hasText("Closed");
        assertThat(page.locator("#detail .times, #map .pin")).hasCount(0);
    }

    @Test
    void panelNeverShowsAnotherDeliveryAndMarksOldFigures() {
        scene.oneOfEachLevel();
        open(scene, "?selected=D-high");
        assertThat(page.locator(".itinerary")).containsText("dani");
        List<Route> held = new ArrayList<>();
        page.route("**/api/delivery?id=D-ok", held::add);

        row("D-ok").click();
        assertThat(page.locator("#detail")).hasText(Pattern.compile("^D-ok✕Loading…$"));
        assertThat(page.locator("#map .pin")).hasCount(0);

        row("D-medium").click();
        assertThat(page.locator(".itinerary")).containsText("ben");
        scene.board.close();
        assertThat(page.locator("#detail .not-live")).hasText("Not live: these figures are from 10:00.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keyboardGoesOnFromTheNeighbourOfARowThatJumpedOrLeft(boolean leaves) {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(row("D-ok")).isVisible();
        press("ArrowDown", "ArrowDown");

        scene.pass(Duration.ofMillis(1));
        if (leaves) {
            scene.stores.etas().deleteAll(List.of("D-high"));
        } else {
            scene.courier("dani", 3, order("D-high", 4, 500));
        }
        scene.pass(BoardApi.TURN);
        assertThat(page.locator("#rows .delivery > span").nth(1)).hasText("D-medium");
        press("ArrowDown");

        assertThat(page.locator("#detail h2")).hasText("D-medium");
    }

    @Test
    void focusStaysOnItsZoneAndRowThatEntersByGettingWorseSaysSo() {
        scene.courier("ana", 0, order("A", 10, 1, "Centro", "Acme"));
        scene.courier("ben", 0, order("B", 10, 60, "Retiro", "Acme"));
        open(scene, "?level=critical");
        page.focus("#zones [data-value=Centro]");

        scene.pass(Duration.ofMillis(1));
        scene.courier("ana", 0, order("A", 1, 60, "Centro", "Acme"));
        scene.courier("ben", 0, order("B", 10, 1, "Retiro", "Acme"));
        scene.pass(BoardApi.TURN);
        assertThat(row("B").locator(".over small")).hasText("▲ worse");
        assertThat(page.locator("#zones .share").first()).containsText("Retiro");
        press("Enter");

        assertThat(page.locator("[name=zone]")).hasValue("Centro");
    }

    @Test
    void shortcutsWorkAfterTheMenuAndBackClosesThePanel() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        page.focus("[name=zone]");
        page.selectOption("[name=zone]", "Centro");
        assertListed("D-critical", "D-high", "D-ok");

        press("ArrowDown", "j");
        assertThat(page.locator("#detail h2")).hasText("D-high");
        page.goBack();

        assertThat(page.locator("#detail")).isHidden();
        assertThat(page.locator("[name=zone]")).hasValue("Centro");
    }

    @Test
    void searchFindsWhatTheFiltersHideAndAnExactIdWins() {
        scene.courier("ana", 0, order("DEL-1", 1, 60));
        scene.courier("ben", 0, order("DEL-12", 10, 1));
        open(scene, "?level=critical");
        assertListed("DEL-12");

        page.fill("[name=q]", "del-1");
        press("Enter");

        assertThat(page.locator("#detail h2")).hasText("DEL-1");
        assertThat(row("DEL-1")).containsText("Outside the filters");
        assertThat(page.locator("#outside")).hasText("Also found 1 match outside the filters.");
    }

    @Test
    void filterThatCannotBeAppliedSaysSo() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(row("D-ok")).isVisible();
        scene.board.close();

        press("1");
        assertThat(page.locator("#empty")).containsText("cannot be applied");
        assertThat(page.locator("#rows .row")).hasCount(0);

        press("1");
        assertThat(page.locator("#rows .row")).hasCount(4);
    }

    @Test
    void buttonsCountWhatTheyWouldListAndEveryFilterIsInSight() {
        scene.oneOfEachLevel();
        open(scene, "?level=high&signal=live");

        assertThat(page.locator("#savable")).hasText("1");
        page.click(".chip[data-value=at_risk]");
        assertListed("D-high");
        assertThat(page.locator("#other-filters")).hasText("signal: live ✕");
        page.click("#other-filters button");
        assertThat(page).hasURL(scene.board.address() + "?level=high&status=at_risk");
    }

    @Test
    void minutesOverAgreeWithTheTimesBesideThem() {
        scene.courier("ana", 0, order("D", 16.2, 3));
        open(scene, LIST);

        assertThat(row("D").locator(".over > span, .eta > span, .promise > span"))
                .hasText(new String[] {"+29 min", "10:32", "10:03"});
    }

    @Test
    void phoneShowsEveryColumnWhereIdsDifferAndThePanel() {
        String alike = "ORDER-2026-03-02-MADRID-CENTRO-WAREHOUSE-";
        scene.courier("ana", 0, order(alike + "17-PARCEL-A", 10, 1), order(alike + "42-PARCEL-A", 11, 1));
        page.setViewportSize(390, 800);
        open(scene, LIST);

        assertThat(page.locator("#rows .id > :last-child"))
                .hasText(new String[] {"USE-42-PARCEL-A", "USE-17-PARCEL-A"});
        for (Locator part :
                page.locator("#rows [role=gridcell], #rows .id > :last-child").all()) {
            then(part.boundingBox().x + part.boundingBox().width).isLessThan(390);
        }
        page.locator("#rows .row").first().click();
        assertThat(page.locator("#detail .times")).isInViewport();
        then(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(390);
    }

    @Test
    void trueCauseIsNamed() {
        scene.courier("typical", 50, order("other", 51, 60));
        scene.standing("ana", 12, order("stuck", 2, 1));
        scene.courier("ben", 0, 0, Duration.ofMinutes(9), Breaker.CLOSED, order("silent", 2, 1));
        scene.courier(
                "cris",
                0,
                5,
                Duration.ZERO,
                Breaker.CLOSED,
                order("walked", 2, 1).withDetails(StopDetails.NONE.by(Vehicle.FOOT)));
        open(scene, LIST);

        Map.of(
                        "stuck",
                        "Standing still for 12 min, and not at a stop.",
                        "silent",
                        "Signal lost for 9 min: the ETA slides as if the courier stood still.",
                        "walked",
                        "On foot: the 2.0 km take about 24 min.")
                .forEach((id, cause) -> {
                    row(id).click();
                    assertThat(page.locator(".causes")).hasText(cause);
                });
    }

    @ParameterizedTest
    @CsvSource({
        "ProvisionedThroughputExceededException, is throttling",
        "ExpiredTokenException, credentials have expired"
    })
    void refusalOfDynamoDbIsToldInPlainWordsAndPasses(String code, String words) throws IOException {
        try (FaultProxy proxy = new FaultProxy(Endpoints.allAt(dynamo.endpoint()));
                Scene faulty = new Scene(dynamo, Scene.SETTINGS, proxy.endpoints(), "--no-tiles")) {
            faulty.oneOfEachLevel();
            open(faulty, LIST);
            assertThat(row("D-ok")).isVisible();

            proxy.rule = call -> FaultProxy.Reply.error(400, code);
            faulty.pass(BoardApi.TURN);
            assertThat(page.locator(".banner")).containsText(words);
            assertThat(page.locator(".banner")).not().containsText("Exception");

            proxy.rule = FaultProxy.Call::forward;
            faulty.pass(BoardApi.TURN);
            assertThat(page.locator(".banner")).hasCount(0);
        }
    }

    @Test
    void busyGatewayIsAskedAgainWithoutABanner() {
        scene.oneOfEachLevel();
        page.route(
                "**/api/deliveries*",
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(503).setBody("{\"message\":\"Service Unavailable\"}")),
                new Page.RouteOptions().setTimes(3));
        page.addInitScript(
                "new MutationObserver(() => window.warned ||= !!document.querySelector('.banner')).observe(document, {childList: true, subtree: true})");
        open(scene, LIST);

        assertThat(row("D-ok")).isVisible();
        then(page.evaluate("window.warned")).isEqualTo(false);
    }

    @Test
    void tilesComeFromTheGivenServerWithItsCredit() throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(256, 256, BufferedImage.TYPE_BYTE_GRAY), "png", png);
        try (LocalServer tiles = new LocalServer(
                        "tiles", "127.0.0.1", 0, exchange -> LocalServer.reply(exchange, 200, png.toByteArray()));
                Scene mapped = new Scene(
                        dynamo,
                        Scene.SETTINGS,
                        Endpoints.allAt(dynamo.endpoint()),
                        "--tiles=" + tiles.endpoint() + "/{z}/{x}/{y}.png",
                        "--tile-attribution=<b>Ours</b>")) {
            mapped.oneOfEachLevel();
            open(mapped, LIST);

            assertThat(page.locator("img.leaflet-tile-loaded").first()).hasJSProperty("naturalWidth", 256);
            assertThat(page.locator(".leaflet-control-attribution")).containsText("<b>Ours</b>");
        }
    }
}
