package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.estimate.Estimator;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One courier stands until the promise has passed, one stands and then makes up for it, and one has no trouble. */
class ShiftsBeforehandTest {
    @TempDir
    Path folder;

    private Shift shift;

    @BeforeEach
    void start() {
        shift = new Shift(folder).recorded(0, 2700);
        shift.delivery("late", "centro", "A", 1200, 0, 2400)
                .ride("A", 0, 1800, 9, 9)
                .ride("A", 1800, 2300, 9, 0)
                .ride("A", 2300, 2400, 0, 0);
        shift.delivery("saved", "centro", "B", 1500, 0, 1500)
                .ride("B", 0, 900, 9, 9)
                .ride("B", 900, 1400, 9, 0)
                .ride("B", 1400, 1500, 0, 0);
        shift.delivery("easy", "centro", "C", 2400, 0, 400)
                .ride("C", 0, 300, 2, 0)
                .ride("C", 300, 400, 0, 0);
    }

    @Test
    void replayAndEvaluateGiveTheSameFiguresFromFilesAndFromTheArchive() throws IOException {
        Path out = folder.resolve("out");

        Cli replay = shift.run("replay", shift.events, "--out=" + out);

        JsonNode shifts = report(out).get("shifts");
        assertThat(replay.out())
                .contains("Shifts      3, with 1 late stops", "Incidents   2 (0.7 a shift): 1 right, 1 wrong; median");
        assertThat(shifts.at("/incidents/median_warning_minutes").asDouble()).isBetween(10.0, 20.0);
        assertThat(shift.evaluate("--json").json().at("/shifts/adaptive")).isEqualTo(shifts);
        assertThat(Cli.run("evaluate", "--from=" + out, "--report=" + shift.result, "--json")
                        .json()
                        .at("/shifts/adaptive/incidents/right_share"))
                .isEqualTo(shifts.at("/incidents/right_share"));
    }

    @Test
    void lowerThresholdWarnsSoonerAndTheOneInUseIsAlwaysThere() throws IOException {
        JsonNode json = shift.evaluate("--json", "--at-risk=99,1,1").json();

        JsonNode values = json.get("by_at_risk_percent");
        assertThat(values.findValuesAsText("percent")).containsExactly("1", "50", "99");
        assertThat(values.findValuesAsText("in_use")).containsExactly("false", "true", "false");
        assertThat(values.at("/1/shifts")).isEqualTo(json.at("/shifts/adaptive"));
        assertThat(values.at("/0/shifts/incidents/median_warning_minutes").asDouble())
                .isGreaterThan(
                        values.at("/2/shifts/incidents/median_warning_minutes").asDouble());
    }

    @Test
    void terminalAndPageShowTheTrade() throws IOException {
        assertThat(shift.evaluate().out())
                .containsPattern("By ETA_AT_RISK_PERCENT, adaptive +30 50 \\(in use\\) +70")
                .containsPattern("Incidents that were right +\\S+ +50.0%");
        assertThat(shift.result).content().contains("from 3 shifts", "50 (in use)", "Escalations per shift");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "50,100", "1,2,3,4,5,6,7,8,9,10"})
    void unusableThresholdsAreRefused(String percents) throws IOException {
        Cli run = shift.evaluate("--at-risk=" + percents);

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("--at-risk takes");
    }

    @Test
    void plannedStopIsCountedApartByReplay() throws IOException {
        shift.delivery("tomorrow", "centro", "A", 86_400, 0, null);
        Path out = folder.resolve("out");

        Cli replay = shift.run("replay", shift.events, "--out=" + out);

        assertThat(replay.out()).contains("Deliveries  3,", "Planned     1 more");
        assertThat(report(out).get("planned").asInt()).isOne();
        assertThat(report(out).get("no_eta").asInt()).isZero();
    }

    @Test
    void workAfterTheRecordingMakesNoShiftAndNoMissedWarning() throws IOException {
        shift.delivery("open", "centro", "C", 9000, 0, 8000);
        JsonNode recorded = shift.evaluate("--json").json();
        shift.delivery("tomorrow", "centro", "A", 86_400, 0, 90_000);
        shift.delivery("ordered later", "centro", "D", 5000, 4000, 6000);

        JsonNode withLaterWork = shift.evaluate("--json").json();

        assertThat(withLaterWork.get("shifts")).isEqualTo(recorded.get("shifts"));
        assertThat(withLaterWork.at("/shifts/adaptive/late_stops").asInt()).isOne();
        assertThat(shift.evaluate().out()).contains("4 of 4 completed deliveries");
    }

    @Test
    void stopIsLookedAtOnlyOnceItIsNoLongerPlanned() throws IOException {
        shift.delivery("evening", "centro", "", 4 * 3600 + 1200, 0, 2600);

        assertThat(shift.looks(Estimator.Kind.ADAPTIVE))
                .filteredOn(look -> look.row().deliveryId().equals("evening"))
                .isNotEmpty()
                .allMatch(look -> look.at().isAfter(Shift.at(1200)));
    }

    private static JsonNode report(Path out) throws IOException {
        return new JsonMapper().readTree(out.resolve("report.json").toFile());
    }
}
