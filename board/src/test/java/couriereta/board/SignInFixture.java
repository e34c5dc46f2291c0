package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A board behind a real issuer, and what a dispatcher does at the issuer's pages. */
abstract class SignInFixture extends PageFixture {
    LocalIssuer issuer;
    Scene guarded;

    @BeforeEach
    void startIssuer() throws Exception {
        issuer = LocalIssuer.start();
        guarded = issuer.guard(dynamo);
    }

    @AfterEach
    void stopIssuer() {
        guarded.close();
        issuer.close();
    }

    String address(String query) {
        return guarded.board.address() + query;
    }

    void signIn(String query) {
        open(guarded, query);
        givePassword(page);
    }

    static void givePassword(Page tab) {
        givePassword(tab, "dispatcher");
    }

    static void givePassword(Page tab, String login) {
        tab.fill("[name=login]", login);
        tab.fill("[name=password]", LocalIssuer.PASSWORD);
        tab.click("#log-in");
        consentUntilLive(tab);
    }

    static void consentUntilLive(Page tab) {
        Locator consent = tab.locator("#consent:not([data-clicked])");
        Locator live = tab.locator("body[data-health=live]");
        for (consent.or(live).waitFor(); !live.isVisible(); consent.or(live).waitFor()) {
            consent.evaluate("button => { button.dataset.clicked = true; button.click() }");
        }
    }

    static void assertAsksForPassword(Page tab) {
        assertThat(tab.locator("[name=password]")).isVisible();
    }

    /** Waits for the banner, and then finds no id, client, zone or map in the document, whether shown or hidden. */
    static void assertCleared(Page tab, String banner) {
        assertThat(tab.locator(".banner")).containsText(banner);
        assertNoData(tab.content());
        assertThat(tab).hasTitle("NOT LIVE · Dispatch board");
    }

    static void assertNoData(String html) {
        then(html).doesNotContain("D-high", "D-ok", "dani", "Acme", "Centro", "<canvas", "<input");
    }
}
