package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.PRIVATE;
import static couriereta.infra.Synthesized.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.memory.ManualClock;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The programs' credential in the stack. */
class HostedProgramsIT {
    private static final String READ = "GET /api/{name}";
    private static final String ACT = "POST /api/actions";

    @Test
    void noProgramUnlessAskedFor() {
        assertThat(SANDBOX.all("Cognito::UserPoolResourceServer")).isEmpty();
        assertThat(audiences(SANDBOX, READ)).containsExactly(pageClient(SANDBOX));
        assertThat(SANDBOX.assembly().template().path("Outputs").toString()).doesNotContain("BoardApiTokenUrl");
    }

    @Test
    void eachProgramHasASecretForTheScopeThatTheAuthorizerRequires() {
        JsonNode outputs = PRIVATE.assembly().template().path("Outputs");
        String warehouse = outputs.at("/BoardApiClientWarehouse/Value/Ref").asText();
        String reports = outputs.at("/BoardApiClientReports/Value/Ref").asText();
        JsonNode client = PRIVATE.properties(warehouse);
        var server = PRIVATE.all("Cognito::UserPoolResourceServer")
                .entrySet()
                .iterator()
                .next();

        assertThat(client.path("GenerateSecret").asBoolean()).isTrue();
        assertThat(PRIVATE.texts(client.path("AllowedOAuthFlows"))).containsExactly("client_credentials");
        assertThat(PRIVATE.texts(client.path("ExplicitAuthFlows"))).containsExactly("ALLOW_REFRESH_TOKEN_AUTH");
        assertThat(PRIVATE.texts(client.path("AllowedOAuthScopes"))).containsExactly("<" + server.getKey() + ">/read");
        assertThat(server.getValue().path("Identifier").asText()).isEqualTo("courier-eta");
        assertThat(PRIVATE.texts(route(PRIVATE, READ).path("AuthorizationScopes")))
                .containsExactly("openid", "courier-eta/read");
        assertThat(audiences(PRIVATE, READ))
                .containsExactly(pageClient(PRIVATE), "<" + warehouse + ">", "<" + reports + ">");
        assertThat(PRIVATE.text(outputs.at("/BoardApiTokenUrl/Value"))).endsWith(".amazoncognito.com/oauth2/token");
        assertThat(outputs.toString()).doesNotContain("ClientSecret");
    }

    @Test
    void authorizerOfTheActionsKnowsNoProgram() {
        assertThat(audiences(CUSTOMIZED, READ)).containsExactly("board", "https://eta.example.com");
        assertThat(audiences(CUSTOMIZED, ACT)).containsExactly("board");
        assertThat(audiences(PRIVATE, ACT)).containsExactly(pageClient(PRIVATE));
    }

    @Test
    void functionLetsAProgramWithTheScopeWalkThePagesAndDoNothingElse() throws Exception {
        Map<String, String> program =
                Map.of("sub", "reports", "aud", "[account https://eta.example.com]", "scp", "[other eta.read]");
        try (LocalDynamo dynamo = LocalDynamo.start(Settings.from(CUSTOMIZED.environment("board")));
                RecordedFunction board = new RecordedFunction(
                        CUSTOMIZED, "board", Endpoints.allAt(dynamo.endpoint()), new ManualClock(Samples.NOON))) {
            assertThat(status(board, READ, Map.of("aud", "https://eta.example.com", "scope", "eta.reader")))
                    .isEqualTo(403);
            assertThat(status(board, ACT, program)).isEqualTo(403);
            assertThat(board.calls).isEmpty();

            assertThat(status(board, READ, program)).isEqualTo(200);
            assertThat(status(board, READ, Map.of("aud", "board", "sub", "ana")))
                    .isEqualTo(200);
            assertThat(CUSTOMIZED.grants("board")).containsAll(board.calls);
        }
    }

    private static Object status(RecordedFunction board, String route, Map<String, String> claims) {
        Map<String, Object> context = Map.of("authorizer", Map.of("jwt", Map.of("claims", claims)));
        return new HashMap<String, Object>(board.invoke(Map.of(
                        "routeKey",
                        route,
                        "rawPath",
                        "/api/deliveries",
                        "rawQueryString",
                        "limit=5",
                        "requestContext",
                        context)))
                .get("statusCode");
    }

    private static String pageClient(Synthesized stack) {
        return stack.environment("board").get("BOARD_PAGE_CLIENT");
    }

    private static JsonNode route(Synthesized stack, String key) {
        return stack.all("ApiGatewayV2::Route").values().stream()
                .filter(route -> route.path("RouteKey").asText().equals(key))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> audiences(Synthesized stack, String key) {
        return stack.texts(
                stack.properties(route(stack, key).at("/AuthorizerId/Ref").asText())
                        .at("/JwtConfiguration/Audience"));
    }
}
