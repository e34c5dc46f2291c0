package couriereta.board;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import couriereta.estimate.RiskLevel;
import couriereta.route.Closing;
import couriereta.route.StopDetails;
import couriereta.testing.Project;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The view of incidents, the tabs, and the search for what has finished. */
@EnabledIf(value = "couriereta.board.Chromium#isInstalled", disabledReason = "no chromium on the PATH")
class IncidentsPageIT extends PageFixture {
    @Test
    void opensOnTheWorstIncidentWithADayOf130StopsInAFewLines() {
        scene.vanOf130Stops();
        open(scene, "");

        assertThat(page.locator(".figures strong").first()).hasText("40");
        assertThat(page.locator(".figures")).containsText("30 at risk");
        assertThat(page.locator(".strip i")).hasCount(130);
        assertThat(page.locator(".milestone"))
                .hasText(new String[] {"10:00Now", "10:20Break of 30 min is due", "12:30Shift ends"});
        then(page.locator(".day > li").count()).isLessThan(25);

        page.getByText("40 stops done").click();
        assertThat(page.locator(".day-stop[data-select=V-7]")).containsText("Failed");
        page.click(".actions .advice");
        assertThat(page.locator("#detail h2")).hasText("V-50");
        assertThat(page.locator("#detail .causes")).containsText("Queued");
        assertThat(page).hasURL(scene.board.address() + "?incident=of-van&selected=V-50");

        page.navigate(scene.board.address() + "?selected=V-90");
        assertThat(page.locator(".route .fold")).hasText(new String[] {"47 more stops, 30 at risk", "37 more stops"});
    }

    @Test
    void tabsKeepTheZoneAndOldAddressesOpenTheList() {
        scene.oneOfEachLevel();
        scene.unreported(Scene.order("tomorrow", 1, 1500));
        open(scene, "?zone=Centro");
        assertListed("D-critical", "D-high", "D-ok");

        page.click("[data-tab=planned]");
        assertListed("tomorrow");
        page.click("[data-tab=incidents]");
        assertThat(page.locator(".calm")).hasText("No incident is open.");
        assertThat(page).hasURL(scene.board.address() + "?zone=Centro&view=incidents");
        press("d", "0");
        assertListed("D-critical", "D-high", "D-medium", "D-ok");
    }

    @Test
    void phoneAsksForANameOnceAndKeepsANoteThatWasNotStored() {
        scene.oneOfEachLevel();
        scene.incident("dani", RiskLevel.HIGH, 9.5, "D-high");
        page.setViewportSize(390, 844);
        open(scene, "");

        page.click(".incident");
        page.click("[data-action=take]");
        page.keyboard().type("Pia");
        press("Enter");
        assertThat(page.locator("#incident-log")).containsText("Pia took it");
        page.route("**/api/actions", route -> route.abort());
        page.fill("[name=note]", "Called him");
        press("Enter");
        assertThat(page.locator("#refusal")).containsText("did not confirm");
        page.unrouteAll();
        press("Enter");
        assertThat(page.locator("#incident-log")).containsText("Pia: Called him");
        then(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(390);
        page.goBack();
        assertThat(page.locator(".incident")).containsText("Taken by you");
    }

    @Test
    void searchFromTheIncidentsOpensAnOrderThatFinishedHoursAgo() {
        scene.oneOfEachLevel();
        scene.finished(
                Scene.order("gone", 1, -300).withDetails(StopDetails.NONE.ofOrder("ORD-7")),
                Closing.Kind.DELIVERED,
                Scene.at(-292));
        open(scene, "");

        page.fill("[name=q]", "ord-7");
        press("Enter");

        assertThat(page.locator("#finished button")).containsText("Delivered 8 min late, at 05:08");
        assertThat(page.locator(".outcome")).containsText("Delivered at 05:08, 8 min late.");
    }

    @Test
    void axeFindsNoSeriousFaultInAnyViewOrTheme() throws Exception {
        scene.oneOfEachLevel();
        scene.routeUnderWay();
        scene.courier("dani", 3, Scene.order("first", 1, 90), Scene.order("D-high", 13, 10.5));
        scene.unreported(Scene.order("tomorrow", 1, 1500));
        scene.finished(Scene.order("gone", 1, -5).assignedTo("dani"), Closing.Kind.DELIVERED, Scene.at(-2));
        scene.incident("dani", RiskLevel.HIGH, 9.5, "D-high");
        scene.incident("cris", RiskLevel.CRITICAL, 17.5, "D-critical");
        scene.incident("ben", RiskLevel.MEDIUM, 2.5, "D-medium");
        scene.incident("ana", RiskLevel.OK, 0);
        for (String action : List.of("dani take", "ben snooze")) {
            scene.post("{\"incident_id\": \"of-%s\", \"action\": \"%s\", \"name\": \"eva\"}"
                    .formatted((Object[]) action.split(" ", -1)));
        }
        open(scene, "?incident=of-dani&selected=D-high");
        page.waitForSelector(".day");
        page.waitForSelector(".rescues");
        page.evaluate(Files.readString(Project.ROOT.resolve("board/test-tools/node_modules/axe-core/axe.min.js"))
                + "; undefined");

        assertAccessible("an incident");
        page.click("[data-action=snooze]");
        assertAccessible("the question for a name");
        press("Escape");
        page.setViewportSize(390, 844);
        assertAccessible("an incident on a phone");
        page.setViewportSize(1366, 768);
        page.click("[data-tab=deliveries]");
        row("D-critical").click();
        page.waitForSelector(".itinerary");
        assertAccessible("the list");
        page.fill("[name=q]", "gone");
        page.click("#finished button");
        page.waitForSelector(".outcome");
        assertAccessible("a finished delivery");
        page.click("[data-tab=planned]");
        assertListed("tomorrow");
        assertAccessible("the planned stops");
        page.route("**/api/*", route -> route.abort());
        page.click("[data-tab=incidents]");
        page.waitForSelector(".banner");
        assertAccessible("an outage");
    }

    private void assertAccessible(String view) {
        for (ColorScheme theme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(theme));
            Object faults = page.evaluate("""
                    async () => (await axe.run({resultTypes: ['violations']})).violations
                        .filter(({impact}) => impact === 'serious' || impact === 'critical')
                        .flatMap(({id, nodes}) => nodes.map(node => `${id} ${node.target}: ${node.failureSummary}`))""");
            then((List<?>) faults).as("%s, %s", view, theme).isEmpty();
        }
    }
}
