package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static couriereta.board.Scene.KMH;
import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.BDDAssertions.then;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.courier.Breaker;
import couriereta.geo.Position;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.DynamoErasure;
import couriereta.lambda.dynamo.Table;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.settings.Settings;
import couriereta.summary.FleetSummary;
import couriereta.watch.Shard;
import couriereta.watch.Watch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Two boards on the same 24 deliveries: {@code scene} scans them, and {@code narrow} lists ten at most, by key. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class ZonesIT extends PageFixture {
    private Scene narrow;

    /** On time are 6 of Centro's 10, 6 of Retiro's 7, and all 7 of Usera. */
    @BeforeEach
    void threeZones() {
        narrow = listing(10);
        for (int n = 0; n < 10; n++) {
            courier(
                    "centro-" + n,
                    n / 10.0,
                    10,
                    order("D-1" + n, 5, n < 4 ? 15 : 90, "Centro", n % 2 == 0 ? "Acme" : "Bolt"));
        }
        for (int n = 0; n < 7; n++) {
            courier("retiro-" + n, 20 + n, KMH, order("R-" + n, 25, n < 1 ? 5 : 90, "Retiro", "Acme"));
            courier("Usera-" + n, 0.05 + n, KMH, order("D-" + n, 8, 90, "Usera", "Bolt"));
        }
    }

    @AfterEach
    void stopNarrow() {
        narrow.close();
    }

    @Test
    void totalsAreTheFleetsAndThePageSaysWhichZonesItLists() {
        watch();
        open(narrow, LIST);

        assertThat(page.locator("#on-time")).hasText("On time79%of 24");
        assertThat(page.locator("#levels [data-value=ok] strong")).hasText("19");
        assertThat(page.locator("#count")).containsText("10 of 24 deliveries");
        assertThat(page.locator("#unlisted strong")).hasText("Listing 1 of 3 zones: Centro.");
        assertThat(page.locator("#unlisted button")).hasText(new String[] {"Retiro", "Usera"});
        assertThat(page.locator("#banners")).isEmpty();
    }

    @Test
    void calmZoneListsItsDeliveries() {
        watch();
        open(narrow, LIST);

        page.locator("#unlisted [data-value=Usera]").click();

        assertThat(page.locator("#count")).containsText("7 of 24 deliveries");
        assertThat(row("D-0")).isVisible();
        assertThat(page.locator("#empty")).isHidden();
        assertThat(page.locator("#unlisted")).isHidden();
    }

    @Test
    void wholeIdOpensThatDeliveryThoughListedOnesContainIt() {
        watch();
        open(narrow, LIST);
        assertThat(row("D-10")).isVisible();

        page.locator("[name=q]").fill("d-1");
        press("Enter");

        assertThat(page.locator("#rows [aria-selected=true]")).hasAttribute("data-id", "D-1");
        assertThat(page.locator("#detail")).containsText("Usera-1");
    }

    @Test
    void zoneThatIsTooLargeIsCountedAndNamed() {
        watch();
        try (Scene tiny = listing(9)) {
            open(tiny, "?zone=Centro");

            assertThat(page.locator("#unlisted")).containsText("Too large to list, with over 9 deliveries: Centro.");
            assertThat(page.locator("#on-time")).hasText("On time60%of 10");
        }
    }

    @Test
    void readingByKeyListsWhatAScanDoes() throws Exception {
        watch();

        for (String query : List.of(
                "zone=Centro",
                "zone=Usera",
                "zone=Retiro&client=Acme&level=ok",
                "zone=Nowhere",
                "zone=Centro&q=R-3",
                "zone=Centro&q=usera-2",
                "zone=Centro&q=" + "x".repeat(3000))) {
            then(answer(narrow, "api/deliveries?" + query))
                    .as(query)
                    .isEqualTo(answer(scene, "api/deliveries?" + query));
        }
        JsonNode part = narrow.get("api/deliveries?status=at_risk");
        JsonNode all = scene.get("api/deliveries?status=at_risk");
        for (String counts : List.of("active", "totals", "zones", "clients", "choices")) {
            then(part.required(counts)).isEqualTo(all.required(counts));
        }
        then(part.required("unlisted_zones")).hasToString("[\"Retiro\",\"Usera\"]");
        then(all.required("unlisted_zones")).isEmpty();
    }

    @Test
    void adviceAndCausesByKeyAreThoseOfAScanAmongMoreCouriersThanAreRead() throws Exception {
        for (int n = 0; n < 70; n++) {
            scene.courier("idle-" + n, 30 + n / 2.0);
        }
        List<Delivery> unassigned = List.of(
                order("fetch", 64, 5, "Latina", "Acme")
                        .withDetails(new StopDetails(StopType.PICKUP, "o", null, null, null, null)),
                order("bring", 66, 14, "Tetuán", "Acme")
                        .withDetails(new StopDetails(null, "o", null, null, null, null)));
        for (Delivery stop : unassigned) {
            scene.unreported(stop);
            route(Route.standIn(stop.id()), stop);
        }
        watch();

        for (String id : List.of("D-10", "D-13", "D-1", "R-0", "fetch", "bring", "nothing", "", "%20summary")) {
            then(answer(narrow, "api/delivery?id=" + id)).as(id).isEqualTo(answer(scene, "api/delivery?id=" + id));
        }
        then(each(narrow.get("api/delivery?id=D-10"), "rescues", "driver_id")).contains("Usera-0");
        then(each(narrow.get("api/delivery?id=D-10"), "causes", "code")).contains("slow");
        then(each(narrow.get("api/delivery?id=bring"), "rescues", "driver_id")).contains("idle-68");
        then(each(narrow.get("api/deliveries?zone=Latina"), "deliveries", "delivery_id"))
                .containsExactly("fetch");
    }

    @Test
    void stopThatGoesToACourierOfAnotherZoneStaysListed() throws Exception {
        watch();
        then(narrow.get("api/deliveries").required("deliveries")).hasSize(10);

        Delivery moved = order("D-10", 5, 15).assignedTo("Usera-0");
        scene.stores.destinations().putAll(List.of(moved));
        scene.stores.destinations().deleteRoutes(List.of("centro-0"));
        narrow.pass(BoardApi.TURN);
        JsonNode after = narrow.get("api/deliveries");

        then(each(after, "deliveries", "delivery_id")).contains("D-10");
        then(after.required("finished")).isEmpty();
    }

    @Test
    void bannersSpeakOfTheFleetWhateverZoneIsListed() throws Exception {
        watch();
        pass(ofSeconds(70));
        scene.courier("retiro-3", 23);
        then(each(narrow.get("api/deliveries?zone=Usera"), "alerts", "code")).isEmpty();

        watch();
        pass(ofSeconds(30));
        // The courier who is at their door is parked.
        then(each(narrow.get("api/deliveries?zone=Usera"), "alerts", "title"))
                .containsExactly("22 of 24 couriers have no live signal.");

        pass(ofSeconds(31));
        then(each(narrow.get("api/deliveries?zone=Usera"), "alerts", "code")).containsExactly("feed");
    }

    @Test
    void beforeWatchHasRunAFleetThatFitsIsListedAndALargerOneSaysWhyNot() throws Exception {
        RouteIndex.Entry all = new RouteIndex.Entry(0, Scene.START, 1, 24, 0, 0, 0);
        scene.stores.destinations().putIndex(new RouteIndex(Map.of("all", all), Map.of(), 0, Map.of()));

        then(scene.get("api/deliveries").required("deliveries")).hasSize(24);
        then(narrow.get("api/deliveries").required("error").asText()).contains("watch has not counted");
    }

    @Test
    void nextRunOfWatchLeavesNothingOfAnErasedCourierInASummaryOfManyItems() {
        scene.courier("gone", 3);
        watch();
        Map<String, FleetSummary.Holder> many =
                new HashMap<>(scene.stores.summary().get().holders());
        then(many).containsKey("gone");
        Random random = new Random(1);
        for (int n = 0; n < 30_000; n++) {
            many.put(
                    "c" + random.nextLong(),
                    new FleetSummary.Holder(Set.of(), new Position(random.nextDouble(), 1), Scene.START));
        }
        scene.stores.summary().put(new FleetSummary(Map.of(), many, 0, 0));
        then(summaryItems()).hasSizeGreaterThan(1);

        new DynamoErasure(dynamo.client(), Scene.SETTINGS.resources(), scene.platform.calls(ofMinutes(1)), "gone")
                .erase();
        watch();

        then(summaryItems()).hasSize(1);
        then(scene.stores.summary().get().holders()).hasSize(24).doesNotContainKey("gone");
    }

    private static Stream<String> summaryItems() {
        return dynamo
                .client()
                .scanPaginator(scan -> scan.tableName(Table.DESTINATIONS.nameIn(Scene.SETTINGS.resources())))
                .items()
                .stream()
                .map(item -> item.get("delivery_id").s())
                .filter(key -> key.startsWith(" summary"));
    }

    private static Scene listing(int most) {
        return new Scene(
                dynamo,
                Settings.from(Map.of(
                        "ETA_ESTIMATOR",
                        "classic",
                        "ETA_URBAN_FACTOR",
                        "1",
                        "ETA_SHARD_DELIVERIES",
                        String.valueOf(most))));
    }

    private void courier(String id, double atKm, double kmh, Delivery order) {
        scene.courier(id, atKm, kmh, ZERO, Breaker.CLOSED, order.assignedTo(id));
        route(id, order.assignedTo(id));
    }

    private void route(String holder, Delivery stop) {
        scene.stores.destinations().putRoutes(Route.split(holder, List.of(stop)), Scene.START);
    }

    private void watch() {
        new Watch(
                        narrow.platform.settings(),
                        scene.platform.scorer(),
                        scene.stores,
                        Shard.Runner.ONE_BY_ONE,
                        scene.clock)
                .run();
    }

    private void pass(Duration time) {
        scene.pass(time);
        narrow.pass(time);
    }

    /** Without the limit, and the outlines, which are of the zones that were read. */
    private static JsonNode answer(Scene board, String path) throws Exception {
        return ((ObjectNode) board.get(path)).without(List.of("page", "areas"));
    }
}
