package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static couriereta.board.Scene.order;
import static org.assertj.core.api.BDDAssertions.then;

import couriereta.courier.Breaker;
import couriereta.geo.Position;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.Table;
import couriereta.local.LocalDynamo;
import couriereta.route.DestinationStore;
import couriereta.route.StopDetails;
import couriereta.settings.Settings;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class BoardPageIT extends PageFixture {
    private static final String ROWS_ARE_IN_ORDER_AFTER_SCROLL = """
            async (list, pixels) => {
              list.scrollTop += pixels;
              await new Promise((drawn) => list.addEventListener('scroll', drawn, { once: true }));
              const rows = [...list.querySelectorAll('#rows .row')];
              const view = list.getBoundingClientRect();
              return rows.every((row, at) => row.ariaRowIndex - rows[0].ariaRowIndex === at)
                && rows[0].getBoundingClientRect().top < view.top
                && rows.at(-1).getBoundingClientRect().bottom > view.bottom;
            }""";

    @Test
    void showsTheWorstFirstInWordsAndContactsNoOtherHost() {
        List<String> requests = new ArrayList<>();
        page.onRequest(request -> requests.add(request.url()));
        scene.oneOfEachLevel();
        scene.unreported(order("D-unseen", 3, 60));
        open(scene, LIST);

        assertThat(page.locator("#rows .badge")).hasText(new String[] {"Critical", "High", "Medium", "OK", "No ETA"});
        assertThat(row("D-critical").locator("[role=gridcell] > span"))
                .containsText(new String[] {"+18 min", "D-critical", "10:20", "10:02", "cris", "s ago"});
        assertThat(page.locator("#levels strong")).hasText(new String[] {"1", "1", "1", "1", "1", "20%"});
        assertThat(page.locator("#zones b")).hasText(new String[] {"0%", "25%"});
        assertThat(page.locator(".zone-name")).hasText(new String[] {"Centro", "Retiro"});
        assertThat(page.locator("#banners")).isEmpty();
        then(requests).allMatch(url -> url.startsWith(scene.board.address().toString()));
    }

    @Test
    void listShowsHowFarEachStopHasGot() {
        scene.routeUnderWay();
        scene.standing("ben", 6, order("stuck", 1, 60));
        open(scene, LIST);

        assertThat(row("left").locator("small"))
                .hasText(new String[] {"Centro · Acme", "left 09:44", "arrived late", "Departed"});
        assertThat(row("left").locator(".eta > span")).hasText("09:40");
        assertThat(row("here").locator("small"))
                .hasText(new String[] {"Centro · Acme", "at the door", "kept", "Arrived"});
        assertThat(row("here").locator(".eta > span")).hasText("09:58");
        assertThat(row("here").locator(".passed")).hasCount(0);
        assertThat(row("queued").locator(".tag")).hasText(new String[] {"Pickup", "From 10:30"});
        assertThat(row("queued").locator(".courier small")).hasText("Queued, 1 ahead");
        assertThat(row("stuck").locator(".courier small")).hasText("Next");
        assertThat(row("stuck").locator(".position small")).hasText("standing 6 min");
        assertThat(page.locator("#savable")).hasText("0");
    }

    @Test
    void detailOfAReachedStopTellsWhatHappenedAndOffersNobody() {
        scene.routeUnderWay();
        scene.courier("idle", 1);
        open(scene, "?selected=left");

        assertThat(page.locator(".times dt")).hasText(new String[] {"Arrived", "Promise", "Over"});
        assertThat(page.locator(".times strong")).hasText(new String[] {"09:40", "09:32", "+8 min"});
        assertThat(page.locator(".causes")).hasText("Arrived late: 8 min after the promise.");
        assertThat(page.locator(".route .status")).hasText(new String[] {"Departed", "Arrived", "Queued"});
        assertThat(page.locator(".route .when")).hasText(new String[] {"09:40, left 09:44", "09:58", "10:30"});
        assertThat(page.locator(".route .tag")).hasText(new String[] {"Pickup", "From 10:30"});
        assertThat(page.locator("#detail")).not().containsText("would help");
        assertThat(page.locator(".route-line")).hasCount(0);

        page.click(".route [data-select=queued]");
        assertThat(page.locator("#map .pin.earlier")).hasAttribute("title", "here");
    }

    @Test
    void timesAreInTheStopsOwnZone() {
        StopDetails tokyo = new StopDetails(null, null, Scene.at(5), null, null, ZoneId.of("Asia/Tokyo"));
        StopDetails lisbon = new StopDetails(null, null, null, null, null, ZoneId.of("Europe/Lisbon"));
        scene.courier("ana", 0, order("far", 5.2, 60).withDetails(tokyo));
        scene.courier("ben", 0, order("same", 5.2, 60).withDetails(lisbon));
        open(scene, "?selected=far");

        assertThat(row("far").locator(".eta")).hasText("19:10 GMT+9");
        assertThat(row("far").locator(".tag")).hasText("From 19:05");
        assertThat(row("same").locator(".eta")).hasText("10:10");
        assertThat(page.locator(".times strong")).containsText(new String[] {"19:10 GMT+9", "20:00 GMT+9"});
        assertThat(page.locator(".route .when")).hasText("19:10 GMT+9");
    }

    @Test
    void badDestinationIsSaidInWordsCountedApartAndLeavesTheMapAlone() {
        scene.courier("ana", 0, order("near", 1, 60), order("far", 3, 60));
        scene.unreported(Scene.assigned("bad", new Position(0, 0), "ana"));
        open(scene, LIST);

        assertThat(row("bad").locator("mark")).hasText("Bad address");
        assertThat(row("bad")).hasAttribute("data-level", "unknown");
        assertThat(page.locator(".share .no-eta")).hasText(new String[] {"1 no ETA", "1 no ETA"});
        assertThat(page.locator("#zones i[data-level=ok]")).hasCSS("flex-grow", "2");
        assertThat(page.locator("#zones i[data-level=unknown]")).hasCSS("flex-grow", "1");
        assertThat(page.locator(".leaflet-control-scale-line")).hasText(Pattern.compile("^\\d00 m$"));

        page.click("#no-eta");
        assertListed("bad");
        row("bad").click();
        assertThat(page.locator(".causes li")).hasText(Pattern.compile("^Bad address: 0.0000, 0.0000 is outside"));
        assertThat(page.locator(".route mark")).hasText("Bad address");
        assertThat(page.locator("#map .pin-label")).hasText("ana");
        assertThat(page.locator("#detail")).not().containsText(Pattern.compile("would help|cancelled"));
    }

    @Test
    void hiddenRowsAndDoubtedOrdersGetYellowBanners() {
        scene.oneOfEachLevel();
        scene.spoil(Table.ETAS, Map.of("delivery_id", "<u>odd</u>"));
        scene.stores.destinations().mark(DestinationStore.Mark.DOUBTED, Scene.at(-2));
        open(scene, LIST);

        assertThat(page.locator(".banner[data-level=medium]")).hasText(new Pattern[] {
            Pattern.compile("^Most orders have vanished.*First missed 2 min ago"),
            Pattern.compile("^1 delivery is not shown.*for <u>odd</u>")
        });
        assertListed("D-critical", "D-high", "D-medium", "D-ok");
    }

    @Test
    void filtersLiveInTheUrl() {
        scene.oneOfEachLevel();
        open(scene, LIST);

        page.selectOption("[name=zone]", "Centro");
        page.click("#clients [data-value=Acme]");
        page.click("#levels [data-value=high]");
        assertListed("D-high");
        assertThat(page).hasURL(scene.board.address() + "?zone=Centro&client=Acme&level=high");

        page.reload();
        assertListed("D-high");
        assertThat(page.locator("[name=client]")).hasValue("Acme");

        page.goBack();
        assertListed("D-high", "D-ok");

        page.fill("[name=q]", "nothing");
        assertThat(page.locator("#empty")).hasText("No delivery matches these filters.");

        page.click("#clear");
        assertListed("D-critical", "D-high", "D-medium", "D-ok");
    }

    @Test
    void adviceSaysWhatToDoAndIsCopied() {
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        scene.courier("ana", 0, order("first", -4, 60), order("D", 3, 12));
        scene.courier("eva", 0.5);
        open(scene, "?selected=D");

        assertThat(page.locator(".causes")).containsText("Queued behind 1 stop");
        assertThat(page.locator(".rescues li > b"))
                .hasText(new String[] {"10:06 In time · 19 min sooner", "10:09 In time · 16 min sooner"});
        assertThat(page.locator(".rescues .cost").first())
                .hasText("No other stop turns late, and no late one gets later.");
        assertThat(page.locator("#map .pin.alternative")).hasText("B");
        page.locator(".copy").last().click();
        assertThat(page.locator(".copy").last()).hasText("Copied");
        then(page.evaluate("navigator.clipboard.readText()")).isEqualTo("""
                        Reassign D from ana to eva. eva takes the parcel at 10:01 where ana now is and waits (40.00000, -3.70000), and makes D.
                        Add D-take-1001: driver_id eva, stop_sequence 1, stop_type pickup, order_id D, dest_lat 40.00000, dest_lon -3.70000, \
                        window_start 2026-03-02T10:01:00Z, promised_eta 2026-03-02T10:06:00Z, service_minutes 2
                        D: driver_id eva, stop_sequence 2, order_id D
                        Add D-give-1001: driver_id ana, stop_sequence 1, stop_type pickup, dest_lat 40.00000, dest_lon -3.70000, \
                        window_start 2026-03-02T10:01:00Z, promised_eta 2026-03-02T10:06:00Z, service_minutes 2
                        first: driver_id ana, stop_sequence 2""");
    }

    @Test
    void adviceNamesTheStopsTimeZoneAndTheLateStopsThatItPutsOff() {
        StopDetails inTokyo = new StopDetails(null, null, null, null, null, ZoneId.of("Asia/Tokyo"));
        scene.courier("ana", 0, order("first", -4, 1), order("D", 1, 12).withDetails(inTokyo));
        open(scene, "?selected=D");

        assertThat(page.locator(".rescues li > b")).containsText("19:02 GMT+9 In time");
        assertThat(page.locator(".rescues .cost")).hasText("Late already, and now later: first by 7 min.");
    }

    @Test
    void saysWhyNoHelperCouldBeTried() {
        scene.courier("ana", 0, 30, Duration.ofMinutes(9), Breaker.CLOSED, order("D", 5, 1));
        scene.courier("eva", 0.5);
        open(scene, "?selected=D");

        assertThat(page.locator(".advice p"))
                .hasText(Pattern.compile("^No other courier could be tried: the courier .* cannot be located"));
    }

    @Test
    void saysSoWhenNothingHelps() {
        scene.oneOfEachLevel();
        open(scene, "?selected=D-critical");

        assertThat(page.locator(".causes")).containsText("Distance: the 10.0 km alone take about 20 min.");
        assertThat(page.locator(".advice")).containsText("Nothing helps");
        assertThat(page.locator("#map .pin-label")).hasText(new String[] {"cris", "D-critical"});
    }

    @Test
    void dotOnTheMapSelectsItsDelivery() {
        scene.oneOfEachLevel();
        open(scene, "?level=high");
        assertListed("D-high");

        page.click("#map"); // The only dot is in the middle.

        assertThat(page.locator("#detail h2")).hasText("D-high");
    }

    @Test
    void worksFromTheKeyboard() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(row("D-ok")).isVisible();

        press("ArrowDown", "j");
        assertThat(page.locator("#detail h2")).hasText("D-high");

        press("Escape", "1", "3");
        assertThat(page.locator("#detail")).isHidden();
        assertListed("D-critical", "D-medium");

        // As fast as a barcode scanner: Enter comes before the search's answer.
        press("0", "/", "a", "n", "a", "Enter");
        assertThat(page.locator("#detail h2")).hasText("D-ok");
    }

    @Test
    void showsTheRangeOfArrival() throws Exception {
        try (Scene adaptive = new Scene(dynamo, Settings.from(Map.of()))) {
            adaptive.courier("ana", 0, order("D", 8, 60));
            var stored = adaptive.get("api/deliveries").at("/deliveries/0");
            open(adaptive, "?selected=D");

            String range = stored.get("arrival_earliest").asText().substring(11, 16) + "–"
                    + stored.get("arrival_latest").asText().substring(11, 16);
            assertThat(row("D")).containsText(range);
            assertThat(row("D").locator(".level small"))
                    .hasText(Math.max(
                                    1, Math.round(stored.get("late_probability").asDouble() * 100)) + "% late");
            assertThat(page.locator("#detail")).containsText(range);
        }
    }

    @Test
    void refreshKeepsScrollAndSelectionAmongFiveThousand() {
        try (LocalDynamo own = LocalDynamo.start(Scene.SETTINGS);
                Scene large = new Scene(own)) {
            large.many(5000);
            open(large, "?selected=D-2500");
            assertThat(row("D-2500")).isInViewport();
            Object scrolled = page.locator("#list").evaluate("list => list.scrollTop += 100");

            large.courier("ben", 0, order("new", 1, 60));
            large.pass(BoardApi.TURN);
            assertThat(page.locator("#count")).containsText("5,001 deliveries");

            then(page.locator("#list").evaluate("list => list.scrollTop")).isEqualTo(scrolled);
            assertThat(row("D-2500")).hasAttribute("aria-selected", "true");
            then(page.locator("#rows .row").count()).isLessThan(50);

            for (int pixels : new int[] {-200, 300, -9000}) {
                then(page.locator("#list").evaluate(ROWS_ARE_IN_ORDER_AFTER_SCROLL, pixels))
                        .isEqualTo(true);
            }
            press("End");
            assertThat(row("D-0")).isInViewport();
        }
    }

    @Test
    void eachOutageGetsABannerWithTheAgeOfTheData() {
        scene.oneOfEachLevel();
        open(scene, LIST);
        assertThat(page.locator("#freshness")).containsText("Live");

        scene.pass(Duration.ofMinutes(2));
        assertThat(page.locator(".banner")).hasText(Pattern.compile("No positions are arriving.*2 min ago"));
        assertThat(page).hasTitle(Pattern.compile("^NOT LIVE"));

        scene.courier("ana", 0);
        scene.pass(BoardApi.TURN);
        assertThat(page.locator(".banner")).hasCount(0);

        dynamo.pause();
        scene.pass(Duration.ofMinutes(7));
        assertThat(page.locator(".banner")).hasText(Pattern.compile("DynamoDB cannot be read.*7 min ago"));

        scene.board.close();
        assertThat(page.locator(".banner")).hasText(Pattern.compile("server does not answer.*7 min ago"));
        assertThat(page.locator("#rows .row")).hasCount(4);
    }

    @Test
    void namesStayText() {
        String name = "<u>a&amp;b</u> \"/?#%";
        scene.courier(name, 0, order(name, 1, 1, name, name));
        scene.courier(name + 2, 2);
        open(scene, LIST);

        page.click("#rows .row");
        page.selectOption("[name=zone]", name);

        assertThat(page.locator("#count")).containsText("1 of 1");
        for (String place : List.of(
                "#rows .delivery > span", "#detail h2", ".stop", ".zone-name", "#clients .share > :first-child")) {
            assertThat(page.locator(place)).hasText(name);
        }
        assertThat(page.locator("#map .pin-label")).hasText(new String[] {name, name});
        assertThat(page.locator("u")).hasCount(0);
    }
}
