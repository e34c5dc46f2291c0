package couriereta.board;

import static couriereta.board.Scene.each;
import static couriereta.board.Scene.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.dynamo.FlatItem;
import couriereta.lambda.dynamo.Table;
import couriereta.settings.UsageException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveriesApiIT extends SceneFixture {
    @Test
    void listsWorstFirstAndThenTheTightest() throws Exception {
        scene.oneOfEachLevel();
        scene.courier("eva", 0, order("D-tight", 10, 21));
        scene.courier("fer", 0, order("D-worst", 10, -5));

        assertThat(ids("")).containsExactly("D-worst", "D-critical", "D-high", "D-medium", "D-tight", "D-ok");
    }

    @Test
    void rowsHaveTheTablesAttributes() throws Exception {
        scene.courier("ana", 0, order("now", 1, 30), order("next", 2, 1));
        scene.unreported(order("unseen", 3, 30));

        JsonNode stored = Scene.JSON.readTree(Scene.JSON.writeValueAsString(
                dynamo.items(Table.ETAS).stream().map(FlatItem::plain).toList()));
        stored.forEach(row -> ((ObjectNode) row).remove(List.of("early", "errand")));
        assertThat(scene.get("api/deliveries").get("deliveries"))
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(stored);
    }

    @Test
    void rowsLeaveOutWhatIsTheFunctionsOwn() throws Exception {
        scene.courier("ana", 0, Scene.assigned("D", Scene.km(1), "ana"));

        assertThat(dynamo.items(Table.ETAS).get(0)).containsKey("assigned");
        assertThat(scene.get("api/deliveries")
                        .required("deliveries")
                        .required(0)
                        .has("assigned"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zone=Retiro                    | D-medium
            client=Bolt                    | D-critical
            level=high,critical            | D-critical D-high
            level=OK&level=medium          | D-medium D-ok
            zone=Centro&client=Acme        | D-high D-ok
            q=+CRIT+                       | D-critical
            q=dan                          | D-high
            status=at_risk                 | D-critical D-high D-medium
            signal=lost,none               | D-unseen
            zone=Sol,+norte                | D-unseen
            zone=&level=&q=&client=Bolt    | D-critical
            """)
    void filters(String query, String expected) throws Exception {
        scene.oneOfEachLevel();
        scene.unreported(order("D-unseen", 3, 60, "Sol, norte", "Acme"));

        assertThat(ids(query)).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"level=red, critical", "zona=Centro, zone"})
    void misspeltFilterIsRefusedWithTheChoices(String query, String choice) throws Exception {
        var response = scene.request("GET", "api/deliveries?" + query);

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(Scene.JSON.readTree(response.body()).get("error").asText()).contains(choice);
    }

    @Test
    void totalsFollowTheZoneButNotTheLevel() throws Exception {
        scene.oneOfEachLevel();

        JsonNode answer = scene.get("api/deliveries?zone=Centro&level=high");

        assertThat(answer.get("active").asInt()).isEqualTo(4);
        assertThat(answer.at("/totals/levels")).hasToString("{\"ok\":1,\"medium\":0,\"high\":1,\"critical\":1}");
        assertThat(each(answer, "zones", "name")).containsExactly("Retiro", "Centro");
        assertThat(each(answer, "clients", "name")).containsExactly("Bolt", "Acme");
        assertThat(each(answer, "clients", "deliveries")).containsExactly("1", "2");
        assertThat(each(answer, "clients", "on_time")).containsExactly("0", "1");
    }

    @Test
    void positionAgeComesFromTheStateWhenTheRowIsOlder() throws Exception {
        scene.courier("ana", 0, order("D-1", 5, 30));
        scene.pass(Duration.ofSeconds(40));
        scene.courier("ana", 0.3);

        assertThat(scene.get("api/deliveries").at("/position_times/ana").asText())
                .isEqualTo("2026-03-02T10:00:40Z");
    }

    @Test
    void newDeliveryHasItsDestinationAtTheNextRead() throws Exception {
        ids("");
        scene.pass(BoardApi.TURN);
        scene.courier("ana", 0, order("D-1", 0, 30).withRevision(scene.clock.instant()));

        assertThat(scene.get("api/deliveries").at("/destinations/D-1")).hasToString("[40.0,-3.7]");
    }

    @Test
    void tenTabsCostWhatOneDoes() throws Exception {
        scene.oneOfEachLevel();
        assertThat(scene.boardCalls).hasValue(0);

        // The last is the look for a published model.
        assertThat(List.of(callsInAMinute(1), callsInAMinute(10))).containsOnly(12 * 2 + 2 * 4 + 1);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, /api/deliveries, 200",
        "127.0.0.1, /, 200",
        "board.example, /api/deliveries, 403",
        "board.example, /, 403",
        "localhost.example, /js/main.js, 403"
    })
    void answersOnlyToItsOwnHost(String host, String path, int status) throws Exception {
        URI board = scene.board.address();
        try (Socket socket = new Socket(board.getHost(), board.getPort())) {
            socket.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                            .formatted(path, host)
                            .getBytes(UTF_8));

            String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
            assertThat(response)
                    .startsWith("HTTP/1.1 " + status)
                    .contains("Content-Security-Policy: default-src 'none'");
        }
    }

    @Test
    void takesNoWrites() throws Exception {
        assertThat(scene.request("POST", "api/deliveries").statusCode()).isEqualTo(405);
    }

    @Test
    void takenPortIsNamed() {
        int port = scene.board.address().getPort();

        assertThatThrownBy(() -> BoardServer.start(BoardOptions.withoutTiles(port), scene.platform, "Second"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("port " + port);
    }

    /** Each tab asks every 5 s, the tabs spread evenly between. */
    private int callsInAMinute(int tabs) throws Exception {
        scene.boardCalls.set(0);
        for (int request = 0; request < 12 * tabs; request++) {
            ids(request % 2 == 0 ? "" : "zone=Centro");
            scene.get("api/delivery?id=D-high");
            scene.pass(BoardApi.TURN.dividedBy(tabs));
        }
        return scene.boardCalls.get();
    }

    private List<String> ids(String query) throws Exception {
        return each(scene.get("api/deliveries?" + query), "deliveries", "delivery_id");
    }
}
