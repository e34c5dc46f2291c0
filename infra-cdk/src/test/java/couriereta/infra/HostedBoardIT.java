package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.incident.Incident;
import couriereta.lambda.Platform;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.memory.ManualClock;
import couriereta.settings.Settings;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import couriereta.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awscdk.services.cloudfront.CachePolicy;

class HostedBoardIT {
    @Test
    void noBoardUnlessAskedFor() {
        assertThat(EXISTING.assembly().template().path("Resources").findValuesAsText("Type"))
                .noneMatch(type -> type.matches("AWS::(CloudFront|Cognito|ApiGatewayV2)::.*"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "CUSTOMIZED"})
    void everyRouteNeedsATokenAndNoAnswerIsCached(Synthesized stack) {
        JsonNode behaviour = only(stack, "CloudFront::Distribution").at("/DistributionConfig/CacheBehaviors/0");

        assertThat(stack.all("ApiGatewayV2::Route").values())
                .hasSize(2)
                .allMatch(route -> route.path("AuthorizationType").asText().equals("JWT"));
        assertThat(stack.texts(behaviour.path("AllowedMethods"))).contains("POST");
        assertThat(behaviour.path("PathPattern").asText()).isEqualTo("/api/*");
        assertThat(behaviour.path("CachePolicyId").asText()).isEqualTo(CachePolicy.CACHING_DISABLED.getCachePolicyId());
        assertThat(stack.assembly().template().at("/Outputs/BoardUrl").isObject())
                .isTrue();
    }

    @Test
    void nobodySignsUpToThePool() {
        assertThat(only(SANDBOX, "Cognito::UserPool")
                        .at("/AdminCreateUserConfig/AllowAdminCreateUserOnly")
                        .asBoolean())
                .isTrue();
        assertThat(SANDBOX.texts(only(SANDBOX, "Cognito::UserPoolClient").path("AllowedOAuthFlows")))
                .containsExactly("code");
        assertThat(SANDBOX.texts(route(SANDBOX, "GET /api/{name}").path("AuthorizationScopes")))
                .containsExactly("openid");
    }

    @Test
    void companysIssuerReplacesThePool() {
        assertThat(CUSTOMIZED.all("Cognito::UserPool")).isEmpty();
        assertThat(authorizerOf(CUSTOMIZED, "POST /api/actions")
                        .path("JwtConfiguration")
                        .toString())
                .isEqualTo("{\"Audience\":[\"board\"],\"Issuer\":\"https://login.example.com/dispatch\"}");
        assertThat(only(CUSTOMIZED, "CloudFront::ResponseHeadersPolicy").toString())
                .contains("img-src 'self' data: https://*.tiles.example.com;", "connect-src 'self' https:;");
    }

    @Test
    void stacksOwnPoolTakesTheSignOutBackToTheBoardAndIsTheOnlyHostAllowed() {
        JsonNode client = only(SANDBOX, "Cognito::UserPoolClient");
        String policy = SANDBOX.text(only(SANDBOX, "CloudFront::ResponseHeadersPolicy")
                .at("/ResponseHeadersPolicyConfig/SecurityHeadersConfig/ContentSecurityPolicy/ContentSecurityPolicy"));

        assertThat(client.required("LogoutURLs")).isEqualTo(client.required("CallbackURLs"));
        assertThat(policy)
                .containsPattern(
                        "connect-src 'self' https://cognito-idp.eu-west-1.amazonaws.com https://<\\w+>.auth.eu-west-1.amazoncognito.com;");
    }

    /** CloudFront's names are unique in an account, so without the region the stage could be deployed only once. */
    @Test
    void everyNameInCloudFrontHoldsTheStageAndTheRegion() {
        assertThat(SANDBOX.assembly().template().path("Resources"))
                .filteredOn(resource -> resource.path("Type").asText().matches("AWS::CloudFront::(?!Distribution).*"))
                .map(resource -> resource.findPath("Name").asText())
                .containsExactly("courier-eta-sandbox-eu-west-1", "courier-eta-sandbox-eu-west-1");
    }

    @Test
    void uploadHoldsEveryFileThatThePageNames() throws IOException {
        Path page = SANDBOX.assembly().folder().resolve("board-page");
        String names = Files.readString(page.resolve("index.html")) + Files.readString(page.resolve("js/issuer.js"));

        assertThat(Pattern.compile("(?:src=|href=|LIBRARY = )[\"']([^\"']+)")
                        .matcher(names)
                        .results()
                        .map(name -> page.resolve(name.group(1))))
                .hasSizeGreaterThan(10)
                .allMatch(Files::isRegularFile);
    }

    @Test
    void functionHasJustTheGrantsThatItsReadsAndItsActionsNeed() throws Exception {
        Settings settings = Settings.from(SANDBOX.environment("board"));
        ManualClock clock = new ManualClock(Samples.NOON);
        try (LocalDynamo dynamo = LocalDynamo.start(settings);
                RecordedFunction board =
                        new RecordedFunction(SANDBOX, "board", Endpoints.allAt(dynamo.endpoint()), clock)) {
            answer(board, "", Map.of("sub", "ana"));

            Platform platform = Endpoints.allAt(dynamo.endpoint()).platform(settings, clock, line -> {});
            Outlook calm = new Outlook("a", "b", RiskLevel.OK, SlaStatus.ON_TIME, Signal.LIVE, false, false);
            platform.stores(platform.calls(Duration.ofMinutes(1)))
                    .summary()
                    .put(new FleetSummary(Map.of(calm, 20_001L), Map.of(), 0, 0));
            clock.set(Samples.at(30));
            answer(board, "zone=a&q=b", Map.of("sub", "ana"));
            platform.stores(platform.calls(Duration.ofMinutes(1)))
                    .incidents()
                    .putIfNewer(List.of(new Incident(
                            "i",
                            "c",
                            "c",
                            "a",
                            RiskLevel.HIGH,
                            RiskLevel.HIGH,
                            RiskCause.STANDING,
                            List.of(),
                            9,
                            Samples.NOON,
                            Samples.NOON)));
            assertThat(take(board, Map.of())).containsEntry("statusCode", 401);
            assertThat(take(board, Map.of("sub", "7", "cognito:username", "7", "email", "ana@example.com"))
                            .get("body"))
                    .asString()
                    .contains("\"dispatcher\":\"ana@example.com\"");
            assertThat(SANDBOX.grants("board"))
                    .filteredOn(grant -> grant.matches("dynamodb:(?!Scan|Query|BatchGetItem).*"))
                    .containsExactly("dynamodb:PutItem courier-eta-sandbox-incident_actions");

            assertThat(SANDBOX.grants("board"))
                    .filteredOn(grant -> !grant.startsWith("logs:"))
                    .containsExactlyInAnyOrderElementsOf(board.calls);
        }
    }

    @Test
    void functionAnswersSignedInScreensFromOneReading() throws Exception {
        Settings settings = Settings.from(SANDBOX.environment("board"));
        try (LocalDynamo dynamo = LocalDynamo.start(settings);
                RecordedFunction board = new RecordedFunction(
                        SANDBOX, "board", Endpoints.allAt(dynamo.endpoint()), new ManualClock(Samples.NOON))) {
            assertThat(answer(board, "zone=a", Map.of())).containsEntry("statusCode", 401);
            assertThat(board.calls).isEmpty();

            Map<String, Object> first = answer(board, "zone=a%2Cb&zone=c+d", Map.of("sub", "ana"));
            assertThat(SANDBOX.grants("board")).containsAll(board.calls);
            try (InputStream body = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode((String) first.get("body"))))) {
                assertThat(Synthesized.JSON.readTree(body).at("/page/label").asText())
                        .isEqualTo("sandbox");
            }

            board.calls.clear();
            IntStream.range(0, 11)
                    .forEach(screen ->
                            assertThat(answer(board, "", Map.of("sub", "ben"))).containsEntry("statusCode", 200));
            assertThat(answer(board, "level=dire", Map.of("sub", "ben"))).containsEntry("statusCode", 400);
            assertThat(board.calls).isEmpty();
        }
    }

    private static Map<String, Object> answer(RecordedFunction board, String query, Map<String, String> claims) {
        return new HashMap<>(board.invoke(Map.of(
                "version",
                "2.0",
                "rawPath",
                "/api/deliveries",
                "rawQueryString",
                query,
                "headers",
                Map.of("accept-encoding", "gzip, br"),
                "requestContext",
                Map.of("authorizer", Map.of("jwt", Map.of("claims", claims))))));
    }

    private static JsonNode route(Synthesized stack, String key) {
        return stack.all("ApiGatewayV2::Route").values().stream()
                .filter(route -> route.path("RouteKey").asText().equals(key))
                .findAny()
                .orElseThrow();
    }

    private static JsonNode authorizerOf(Synthesized stack, String route) {
        return stack.all("ApiGatewayV2::Authorizer")
                .get(route(stack, route).at("/AuthorizerId/Ref").asText());
    }

    private static Map<String, Object> take(RecordedFunction board, Map<String, String> claims) {
        return new HashMap<>(board.invoke(Map.of(
                "routeKey", "POST /api/actions",
                "body", "{\"incident_id\": \"i\", \"action\": \"take\"}",
                "requestContext", Map.of("authorizer", Map.of("jwt", Map.of("claims", claims))))));
    }

    private static JsonNode only(Synthesized stack, String type) {
        assertThat(stack.all(type)).hasSize(1);
        return stack.all(type).values().iterator().next();
    }
}
