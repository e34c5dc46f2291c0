package couriereta.replay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Arrival;
import couriereta.estimate.Estimator.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes one thing that an estimator may not know, from the files on, and expects the same estimates. */
class NoForesightTest {
    private static final int FIXES = 20;

    /** At 90 s, and each minute up to 570 s, at both stops. */
    private static final int ESTIMATES = 18;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void promiseChangesNoEstimate(Kind kind) throws IOException {
        assertThat(estimates(kind, ride(100, 900))).hasSize(ESTIMATES).isEqualTo(estimates(kind, ride(9000, 900)));
    }

    @ParameterizedTest
    @EnumSource
    void deliveredAtChangesNoEstimate(Kind kind) throws IOException {
        assertThat(estimates(kind, ride(900, 700))).hasSize(ESTIMATES).isEqualTo(estimates(kind, ride(900, 7000)));
    }

    @ParameterizedTest
    @EnumSource
    void laterFixChangesNoEarlierEstimate(Kind kind) throws IOException {
        Shift sped = ride(900, 900).fix("C", "D", 600, 0.5, 90);
        Shift stopped = ride(900, 900).fix("C", "D", 600, 1.1, 0);

        assertThat(estimates(kind, sped)).hasSize(ESTIMATES).isEqualTo(estimates(kind, stopped));
        assertThat(estimates(kind, sped, 630)).isNotEqualTo(estimates(kind, stopped, 630));
    }

    /** To a next stop and a later one. That one is never at risk, since a new level has its row written sooner. */
    private Shift ride(double promise, double delivered) {
        Shift shift = new Shift(folder)
                .delivery("D", "centro", "C", promise, -60, delivered)
                .stop("later", "C", -2, -60, 3600 + delivered + promise, null);
        for (int at = 0; at < FIXES; at++) {
            shift.fix("C", "D", at * 30, 3 - at * 0.1, at % 3 * 12);
        }
        return shift.recorded(0, 660);
    }

    private static List<Arrival> estimates(Kind kind, Shift shift) throws IOException {
        return estimates(kind, shift, 570);
    }

    private static List<Arrival> estimates(Kind kind, Shift shift, double untilSecond) throws IOException {
        return shift.looks(kind).stream()
                .filter(look -> !look.at().isAfter(Shift.at(untilSecond)))
                .map(look -> look.row().forecast().arrival())
                .toList();
    }
}
