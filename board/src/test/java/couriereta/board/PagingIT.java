package couriereta.board;

import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.FaultProxy;
import couriereta.lambda.dynamo.Table;
import couriereta.local.Endpoints;
import couriereta.settings.Settings;
import couriereta.summary.FleetSummary;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PagingIT extends SceneFixture {
    @Test
    void pagesHoldWhatTheListDoesUnderEachFilter() throws Exception {
        scene.oneOfEachLevel();
        scene.unreported(order("ñ/ü +&=?", 3, 60));

        for (String filter :
                List.of("", "zone=Centro", "level=high,critical", "q=DAN", "signal=none", "zone=Nowhere")) {
            JsonNode list = scene.get("api/deliveries?" + filter);
            List<JsonNode> pages = walk(scene, filter + "&limit=1");

            assertThat(pages.stream()
                            .flatMap(page -> page.required("deliveries").valueStream()))
                    .as(filter)
                    .containsExactlyInAnyOrderElementsOf(list.required("deliveries"));
            assertThat(pages).hasSize(Math.max(1, list.required("deliveries").size()));
            assertThat(pages.stream()
                            .flatMap(page -> page.required("destinations").propertyStream()))
                    .containsExactlyInAnyOrderElementsOf(
                            list.required("destinations").properties());
            assertThat(list.has("next_cursor")).isFalse();
        }
    }

    @Test
    void deliveryThatStaysComesOnceWhileOthersComeGoAndChangeLevel() throws Exception {
        scene.many(20);
        List<String> seen = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = scene.get("api/deliveries?limit=3&cursor=" + cursor);
            List<String> ids = each(page, "deliveries", "delivery_id");
            seen.addAll(ids);
            cursor = page.path("next_cursor").asText();

            scene.pass(Duration.ofSeconds(5));
            // Every other page goes, and with it the row that its cursor names.
            if (seen.size() % 2 == 0) {
                scene.stores.etas().deleteAll(ids);
            }
            scene.courier("new", 0, order("N-" + seen.size(), 10, 1));
            String worsened = "D-" + seen.size() % 20;
            scene.courier("for-" + worsened, 0, order(worsened, 10, 1));
        } while (!cursor.isEmpty());

        assertThat(seen).doesNotHaveDuplicates().containsAll(ids(20));
    }

    @Test
    void walksAZoneThatIsTooLargeToListOnEitherOfTwoServers() throws Exception {
        scene.many(25);
        scene.stores.summary().put(FleetSummary.of(dynamo.rows(), Map.of()));
        try (Scene narrow = new Scene(dynamo, Settings.from(Map.of("ETA_SHARD_DELIVERIES", "10")))) {
            assertThat(narrow.get("api/deliveries").required("unlisted_zones")).hasToString("[\"Centro\"]");

            JsonNode first = scene.get("api/deliveries?limit=12");
            JsonNode rest = narrow.get(
                    "api/deliveries?cursor=" + first.required("next_cursor").asText());

            assertThat(idsOf(List.of(first, rest))).containsExactlyInAnyOrderElementsOf(ids(25));
            assertThat(rest.has("next_cursor")).isFalse();
        }
    }

    @Test
    void rareFilterGivesShortPagesAndStillEnds() throws Exception {
        scene.many(25);
        try (FaultProxy proxy = new FaultProxy(Endpoints.allAt(dynamo.endpoint()));
                Scene slow = new Scene(dynamo, Scene.SETTINGS, proxy.endpoints(), "--no-tiles")) {
            // As if each row filled DynamoDB's megabyte.
            proxy.rule = call -> {
                if (call.body().has("Limit")) {
                    call.body().put("Limit", 1);
                }
                return call.forward();
            };

            List<JsonNode> pages = walk(slow, "q=D-17&limit=5");

            assertThat(pages).hasSize(3);
            assertThat(idsOf(pages)).containsExactly("D-17");
        }
    }

    @Test
    void rowThatCannotBeReadIsNamedAndAnOutageIsAnError() throws Exception {
        scene.oneOfEachLevel();
        scene.spoil(Table.ETAS, Map.of("delivery_id", "odd"));

        JsonNode page = scene.get("api/deliveries?limit=10");
        assertThat(page.required("deliveries")).hasSize(4);
        assertThat(each(page, "alerts", "code")).containsExactly("unreadable");

        dynamo.pause();
        assertThat(scene.request("GET", "api/deliveries?limit=10").statusCode()).isEqualTo(503);
    }

    @Test
    void badLimitOrCursorIsRefused() throws Exception {
        scene.oneOfEachLevel();
        String cursor =
                scene.get("api/deliveries?limit=1").required("next_cursor").asText();
        assertThat(scene.request("GET", "api/deliveries?limit=1000").statusCode())
                .isEqualTo(200);

        for (String query : List.of(
                "limit=0",
                "limit=1001",
                "limit=-1",
                "limit=ten",
                "limit=99999999999",
                "limit=1&limit=2",
                "cursor=null",
                "cursor=00000000",
                "cursor=00000000!!",
                "cursor=" + cursor.substring(0, cursor.length() - 2))) {
            HttpResponse<String> answer = scene.request("GET", "api/deliveries?" + query);
            assertThat(answer.statusCode()).as(query).isEqualTo(400);
            assertThat(answer.body()).contains(query.substring(0, query.indexOf('=')));
        }
    }

    private static List<JsonNode> walk(Scene board, String query) throws Exception {
        List<JsonNode> pages = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = board.get("api/deliveries?" + query + "&cursor=" + cursor);
            pages.add(page);
            cursor = page.path("next_cursor").asText();
        } while (!cursor.isEmpty());
        return pages;
    }

    private static List<String> idsOf(List<JsonNode> pages) {
        return pages.stream()
                .flatMap(page -> each(page, "deliveries", "delivery_id").stream())
                .toList();
    }

    private static List<String> ids(int count) {
        return IntStream.range(0, count).mapToObj(n -> "D-" + n).toList();
    }
}
