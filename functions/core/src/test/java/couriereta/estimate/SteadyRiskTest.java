package couriereta.estimate;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteadyRiskTest {
    private static final RiskBands BANDS = new RiskBands(Duration.ofMinutes(5), Duration.ofMinutes(15));

    /** The chance is 50% for a promise at the likely arrival, and 25% for one 443 s later. The hold above medium is 260 s. */
    @ParameterizedTest(name = "{0} s over, after {1}: {2}")
    @CsvSource({
        "0, , OK",
        "1, , MEDIUM",
        "0, OK, OK",
        "1, OK, MEDIUM",
        "300, OK, MEDIUM",
        "301, OK, HIGH",
        "900, HIGH, HIGH",
        "901, OK, CRITICAL",
        "-440, MEDIUM, MEDIUM",
        "-450, MEDIUM, OK",
        "41, HIGH, HIGH",
        "40, HIGH, MEDIUM",
        "641, CRITICAL, CRITICAL",
        "640, CRITICAL, HIGH",
        "-450, CRITICAL, OK"
    })
    void raisesAtEvenOddsAndLowersLate(int secondsOver, RiskLevel previous, RiskLevel expected) {
        assertThat(level(secondsOver, 1000, previous)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0.2, -300, MEDIUM", "0.5, -300, OK", "0.5, 100, MEDIUM", "0.8, 100, OK"})
    void settingTradesFalseAlarmsForMissedOnes(double raiseAt, int secondsOver, RiskLevel expected) {
        Arrival arrival = new Arrival(at(1800), at(1200), at(2800));

        assertThat(new SteadyRisk(BANDS, raiseAt).level(arrival, at(1800 - secondsOver), NOON, null))
                .isEqualTo(expected);
    }

    /** The model expects the courier after 1,500 s, and the promise is at 1,200 s. */
    @ParameterizedTest(name = "the estimator says {0} to {1} s, after {2}: {3}")
    @CsvSource({"1201, 2000, , MEDIUM", "1199, 1500, , OK", "1199, 1499, , MEDIUM", "1199, 1500, MEDIUM, MEDIUM"})
    void modelRaisesNoFlagThatTheEstimatorDisputesUnlessThatIsFarOut(
            int likely, int latest, RiskLevel previous, RiskLevel expected) {
        Arrival learned = new Arrival(at(1500), at(1300), at(1700));
        Arrival unlearned = new Arrival(at(likely), at(600), at(latest));

        assertThat(new LearnedRisk(new SteadyRisk(BANDS, 0.5), false)
                        .level(learned, unlearned, at(1200), NOON, previous))
                .isEqualTo(expected);
    }

    @Test
    void modelOfScansGoesByTheChanceAloneHoweverFarOffThePromiseIs() {
        Arrival arrival = new Arrival(at(3 * 3600 + 60), at(2 * 3600), at(5 * 3600));
        SteadyRisk risk = new SteadyRisk(BANDS, 0.5);

        assertThat(new LearnedRisk(risk, true).level(arrival, arrival, at(3 * 3600), NOON, null))
                .isEqualTo(RiskLevel.MEDIUM);
        assertThat(new LearnedRisk(risk, false).level(arrival, arrival, at(3 * 3600), NOON, null))
                .isEqualTo(RiskLevel.OK);
    }

    @ParameterizedTest
    @CsvSource({"3.1, OK, OK", "3.6, OK, OK", "3.9, OK, MEDIUM", "2.3, MEDIUM, MEDIUM", "1.8, MEDIUM, OK"})
    void waitsForClearerOddsWithHoursToGo(double hours, RiskLevel previous, RiskLevel expected) {
        Arrival arrival = new Arrival(at(hours * 3600), at(hours * 3600 * 0.75), at(hours * 3600 * 1.3));
        RiskBands wide = new RiskBands(Duration.ofHours(2), Duration.ofHours(3));

        assertThat(new SteadyRisk(wide, 0.5).level(arrival, at(3 * 3600), NOON, previous))
                .isEqualTo(expected);
    }

    @Test
    void scoringAgainChangesNothingAndWithinAnHourNoLevelIsBelowThePlainOne() {
        for (int secondsOver = -1800; secondsOver < 1200; secondsOver += 7) {
            for (int spread : new int[] {0, 90, 1000, 6000}) {
                for (RiskLevel previous : RiskLevel.values()) {
                    RiskLevel level = level(secondsOver, spread, previous);
                    assertThat(level(secondsOver, spread, level)).isEqualTo(level);
                    assertThat(level).isGreaterThanOrEqualTo(BANDS.of(Duration.ofSeconds(secondsOver)));
                }
            }
        }
    }

    private static RiskLevel level(int secondsOver, int spreadSeconds, RiskLevel previous) {
        Arrival arrival = new Arrival(at(1800), at(1200), at(1800 + spreadSeconds));
        return new SteadyRisk(BANDS, 0.5).level(arrival, at(1800 - secondsOver), NOON, previous);
    }
}
