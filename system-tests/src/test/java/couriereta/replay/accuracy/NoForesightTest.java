package couriereta.replay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator.Kind;
import couriereta.estimate.Scorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes one thing that an estimator may not know, from the files on, and expects the same estimates. */
class NoForesightTest {
    private static final int FIXES = 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void promiseChangesNoEstimate(Kind kind) throws IOException {
        assertThat(estimates(kind, ride(100, 900))).hasSize(FIXES).isEqualTo(estimates(kind, ride(9000, 900)));
    }

    @ParameterizedTest
    @EnumSource
    void deliveredAtChangesNoEstimate(Kind kind) throws IOException {
        assertThat(estimates(kind, ride(900, 700))).hasSize(FIXES).isEqualTo(estimates(kind, ride(900, 7000)));
    }

    @ParameterizedTest
    @EnumSource
    void laterFixChangesNoEarlierEstimate(Kind kind) throws IOException {
        List<List<Double>> sped = estimates(kind, ride(900, 900).fix("C", "D", 620, 0.5, 90));
        List<List<Double>> stopped = estimates(kind, ride(900, 900).fix("C", "D", 620, 1.1, 0));

        assertThat(sped.subList(0, FIXES)).isEqualTo(stopped.subList(0, FIXES));
        assertThat(sped.get(FIXES)).isNotEqualTo(stopped.get(FIXES));
    }

    private Shift ride(double promise, double delivered) {
        Shift shift = new Shift(folder).delivery("D", promise, delivered);
        for (int at = 0; at < FIXES; at++) {
            shift.fix("C", "D", at * 30, 3 - at * 0.1, at % 3 * 12);
        }
        return shift;
    }

    private static List<List<Double>> estimates(Kind kind, Shift shift) throws IOException {
        Scorer scorer = new Scorer(kind, Shift.SETTINGS.eta(), Calibration.NONE);
        return ScoredTrip.estimatesOf(ScoredTrip.all(shift.load(), scorer)).stream()
                .map(estimate -> List.of(estimate.earliest(), estimate.likely(), estimate.latest()))
                .toList();
    }
}
