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

    /** The latest arrival is 1,000 s after the likely one, so the margins are 150 s to raise and 260 s to hold. */
    @ParameterizedTest(name = "{0} s over, after {1}: {2}")
    @CsvSource({
        "-150, , OK",
        "-149, , MEDIUM",
        "-150, OK, OK",
        "-149, OK, MEDIUM",
        "300, OK, MEDIUM",
        "301, OK, HIGH",
        "900, HIGH, HIGH",
        "901, OK, CRITICAL",
        "-259, MEDIUM, MEDIUM",
        "-260, MEDIUM, OK",
        "41, HIGH, HIGH",
        "40, HIGH, MEDIUM",
        "641, CRITICAL, CRITICAL",
        "640, CRITICAL, HIGH",
        "-260, CRITICAL, OK"
    })
    void raisesEarlyAndLowersLate(int secondsOver, RiskLevel previous, RiskLevel expected) {
        assertThat(level(secondsOver, 1000, previous)).isEqualTo(expected);
    }

    @Test
    void sureEstimateFollowsThePlainBands() {
        assertThat(level(0, 0, RiskLevel.CRITICAL)).isEqualTo(RiskLevel.OK);
        assertThat(level(1, 0, RiskLevel.CRITICAL)).isEqualTo(RiskLevel.MEDIUM);
    }

    @Test
    void scoringAgainChangesNothingAndNoLevelIsBelowThePlainOne() {
        for (int secondsOver = -2000; secondsOver < 1200; secondsOver += 7) {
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
        Arrival arrival = new Arrival(at(3600), at(3000), at(3600 + spreadSeconds));
        return new SteadyRisk(BANDS).level(arrival, at(3600 - secondsOver), NOON, previous);
    }
}
