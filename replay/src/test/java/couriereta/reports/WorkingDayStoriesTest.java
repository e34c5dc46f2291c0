package couriereta.reports;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code explain} makes of incidents, and of what is not announced. */
class WorkingDayStoriesTest {
    @TempDir
    Path folder;

    private final TimelineRows rows = new TimelineRows();

    @Test
    void eachChangeOfModelIsToldOnce() throws IOException {
        rows.delivery("a")
                .event("eta_changed", "11:00", "estimated_arrival=11:50 model=0123abcd")
                .event("eta_changed", "11:10", "estimated_arrival=12:05 model=0123abcd")
                .event("eta_changed", "11:20", "estimated_arrival=11:45")
                .finish("11:50", "outcome=on_time estimated_arrival=11:50 model=4567abcd");

        assertThat(explain("a").lines().filter(line -> line.contains("model")))
                .containsExactly(
                        "  11:00  From here on, the ETAs come from model 0123abcd.",
                        "  11:20  From here on, the ETAs come from no model.");
    }

    @Test
    void incidentIsToldFromItsOpeningToItsClosing() throws IOException {
        rows.incident("i", "c", "opened", "11:00", "a \"1\"", "b")
                .incident("i", "c", "worsened", "11:10", "a \"1\"", "b", "c")
                .incident("i", "c", "closed", "11:47");
        rows.delivery("a \"1\"").set("driver_id=").finish("12:10", "outcome=on_time");

        assertThat(explain("a \"1\"").lines().filter(line -> line.contains("incident")))
                .containsExactly(
                        "  11:00  An incident opened for c (high, 2 stops): the courier is standing still.",
                        "  11:10  The incident of c worsened (critical, 3 stops): the courier is standing still.",
                        "  11:47  The incident of c closed, after 47 min.");
    }

    @Test
    void dispatchersActionsAreToldAndOneThatRacedTheClosingLeavesItClosed() throws IOException {
        rows.incident("i", "c", "opened", "11:00", "a")
                .action("i", "c", "taken", "11:02", "")
                .action("i", "c", "noted", "11:03", "note=Puncture")
                .action("another", "d", "taken", "11:04", "")
                .incident("i", "c", "closed", "11:47")
                .action("i", "c", "released", "11:48", "");
        rows.delivery("a").finish("12:10", "outcome=on_time");

        assertThat(explain("a")
                        .lines()
                        .filter(line -> line.contains("incident"))
                        .skip(1))
                .containsExactly(
                        "  11:02  Eva took the incident of c.",
                        "  11:03  Eva noted on the incident of c: \"Puncture\"",
                        "  11:47  The incident of c closed, after 47 min.",
                        "  11:48  Eva gave the incident of c back.");
    }

    @Test
    void stopThatNoEventNamesJoinsItsCouriersIncidentWhileItIsAtRisk() throws IOException {
        rows.incident("i", "c", "opened", "11:00", "b")
                .incident("i", "c", "worsened", "11:05", "b")
                .incident("i", "c", "worsened", "11:30", "b")
                .incident("i", "c", "closed", "11:47")
                .incident("earlier", "c", "opened", "10:10", "b")
                .incident("earlier", "c", "closed", "10:30")
                .incident("another's", "d", "opened", "11:00", "aa");
        rows.delivery("a")
                .event("risk_changed", "11:10", "risk_level=medium cause=queued")
                .event("risk_changed", "11:20", "previous_risk_level=medium");

        assertThat(explain("a").lines().filter(line -> line.contains("incident")))
                .containsExactly(
                        "  11:10  It is now part of the incident of c, which opened at 11:00 (high, 1 stop): the courier is standing still.",
                        "  11:47  The incident of c closed, after 47 min.");
    }

    @Test
    void incidentIsToldOnlyForTheDeliveryThatHadTheIdThen() throws IOException {
        rows.incident("i", "", "opened", "11:00", "a").incident("i", "", "closed", "11:30", "a");
        rows.delivery("a")
                .finish("11:30", "outcome=on_time")
                .set("listed_at=18:00 revised_at=18:00 promised_eta=19:00")
                .finish("18:50", "outcome=on_time");

        assertThat(explain("a"))
                .containsSubsequence("An incident opened (high", "Its incident closed", "used again")
                .containsOnlyOnce("An incident opened");
    }

    @ParameterizedTest
    @CsvSource({
        "14:01, 13:00, previous_signal=none, true",
        "14:00, 13:00, previous_signal=none, false",
        "14:01, 10:05, previous_signal=none, false",
        "14:01, 13:00, previous_signal=live, false",
        "14:01, 13:00, previous_signal=none attempt= listed_at=, false"
    })
    void stopThatWaitedWithoutAnEtaForAFarPromiseWasPlanned(
            String promise, String firstEta, String columns, boolean planned) throws IOException {
        rows.delivery("a")
                .set("promised_eta=" + promise)
                .event("eta_changed", firstEta, "estimated_arrival=13:30 " + columns);

        assertThat(explain("a").contains("10:00  Planned: it is not due until " + promise))
                .isEqualTo(planned);
    }

    @Test
    void stopThatIsPutOffUntilTomorrowWaitsAndGetsANewEta() throws IOException {
        rows.delivery("a")
                .event("eta_changed", "10:01", "estimated_arrival=11:30")
                .set("revised_at=11:00 first_promised_eta=12:00 promised_eta=36:00")
                .event("eta_changed", "33:00", "estimated_arrival=35:00 previous_signal=none");

        assertThat(explain("a"))
                .containsSubsequence(
                        "First ETA: 11:30",
                        "11:00  The promise moved from 12:00 to 12:00 on 6 May.",
                        "11:00  Planned: it is not due until 12:00 on 6 May",
                        "09:00  New ETA: 11:00");
    }

    @Test
    void laterStopLearnsOfTheSignalFromItsOtherEvents() throws IOException {
        rows.delivery("a")
                .event("eta_changed", "10:01", "estimated_arrival=11:00")
                .event("eta_changed", "10:20", "estimated_arrival=11:20 signal=lost last_fix_at=10:05")
                .event("eta_changed", "10:50", "estimated_arrival=11:40")
                .event("signal_changed", "11:30", "previous_signal=live signal=stale last_fix_at=11:28")
                .event("signal_changed", "11:31", "previous_signal=stale");

        assertThat(explain("a").lines().filter(line -> line.contains("ignal")))
                .containsExactly(
                        "  10:20  Signal lost: nothing from c since 10:05.",
                        "  10:50  By now the signal is back.",
                        "  11:31  The signal is back, after 3 min without a good position.");
    }

    private String explain(String id) throws IOException {
        rows.writeTo(folder);
        Cli run = Cli.run("explain", id, "--from", folder);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }
}
