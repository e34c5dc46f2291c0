package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Arrival;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator.Kind;
import couriereta.estimate.Scorer;
import couriereta.estimate.Situation;
import couriereta.lambda.CalibrationFile;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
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

    @Test
    void modelsInputsKnowNeitherThePromiseNorTheEndNorALaterFix() throws IOException {
        assertThat(inputs(ride(100, 900), 570))
                .hasSize(ESTIMATES)
                .isEqualTo(inputs(ride(9000, 900), 570))
                .isEqualTo(inputs(ride(100, 7000), 570))
                .isEqualTo(inputs(ride(100, 900).fix("C", "D", 600, 0.5, 90), 570));
        assertThat(inputs(ride(100, 900), 630))
                .isNotEqualTo(inputs(ride(100, 900).fix("C", "D", 600, 0.5, 90), 630));
    }

    @Test
    void promiseChangesNoLearnedEstimate() throws IOException {
        Calibration model = CalibrationFile.read(Cli.PROJECT.resolve("samples/calibration.json"));

        Shift soon = ride(100, 900).withColumn("vehicle_type", row -> "van");
        Shift late = ride(9000, 900).withColumn("vehicle_type", row -> "van");

        assertThat(arrivals(soon.looks(Kind.ADAPTIVE, model), 570))
                .isNotEqualTo(estimates(Kind.ADAPTIVE, soon))
                .isEqualTo(arrivals(late.looks(Kind.ADAPTIVE, model), 570));
    }

    /** What the trees would have been told at each look. */
    private static List<String> inputs(Shift shift, double untilSecond) throws IOException {
        Map<String, Situation> latest = new HashMap<>();
        List<String> inputs = new ArrayList<>();
        Recording recording = shift.recording();
        Scorer teacher = Scorer.teaching(Shift.SETTINGS.eta(), (stop, situation) -> latest.put(stop.id(), situation));
        recording.play("Looking", List.of(recording.dispatcher(teacher, look -> {
            if (!look.at().isAfter(Shift.at(untilSecond))) {
                inputs.add(Arrays.toString(latest.get(look.row().deliveryId()).inputs(ZoneOffset.UTC)));
            }
        })));
        return inputs;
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
        return arrivals(shift.looks(kind), untilSecond);
    }

    private static List<Arrival> arrivals(List<Look> looks, double untilSecond) {
        return looks.stream()
                .filter(look -> !look.at().isAfter(Shift.at(untilSecond)))
                .map(look -> look.row().forecast().arrival())
                .toList();
    }
}
