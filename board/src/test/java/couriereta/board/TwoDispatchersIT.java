package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import couriereta.estimate.RiskLevel;
import couriereta.lambda.board.BoardApi;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Two dispatchers, each signed in at a screen of their own, work one incident. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class TwoDispatchersIT extends SignInFixture {
    @Test
    void eachSeesWhatTheOtherDoes() throws Exception {
        guarded.incident("dani", RiskLevel.HIGH, 9.5, "D-high");
        try (BrowserContext window = chromium.newWindow()) {
            Page leo = window.newPage();
            open(guarded, "");
            givePassword(page, "eva");
            leo.navigate(address(""));
            givePassword(leo, "leo");
            assertThat(leo.locator("[data-action=take]")).hasText("Take");

            // Leo's screen is of this turn still, so he asks for what Eva has just got.
            page.click("[data-action=take]");
            assertThat(page.locator(".actions .owner")).hasText("Taken by you at 10:00");
            leo.click("[data-action=take]");
            assertThat(leo.locator("#refusal")).hasText("Dispatcher eva has taken this incident.");
            assertThat(leo.locator(".incident .owner")).hasText("Taken by Dispatcher eva, just now");

            leo.locator("[name=note]").pressSequentially("<b>1</b> dip?");
            leo.keyboard().press("Enter");
            assertThat(leo.locator("[name=note]")).hasValue("");
            page.click("[data-action=snooze]");
            assertThat(page.locator("[data-group=snoozed] .incident")).hasCount(1);
            guarded.pass(BoardApi.TURN);
            for (Page screen : List.of(page, leo)) {
                assertThat(screen.locator("#incident-log span")).hasText(new String[] {
                    "Dispatcher eva took it", "Dispatcher leo: <b>1</b> dip?", "Dispatcher eva snoozed it"
                });
            }

            guarded.incident("dani", RiskLevel.CRITICAL, 16, "D-high");
            guarded.pass(BoardApi.TURN);
            assertThat(leo.locator("[data-group=savable] .incident")).containsText("Worse since its snooze");
            leo.click("[data-over]");
            leo.click("[data-action=release]");
            assertThat(leo.locator(".incident .untaken")).isVisible();

            guarded.stores.incidents().deleteAll(List.of("of-dani"));
            guarded.pass(BoardApi.TURN);
            assertThat(page.locator("#incident .notice")).hasText("This incident has closed.");
            assertThat(page.locator("[data-action]")).hasCount(0);
        }
        then(guarded.post("{\"incident_id\": \"of-dani\", \"action\": \"take\", \"name\": \"x\"}")
                        .statusCode())
                .isEqualTo(401);
    }
}
