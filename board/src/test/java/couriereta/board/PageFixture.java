package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import couriereta.lambda.board.BoardApi;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A browser tab for each test, which fails if the page throws or breaks its content security policy. */
abstract class PageFixture extends SceneFixture {
    /** The list without a filter. The bare address opens the incidents. */
    static final String LIST = "?view=deliveries";

    static Chromium chromium;

    private final List<String> scriptErrors = new ArrayList<>();
    private BrowserContext window;
    Page page;

    @BeforeAll
    static void startBrowser() {
        chromium = new Chromium();
    }

    @AfterAll
    static void stopBrowser() {
        chromium.close();
    }

    @BeforeEach
    void openTab() {
        window = chromium.newWindow();
        page = newTab();
    }

    Page newTab() {
        Page tab = window.newPage();
        tab.onPageError(scriptErrors::add);
        tab.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                scriptErrors.add(message.text());
            }
        });
        return tab;
    }

    @AfterEach
    void closeTab() {
        window.close();
        then(scriptErrors).isEmpty();
    }

    /** Late in a turn, so that the page asks again within a second. */
    void open(Scene served, String query) {
        served.pass(BoardApi.TURN.minusMillis(800));
        page.navigate(served.board.address() + query);
    }

    void press(String... keys) {
        List.of(keys).forEach(page.keyboard()::press);
    }

    Locator row(String id) {
        return page.locator("#rows [data-id=" + id + "]");
    }

    void assertListed(String... ids) {
        assertThat(page.locator("#rows .delivery > span")).hasText(ids);
    }
}
