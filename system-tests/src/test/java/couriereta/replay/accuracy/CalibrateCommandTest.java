package couriereta.replay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import couriereta.estimate.Calibration;
import couriereta.lambda.CalibrationFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrateCommandTest {
    @TempDir
    Path folder;

    private Shift shift;

    @BeforeEach
    void start() {
        shift = new Shift(folder);
    }

    @Test
    void slowFleetGetsLessErrorAndAnHonestRangeOnHeldOutDeliveries() throws IOException {
        JsonNode json = shift.trips(300, "centro", 24).calibrate("--json").json();

        JsonNode figures = json.at("/held_out/estimators");
        assertThat(json.get("helps").asBoolean()).isTrue();
        assertThat(json.get("learned_from").asInt()).isEqualTo(210);
        assertThat(json.at("/held_out/deliveries").asInt()).isEqualTo(90);
        assertThat(figures.at("/after/mean_error_minutes").asDouble())
                .isLessThan(figures.at("/before/mean_error_minutes").asDouble() * 0.7);
        assertThat(figures.at("/after/range_coverage").asDouble()).isBetween(0.75, 0.85);
    }

    @Test
    void saysSoWhenTheLatestDeliveriesAreUnlikeTheEarlierOnes() throws IOException {
        shift.trips(70, "centro", 24);
        for (int trip = 0; trip < 30; trip++) {
            double start = 10_000 + trip;
            shift.delivery("Q" + trip, start + 900, start + 540);
            for (int second = 0; second < 540; second += 30) {
                shift.fix("Q" + trip, "Q" + trip, start + second, 3 - second / 180.0, second % 60 == 0 ? 40 : 0);
            }
        }

        assertThat(shift.calibrate().out()).contains("Calibration does not help");
        assertThat(shift.result).content().contains("does not help");
    }

    @Test
    void evaluateReadsTheFile() throws IOException {
        shift.trips(40, "centro", 24).calibrate();

        JsonNode figures = shift.run(
                        "evaluate",
                        shift.events,
                        "--report=" + folder.resolve("report.html"),
                        "--calibration=" + shift.result,
                        "--json")
                .json()
                .get("estimators");

        assertThat(figures.at("/calibrated/mean_error_minutes").asDouble())
                .isPositive()
                .isLessThan(figures.at("/adaptive/mean_error_minutes").asDouble());
    }

    @Test
    void thinZoneIsShrunkTowardTheFleet() throws IOException {
        for (int round = 0; round < 20; round++) {
            shift.trips(9, "usual", 10).trips(2, "slow", 20);
        }
        shift.trips(2, "slow and thin", 20).calibrate();

        Calibration learned = CalibrationFile.read(shift.result);
        assertThat(learned.zones().get("usual").time()).isCloseTo(1, within(0.1));
        assertThat(learned.zones().get("slow").time()).isGreaterThan(1.2);
        assertThat(learned.zones().get("slow and thin").time()).isBetween(1.0, 1.07);
    }

    @Test
    void slowHoursAreLearnedAndUnseenOnesLeftAlone() throws IOException {
        shift.trips(180, "centro", 10).trips(180, "centro", 20).calibrate();

        Calibration learned = CalibrationFile.read(shift.result);
        assertThat(learned.hours().get(17)).isGreaterThan(learned.hours().get(12) * 1.2);
        assertThat(learned.hours().get(3)).isEqualTo(1);
    }

    @Test
    void urbanFactorIsTheWayDrivenOverTheStraightLine() throws IOException {
        shift.trips(200, "grid", 10);
        for (int trip = 0; trip < 100; trip++) {
            // Out from 1 km to 2 km, then home: 3 km for 1, and 2.5 for 1.5. The median is 1.67.
            String id = "W" + trip;
            shift.delivery(id, "winding", "", 900, 0, 600);
            shift.fix(id, id, 0, 1, 30).fix(id, id, 60, 1.5, 30).fix(id, id, 120, 2, 30);
        }
        shift.calibrate();

        Calibration learned = CalibrationFile.read(shift.result);
        assertThat(learned.urbanFactor("grid", 1.4)).isCloseTo(1, within(0.02));
        assertThat(learned.urbanFactor("winding", 1.4)).isBetween(1.5, 1.67);
    }

    @Test
    void learnsFromPhonesThatNameNothingWhateverTheTimeAtTheDoor() throws IOException {
        assertThat(timeFactorWithDoorsOf(120)).isNotEqualTo(1).isCloseTo(timeFactorWithDoorsOf(900), within(0.1));
    }

    @Test
    void saysSoWhenOnlyTheArrivalsGetBetter() throws IOException {
        for (int courier = 0; courier < 40; courier++) {
            String id = "C" + courier;
            shift.stop(id, id, 0, 0, 1200, null).ride(id, 0, 300, 3, 0).ride(id, 300, 1200, 0, 0);
        }

        assertThat(shift.calibrate().out()).contains("Calibration helps with arrivals only");
        assertThat(shift.calibrate("--json").json().get("helps").asBoolean()).isFalse();
    }

    private double timeFactorWithDoorsOf(int seconds) throws IOException {
        Shift routes = new Shift(folder);
        for (int courier = 0; courier < 30; courier++) {
            String id = "C" + courier;
            int left = 600 + seconds;
            routes.stop(id + "a", id, 0, 0, left, null).stop(id + "b", id, -3, 0, 2 * left, null);
            routes.ride(id, 0, 600, 3, 0).ride(id, 600, left, 0, 0);
            routes.ride(id, left, left + 600, 0, -3).ride(id, left + 600, 2 * left, -3, -3);
        }
        JsonNode atDoor = routes.calibrate("--json").json().at("/held_out_arrivals/estimators/before");
        assertThat(atDoor.at("/by_stop/next/mean_error_minutes").asDouble()).isLessThan(4);
        return CalibrationFile.read(routes.result).distances().get(2).factors().time();
    }

    @Test
    void eventsMayComeThroughAPipe() throws IOException, InterruptedException {
        shift.trips(20, "centro", 24).calibrate();
        String fromFile = Files.readString(shift.result);
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Files.copy(shift.events, folder.resolve("sent"));
        Process sender = new ProcessBuilder("sh", "-c", "exec cat sent > pipe")
                .directory(folder.toFile())
                .start();
        try {
            assertThat(shift.run("calibrate", pipe, "--out=" + folder.resolve("piped"))
                            .exitCode())
                    .isZero();
        } finally {
            sender.destroy();
        }

        assertThat(folder.resolve("piped")).content().isEqualTo(fromFile);
    }

    @Test
    void needsTenDeliveries() throws IOException {
        Shift.Run nine = shift.trips(9, "centro", 10).calibrate();
        assertThat(nine.exitCode()).isEqualTo(2);
        assertThat(nine.err()).contains("at least 10", "found 9");
        assertThat(shift.result).doesNotExist();

        assertThat(shift.trips(1, "centro", 10).calibrate("--holdout=90").exitCode())
                .isZero();
        assertThat(shift.calibrate("--holdout=91").err()).contains("from 10 to 90");
    }
}
