package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static couriereta.board.Scene.order;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Route;
import couriereta.estimate.Attempt;
import couriereta.geo.Position;
import couriereta.lambda.board.BoardApi;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The keyboard, the focus, Back and small windows: the page keeps the dispatcher's place, and hides nothing. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class BoardHandlingIT extends PageFixture {
    @Test
    void arrowsGoOnFromTheRowThatWasClosed() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(row("D-ok")).isVisible();

        press("ArrowDown", "ArrowDown", "Escape", "ArrowDown");
        assertThat(page.locator("#detail h2")).hasText("D-medium");

        page.click("#detail .close");
        assertThat(page.locator("#list")).isFocused();
        press("ArrowUp");
        assertThat(page.locator("#detail h2")).hasText("D-high");
    }

    @Test
    void sheetNeverCoversTheSelectedRow() {
        scene.many(30);
        open(scene, LIST);

        for (int width : new int[] {390, 1024}) {
            page.setViewportSize(width, 768);
            page.evaluate("scrollTo(0, 0)");
            row("D-26").click();
            assertSelectedRowIsAboveTheSheet("D-26");
            press("End");
            assertSelectedRowIsAboveTheSheet("D-0");
            press("Home");
            assertSelectedRowIsAboveTheSheet("D-29");
            press("Escape");
        }
    }

    @Test
    void nameTypedOnAClosedMenuPicksThatNameAndNothingElse() {
        scene.courier("ana", 0, order("A", 1, 60, "Sanchinarro", "Acme"));
        scene.courier("ben", 0, order("B", 1, 60, "Sector 4/j", "Acme"));
        open(scene, LIST);
        assertListed("A", "B");

        page.focus("[name=zone]");
        page.keyboard().type("Sector 4/j");

        assertListed("B");
        then(page.url()).endsWith("zone=Sector+4%2Fj").doesNotContain("level", "selected");
        assertThat(page.locator("[name=zone]")).isFocused();
    }

    @Test
    void controlThatGoesAwayHandsTheFocusToTheList() {
        scene.oneOfEachLevel();
        open(scene, "?signal=live&status=late&zone=Centro");

        for (String control : List.of("#other-filters button", "#other-filters button", "#clear")) {
            page.locator(control).first().focus();
            press("Enter");
            assertThat(page.locator("#list")).isFocused();
        }
        assertListed("D-critical", "D-high", "D-medium", "D-ok");
    }

    @Test
    void backUndoesFiltersAndNeverReopensADeliveryThatWasClosed() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        page.selectOption("[name=zone]", "Centro");
        row("D-high").click();
        page.selectOption("[name=client]", "Acme");
        assertListed("D-high", "D-ok");
        page.click("#detail .close");

        page.evaluate("history.back()");
        assertListed("D-critical", "D-high", "D-ok");
        assertThat(page.locator("#detail")).isHidden();

        page.evaluate("history.back()");
        assertListed("D-critical", "D-high", "D-medium", "D-ok");
        assertThat(page.locator("#detail")).isHidden();
    }

    @Test
    void withTheServerDownAnotherZoneHasNoTotalsAndAPhoneKeepsSayingSo() {
        scene.oneOfEachLevel();
        open(scene, "?zone=Centro");
        assertThat(page.locator("#on-time")).hasText("On time33%of 3");
        scene.board.close();

        page.selectOption("[name=zone]", "Retiro");
        assertThat(page.locator("#levels strong")).hasText(new String[] {"–", "–", "–", "–", "–", "–"});
        assertThat(page.locator("#savable")).hasText("–");
        assertThat(page.locator(".share")).hasCount(0);

        page.selectOption("[name=zone]", "Centro");
        assertThat(page.locator("#on-time")).hasText("On time33%of 3");

        page.setViewportSize(390, 700);
        page.locator("#clients").scrollIntoViewIfNeeded();
        assertThat(page.locator("h1")).not().isInViewport();
        assertThat(page.locator("#freshness")).hasText("Not live");
        assertThat(page.locator("#freshness")).isInViewport();
    }

    @Test
    void enterThatGotNoAnswerOrWasTypedOverSelectsNothingLater() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(row("D-ok")).isVisible();
        List<Route> held = new ArrayList<>();
        page.route("**/api/deliveries?*q=*", held::add);

        press("/", "a", "Enter", "n");
        page.waitForCondition(() -> held.size() == 2);
        held.get(1).resume();
        assertListed("D-high", "D-ok");
        assertThat(page.locator("#detail")).isHidden();

        held.clear();
        press("a", "Enter");
        page.waitForCondition(
                () -> held.stream().anyMatch(route -> route.request().url().endsWith("q=ana")));
        held.forEach(Route::abort);
        assertThat(page.locator("#freshness")).hasText("Not live");
        press("Enter");
        page.unrouteAll();
        assertListed("D-ok");
        assertThat(page.locator("#detail")).isHidden();
    }

    @Test
    void searchCountsAllThatTheFiltersHideAndAnUnknownIdIsNotCalledClosed() {
        scene.many(65);
        open(scene, "?level=critical&q=D-&selected=never");

        assertThat(page.locator("#outside"))
                .hasText("Also found 65 matches outside the filters. The first 20 are listed.");
        assertThat(page.locator("#detail p")).hasText("No delivery with this id is active, or has closed lately.");
    }

    @Test
    void longIdAndTagsLeaveRoomForTheZoneAndClient() {
        String id = "ORDER-2026-03-02-MADRID-CENTRO-WAREHOUSE-17-PARCEL-A-0123456789";
        scene.courier(
                "ana",
                0,
                order(id, 1, 60).withDetails(new StopDetails(StopType.PICKUP, null, Scene.at(30), null, null, null)));
        scene.rewrite(id, new Attempt(Instant.EPOCH, 2, null), null);
        open(scene, "?selected=" + id);
        assertThat(page.locator("#detail header .tag")).hasCount(4);

        for (int width : new int[] {1366, 390}) {
            page.setViewportSize(width, 768);
            for (String place : List.of("#rows .delivery small", "#detail header .note")) {
                assertThat(page.locator(place)).hasText("Centro · Acme");
                then(page.locator(place)
                                .evaluate("text => text.scrollWidth <= text.clientWidth && text.clientWidth > 60"))
                        .as("%s is whole at %d px", place, width)
                        .isEqualTo(true);
            }
            then(holds("#rows .row", "#rows .delivery")).isTrue();
        }
    }

    @Test
    void mapFramesTheNewCourierAfterAReassignment() {
        scene.courier("ana", 0, Scene.assigned("D", Scene.km(1), "ana"));
        open(scene, "?selected=D");
        assertThat(page.locator("#map .pin-label")).hasText(new String[] {"ana", "D"});

        scene.nextReading();
        scene.courier("ben", 9, Scene.assigned("D", Scene.km(1), "ben"));
        scene.pass(BoardApi.TURN);

        assertThat(page.locator("#map .pin-label")).hasText(new String[] {"ben", "D"});
        then(holds("#map", "#map .pin.courier")).isTrue();
    }

    @Test
    void helpersLineGoesThroughThePickup() {
        Delivery pickup = new Delivery("fetch", new Position(40.01, -3.68), Scene.at(60), "Centro", "Acme", null, null)
                .withDetails(new StopDetails(StopType.PICKUP, "o", null, null, null, null));
        scene.courier(
                "ana",
                -15,
                pickup,
                order("bring", 2, 20).withDetails(new StopDetails(null, "o", null, null, null, null)));
        scene.courier("eva", 0);
        open(scene, "?selected=bring");

        assertThat(page.locator("#map .pin.alternative")).hasAttribute("title", "eva");
        // Eva and the door are on one meridian, and the pickup is east of it.
        then(page.evaluate("""
                () => {
                  const [line, pin] = ['.alternative-line', '.pin.earlier'].map((part) => document.querySelector(`#map ${part}`).getBoundingClientRect());
                  return line.width > pin.width && pin.left < line.right && line.right < pin.right;
                }""")).isEqualTo(true);
    }

    private void assertSelectedRowIsAboveTheSheet(String id) {
        assertThat(page.locator("#detail .itinerary")).containsText("for-" + id);
        page.waitForFunction("""
                () => {
                  const row = document.querySelector('#rows [aria-selected=true]').getBoundingClientRect();
                  return row.top >= 0 && row.bottom <= document.querySelector('#detail').getBoundingClientRect().top;
                }""");
    }

    /** Measured in one step, since each answer draws the pins anew. */
    private boolean holds(String outer, String inner) {
        return (boolean) page.evaluate("""
                (selectors) => {
                  const [outer, inner] = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
                  return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top && inner.bottom <= outer.bottom;
                }""", List.of(outer, inner));
    }
}
