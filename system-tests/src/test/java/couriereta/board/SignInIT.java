package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Route;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import couriereta.lambda.board.PagePolicy;
import couriereta.local.Endpoints;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The board behind a local OpenID Connect issuer, which signs in whoever asks. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class SignInIT extends PageFixture {
    private static final String CLIENT = "board";

    private final MockOAuth2Server oidc = new MockOAuth2Server();
    private Scene guarded;

    @BeforeEach
    void startIssuer() throws IOException {
        oidc.start(InetAddress.getLoopbackAddress(), 0);
        guarded = new Scene(
                dynamo,
                Scene.SETTINGS,
                Endpoints.allAt(dynamo.endpoint()),
                "--no-tiles",
                "--oidc-issuer=" + oidc.issuerUrl("company"),
                "--oidc-client=" + CLIENT);
        guarded.oneOfEachLevel();
    }

    @AfterEach
    void stopIssuer() {
        guarded.close();
        oidc.shutdown();
    }

    @Test
    void signsInKeepsTheLinkAndWorksTheBoard() {
        open(guarded, "?zone=Centro");

        assertListed("D-critical", "D-high", "D-ok");
        assertThat(page).hasURL(guarded.board.address() + "?zone=Centro");
        row("D-high").click();
        assertThat(page.locator(".itinerary")).containsText("dani");

        page.waitForRequest(request -> request.url().contains("prompt=login"), () -> page.click("#sign-out"));
    }

    @Test
    void sessionRenewsItselfAndSaysSoWhenItCannot() {
        // The first token is about to run out.
        oidc.enqueueCallback(new DefaultOAuth2TokenCallback("company", "ana", "JWT", List.of(CLIENT), Map.of(), 30));
        page.waitForResponse(
                response -> response.ok()
                        && String.valueOf(response.request().postData()).contains("grant_type=refresh_token"),
                () -> open(guarded, ""));
        assertThat(page.locator("#freshness")).containsText("Live");

        page.route("**/company/token", route -> route.abort());
        page.route(
                "**/api/**",
                route -> route.resume(new Route.ResumeOptions()
                        .setHeaders(Map.of("Authorization", "Bearer " + token("company", CLIENT, -60)))));
        assertThat(page.locator(".banner")).containsText("You are not signed in.The session could not be renewed.");
        assertThat(page).hasTitle(Pattern.compile("^NOT LIVE"));

        page.unrouteAll();
        page.evaluate("document.querySelector('.sign-in')?.click()");
        assertThat(page.locator("#freshness")).containsText("Live");
    }

    @Test
    void onlyAValidTokenGetsAPositionOrAnId() throws Exception {
        String valid = token("company", CLIENT, 600);
        String[] parts = valid.split("\\.", -1);
        SignedJWT selfSigned = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256), SignedJWT.parse(valid).getJWTClaimsSet());
        selfSigned.sign(new MACSigner(new byte[32]));
        Map<String, String> refused = Map.of(
                "none", "",
                "expired", token("company", CLIENT, -60),
                "another issuer's", token("elsewhere", CLIENT, 600),
                "another audience's", token("company", "payroll", 600),
                "unsigned", new PlainJWT(SignedJWT.parse(valid).getJWTClaimsSet()).serialize(),
                "with another's signature",
                        parts[0] + "." + parts[1] + "."
                                + token("company", "payroll", 600).split("\\.", -1)[2],
                "signed with a shared key", selfSigned.serialize());

        for (String path : List.of("api/deliveries", "api/delivery?id=D-ok")) {
            for (Map.Entry<String, String> token : refused.entrySet()) {
                HttpResponse<String> answer =
                        guarded.request("GET", path, "Authorization", "Bearer " + token.getValue());
                then(answer.statusCode()).as(token.getKey()).isEqualTo(401);
                then(answer.body()).doesNotContain("D-ok", "ana");
            }
            then(guarded.request("GET", path, "Authorization", "Bearer " + valid)
                            .body())
                    .contains("D-ok");
        }
    }

    @Test
    void policyNamesTheIssuerAndNoOtherHost() throws Exception {
        String origin = PagePolicy.originOf(oidc.issuerUrl("company").uri());

        then(guarded.request("GET", "")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'; script-src 'self';")
                .contains("connect-src 'self' " + origin + ";", "img-src 'self' data:;")
                .doesNotContain("unsafe");
    }

    private String token(String issuer, String audience, long seconds) {
        return oidc.issueToken(issuer, "ana", audience, Map.of(), seconds).serialize();
    }
}
