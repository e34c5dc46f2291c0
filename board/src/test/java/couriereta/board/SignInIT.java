package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import couriereta.board.LocalIssuer.Trait;
import couriereta.lambda.board.PagePolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** How a session starts, lasts, and ends without the dispatcher's doing. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class SignInIT extends SignInFixture {
    @Test
    void signsInKeepsTheLinkAndWorksTheBoard() {
        signIn("?zone=Centro");

        assertListed("D-critical", "D-high", "D-ok");
        assertThat(page).hasURL(address("?zone=Centro"));
        row("D-high").click();
        assertThat(page.locator(".itinerary")).containsText("dani");
    }

    @Test
    void cancellingAtTheIssuerKeepsTheLink() {
        open(guarded, "?zone=Centro&selected=D-high");
        page.click("#cancel");
        assertCleared(page, "The user cancelled.");

        page.click(".sign-in");
        givePassword(page);

        assertThat(page).hasURL(address("?zone=Centro&selected=D-high"));
        assertThat(page.locator(".itinerary")).containsText("dani");
    }

    @Test
    void failedExchangeOfTheCodeKeepsTheLink() {
        page.route("**/token", Route::abort, new Page.RouteOptions().setTimes(1));
        open(guarded, "?zone=Centro");
        page.fill("[name=login]", "dispatcher");
        page.fill("[name=password]", LocalIssuer.PASSWORD);
        page.click("#log-in");
        page.click("#consent");
        assertCleared(page, "Sign-in did not finish");

        page.click(".sign-in");
        consentUntilLive(page);

        assertThat(page).hasURL(address("?zone=Centro"));
    }

    @Test
    void clientRegisteredAsDocumentedRenewsItsTokenAgainAndAgain() {
        issuer.tokensLast(50);
        signIn(LIST);

        Set<String> accepted = new HashSet<>();
        page.onResponse(response -> {
            if (response.ok() && response.url().contains("/api/")) {
                accepted.add(response.request().headers().get("authorization"));
            }
        });
        page.waitForCondition(() -> accepted.size() > 3);

        assertThat(page.locator("#freshness")).containsText("Live");
    }

    @Test
    void issuerThatNeedsNoConsentIsNotAskedForIt() {
        issuer.add(Trait.UNASKED_REFRESH);
        List<String> signIns = new ArrayList<>();
        page.onRequest(request -> {
            if (request.url().startsWith(issuer.address + "/auth?")) {
                signIns.add(request.url());
            }
        });

        signIn(LIST);

        then(signIns).singleElement().asString().doesNotContain("prompt");
    }

    @Test
    void clientWithoutRefreshTokensIsToldSoWhenItsTokenIsRefused() {
        issuer.register(guarded.board.address(), "authorization_code");
        signIn(LIST);

        refuseTokens();

        assertCleared(page, "the sign-in service gave no refresh token");
    }

    @Test
    void revokedSessionLeavesNoDataEvenIfItsTokenLastsAnHour() {
        signIn("?selected=D-high");
        assertThat(page.locator(".itinerary")).containsText("dani");

        issuer.revokeGrants();
        page.clock()
                .setSystemTime(
                        System.currentTimeMillis() + Duration.ofMinutes(6).toMillis());

        assertCleared(page, "The sign-in service has ended this session.");
        press("j", "j", "?");
        page.setViewportSize(800, 600);
        assertNoData(page.content());

        page.click(".sign-in");
        consentUntilLive(page);
        assertThat(page).hasURL(address("?selected=D-high"));
    }

    @Test
    void refusedTokenClearsThePageUntilTheIssuerIsBack() {
        signIn("?zone=Centro");

        issuer.add(Trait.DOWN);
        refuseTokens();
        assertCleared(page, "The session could not be renewed");

        issuer.remove(Trait.DOWN);
        assertListed("D-critical", "D-high", "D-ok");
    }

    @Test
    void proxysRefusalInHtmlClearsThePage() {
        signIn(LIST);

        page.route(
                "**/api/**",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setStatus(403)
                        .setContentType("text/html")
                        .setBody("<h1>No</h1>")));

        assertCleared(page, "The board refused this sign-in.");
    }

    @Test
    void issuerThatIsDownWhenThePageOpensIsNamedAndAskedAgain() {
        issuer.add(Trait.DOWN);
        open(guarded, LIST);
        assertThat(page.locator(".banner")).containsText(issuer.address + " does not answer.");

        issuer.remove(Trait.DOWN);
        assertAsksForPassword(page);
    }

    /** The stack's policy for a company's issuer, with http for https since this issuer has no certificate. */
    @Test
    void hostedPageReachesATokenEndpointOnAnotherHostAndThenNoOtherHost() throws IOException {
        String policy =
                PagePolicy.of(null, List.of(PagePolicy.ANY_HTTPS_ORIGIN)).replace("https:", "http:");
        try (PolicyProxy hosted = PolicyProxy.start(guarded, policy)) {
            issuer.register(hosted.address(), "authorization_code refresh_token");
            // Not one of the fixture's tabs, which may not break their policy.
            Page tab = page.context().newPage();
            tab.navigate(hosted.address() + LIST);
            givePassword(tab);

            String reaches = "address => fetch(address, {mode: 'no-cors'}).then(() => true, () => false)";
            then(tab.evaluate(reaches, issuer.tokenOrigin + "/jwks")).isEqualTo(true);
            then(tab.evaluate(reaches, scene.board.address() + "sign-in.json")).isEqualTo(false);
        }
    }

    /** The API answers the page's present token as it would an expired one. */
    private void refuseTokens() {
        String present = page.waitForRequest("**/api/**", () -> {}).headers().get("authorization");
        page.route("**/api/**", route -> {
            if (present.equals(route.request().headers().get("authorization"))) {
                route.resume(new Route.ResumeOptions().setHeaders(Map.of("Authorization", "Bearer expired")));
            } else {
                route.resume();
            }
        });
    }
}
