package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import couriereta.board.LocalIssuer.Trait;
import couriereta.lambda.board.PageSignIn;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** After a sign-out, nobody at that browser sees the board without a password. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class SignOutIT extends SignInFixture {
    @Test
    void endsTheIssuersSessionSoThatNeitherBackNorTheLinkGetsIn() {
        signIn(LIST);
        row("D-high").click();
        String refreshToken = refreshTokenOf(page);
        then(signInWithoutAsking()).contains("code=");

        page.click("#sign-out");
        page.click("#log-out");

        assertAsksForPassword(page);
        then(signInWithoutAsking()).contains("error=login_required");
        then(renewWith(refreshToken)).contains("invalid_grant");
        // The entries are the board, the issuer's question and its login form.
        String firstForm = page.url();
        page.waitForRequest(address(LIST), () -> page.evaluate("history.go(-2)"));
        page.waitForURL(url -> url.contains("/interaction/") && !url.equals(firstForm));
        assertAsksForPassword(page);
        page.navigate(address(LIST));
        givePassword(page);
        assertThat(row("D-ok")).isVisible();
    }

    @Test
    void backFromTheIssuersQuestionAsksForThePassword() {
        signIn(LIST);
        row("D-high").click();

        page.click("#sign-out");
        assertThat(page.locator("#log-out")).isVisible();
        page.evaluate("history.back()");

        assertAsksForPassword(page);
    }

    @Test
    void clearsEveryTabWhileTheIssuerHangs() {
        signIn("?selected=D-high");
        Page other = anotherTab("?selected=D-high");
        assertThat(other.locator(".itinerary")).containsText("dani");
        // Its next poll never ends, so that is not how it learns.
        List<Route> held = new ArrayList<>();
        other.route("**/api/**", held::add);
        other.waitForCondition(() -> held.size() >= 2);
        issuer.add(Trait.HANGING);

        String rightAfterTheClick = (String)
                page.evaluate("() => { document.getElementById('sign-out').click(); return document.body.innerHTML }");

        then(rightAfterTheClick).contains("You have signed out.");
        assertNoData(rightAfterTheClick);
        assertCleared(other, "You have signed out.");
        assertThat(other).hasURL(address(""));

        // The issuer never heard of it, and still has its session.
        page.close();
        issuer.remove(Trait.HANGING);
        other.click(".sign-in");
        assertAsksForPassword(other);
    }

    @Test
    void tabThatWasOnAnotherSiteLosesItsTokensToo() {
        issuer.add(Trait.NO_END_SESSION);
        signIn(LIST);
        Page away = anotherTab("");
        away.navigate(issuer.address + "/.well-known/openid-configuration");

        page.click("#sign-out");
        assertCleared(page, "The sign-in service offers no sign-out");
        away.navigate(address(LIST));

        assertAsksForPassword(away);
    }

    @Test
    void signInThatBeganBeforeTheSignOutDoesNotGetIn() {
        issuer.add(Trait.NO_END_SESSION);
        signIn(LIST);
        Page waiting = page.context().newPage();
        waiting.navigate(address(LIST));
        assertThat(waiting.locator("#consent")).isVisible();
        // Without a revocation, the issuer honours the sign-in that is under way.
        page.route("**/token/revocation", Route::abort);

        page.click("#sign-out");
        assertCleared(page, "The sign-in service offers no sign-out");
        waiting.click("#consent");

        assertAsksForPassword(waiting);
    }

    @Test
    void cognitoIsLeftThroughItsOwnLogoutAddress() throws Exception {
        issuer.add(Trait.UNASKED_REFRESH);
        String settings = Scene.JSON.writeValueAsString(
                new PageSignIn(issuer.address, LocalIssuer.CLIENT, "openid", "id_token", true, null).toJson());
        page.route("**/" + PageSignIn.FILE, route -> route.fulfill(new Route.FulfillOptions().setBody(settings)));
        signIn(LIST);

        page.click("#sign-out");

        assertAsksForPassword(page);
        then(signInWithoutAsking()).contains("error=login_required");
    }

    /** It gets in on the issuer's session. */
    private Page anotherTab(String query) {
        Page tab = newTab();
        tab.navigate(address(query));
        consentUntilLive(tab);
        return tab;
    }

    /** Where the issuer sends a browser with these cookies that may not be shown any page. */
    private String signInWithoutAsking() {
        return page.request()
                .get(
                        issuer.address + "/auth",
                        RequestOptions.create()
                                .setMaxRedirects(0)
                                .setQueryParam("client_id", LocalIssuer.CLIENT)
                                .setQueryParam("redirect_uri", address(""))
                                .setQueryParam("response_type", "code")
                                .setQueryParam("scope", "openid")
                                .setQueryParam("prompt", "none")
                                .setQueryParam("code_challenge", "x".repeat(43))
                                .setQueryParam("code_challenge_method", "S256"))
                .headers()
                .get("location");
    }

    private static String refreshTokenOf(Page tab) {
        return (String)
                tab.evaluate(
                        "JSON.parse(Object.entries(sessionStorage).find(([key]) => key.startsWith('oidc.user'))[1]).refresh_token");
    }

    private String renewWith(String refreshToken) {
        FormData form = FormData.create()
                .set("grant_type", "refresh_token")
                .set("client_id", LocalIssuer.CLIENT)
                .set("refresh_token", refreshToken);
        return page.request()
                .post(issuer.tokenOrigin + "/token", RequestOptions.create().setForm(form))
                .text();
    }
}
