package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.estimate.Calibration;
import couriereta.lambda.CalibrationFile;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrateCommandTest {
    @TempDir
    Path folder;

    private Shift shift;

    @BeforeEach
    void start() {
        shift = new Shift(folder).tripsADay(50);
    }

    @Test
    void slowFleetGetsLessErrorAndAnHonestRangeOnHeldOutDeliveries() throws IOException {
        JsonNode json = shift.promisingTheUsualTime()
                .trips(300, "centro", 24)
                .calibrate("--json")
                .json();

        JsonNode figures = json.at("/held_out/estimators");
        assertThat(json.get("helps").asBoolean()).isTrue();
        assertThat(json.get("learned_from").asInt()).isEqualTo(200);
        assertThat(json.at("/held_out/deliveries").asInt()).isEqualTo(100);
        assertThat(json.get("held_out_days").asInt()).isEqualTo(2);
        assertThat(json.at("/shifts/after/count").asInt()).isEqualTo(100);
        assertThat(figures.at("/after/mean_error_minutes").asDouble())
                .isLessThan(figures.at("/before/mean_error_minutes").asDouble() * 0.7);
        assertThat(figures.at("/after/range_coverage").asDouble()).isBetween(0.7, 0.9);
        assertThat(figures.at("/after/probability_gap").asDouble())
                .isLessThan(figures.at("/before/probability_gap").asDouble());
        assertThat(figures.at("/classic/mean_error_minutes").asDouble()).isPositive();
    }

    @Test
    void saysSoWhenTheLatestDeliveriesAreUnlikeTheEarlierOnes() throws IOException {
        shift.trips(150, "centro", 24).trips(100, "centro", 8);

        assertThat(shift.calibrate().out())
                .startsWith("Do not use the new model")
                .contains("no better than with no model");
        assertThat(shift.result).content().contains("Do not use");
    }

    @Test
    void leadsWithTheVerdictTheFalseAlarmsTheDataAndTheFile() throws IOException {
        assertThat(shift.trips(250, "centro", 24).calibrate().out().lines().limit(5))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("The new model is better."),
                        line -> assertThat(line).contains("false alarms", "in 100 shifts"),
                        line -> assertThat(line).contains("minutes off on average"),
                        line -> assertThat(line)
                                .contains("250 deliveries of 5 days, 2026-05-05 to 2026-05-09", "the last 2 days"),
                        line -> assertThat(line).contains("Wrote " + shift.result));
    }

    @Test
    void evaluateLeavesOutWhatTheModelHasLearnedFromOrSaysSoAtTheTop() throws IOException {
        shift.trips(50, "centro", 24).calibrate("--force");
        String[] options = {"--calibration=" + shift.result, "--at-risk=50", "--json"};
        String report = "--report=" + folder.resolve("report.html");

        JsonNode seen = shift.run("evaluate", shift.events, report, options).json();
        assertThat(seen.get("on_training_data").asBoolean()).isTrue();
        assertThat(seen.get("verdict").asText()).startsWith("No verdict: 50 of these 50 deliveries");
        assertThat(folder.resolve("report.html")).content().contains("No verdict");

        JsonNode later = shift.trips(20, "centro", 24)
                .run("evaluate", shift.events, report, options)
                .json();
        assertThat(later.get("on_training_data").asBoolean()).isFalse();
        assertThat(later.get("left_out_as_learned").asInt()).isEqualTo(50);
        assertThat(later.get("deliveries").asInt()).isEqualTo(20);
        assertThat(later.at("/shifts/calibrated/count").asInt()).isEqualTo(20);
        assertThat(later.at("/estimators/calibrated/mean_error_minutes").asDouble())
                .isPositive()
                .isLessThan(later.at("/estimators/adaptive/mean_error_minutes").asDouble());
    }

    @ParameterizedTest(name = "{0} trips a day for {1} days")
    @CsvSource({"60, 4", "30, 5"})
    void modelFromTooLittleDataIsRefused(int trips, int days) throws IOException {
        Cli run = shift.tripsADay(trips).trips(trips * days, "centro", 24).calibrate();

        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .startsWith("Do not use the new model: the data is too thin")
                .contains("No file was written");
        assertThat(shift.result).doesNotExist();
    }

    @Test
    void shippedModelIsBetterThanNoneOnTheShippedSample() throws IOException {
        Path samples = Cli.PROJECT.resolve("samples");

        JsonNode figures = Cli.run(
                        "evaluate",
                        samples.resolve("events.jsonl").toString(),
                        "--deliveries=" + samples.resolve("deliveries.csv"),
                        "--calibration=" + samples.resolve("calibration.json"),
                        "--report=" + shift.result,
                        "--at-risk=50",
                        "--json")
                .json();

        assertThat(figures.get("on_training_data").asBoolean()).isFalse();
        assertThat(figures.at("/estimators/calibrated/mean_error_minutes").asDouble())
                .isLessThan(
                        figures.at("/estimators/adaptive/mean_error_minutes").asDouble());
    }

    /** Each courier has four doors in a row, and no sequence. They go to the farthest first, and work their way back. */
    @Test
    void learnsTheOrderThatCouriersChoose() throws IOException {
        for (int courier = 0; courier < 60; courier++) {
            String id = "C" + courier;
            int start = courier / 10 * 86_400 + courier % 10 * 60;
            shift.ride(id, start, start + 600, 0, 4);
            for (int door = 0; door < 4; door++) {
                int at = start + 600 + door * 360;
                shift.stop(id + "-" + door, id, 4 - door, start - 60, at + 50, null)
                        .ride(id, at, at + 60, 4 - door, 4 - door)
                        .ride(id, at + 60, at + 360, 4 - door, 3 - door);
            }
        }
        shift.replaceInDeliveries("stop_sequence", "unused");

        JsonNode figures = shift.calibrate("--json").json().at("/held_out/estimators");

        assertThat(figures.at("/after/mean_error_minutes").asDouble())
                .isLessThan(figures.at("/before/mean_error_minutes").asDouble() / 3);
    }

    @Test
    void ifBetterReplacesTheModelInUseOnlyWhenTheFleetHasChanged() throws IOException {
        assertThat(shift.trips(250, "centro", 24).calibrate("--if-better").out())
                .contains("The new model is better", "Wrote");
        String first = Files.readString(shift.result);

        assertThat(shift.calibrate("--if-better").out()).contains("already learned from these deliveries");
        assertThat(shift.trips(50, "centro", 24).calibrate("--if-better").out()).contains("it takes 2 newer days");
        JsonNode unchanged =
                shift.trips(50, "centro", 24).calibrate("--if-better", "--json").json();
        assertThat(unchanged.get("learned_from").asInt())
                .as("all that the model in use has seen")
                .isEqualTo(250);
        assertThat(unchanged.get("verdict").asText()).contains("no better than with the current model");
        assertThat(shift.result).content().isEqualTo(first);

        JsonNode changed = new Shift(folder)
                .tripsADay(50)
                .startingOnDay(7)
                .trips(250, "centro", 16)
                .calibrate("--if-better", "--json")
                .json();
        assertThat(List.of(
                        changed.get("better").asBoolean(),
                        changed.get("written").asBoolean()))
                .as(changed.get("verdict").asText())
                .containsOnly(true);
        assertThat(shift.result).content().isNotEqualTo(first);
    }

    @Test
    void fileIsReplacedOnlyByABetterModelUnlessForced() throws IOException {
        shift.trips(250, "centro", 24).calibrate();
        String good = Files.readString(shift.result);
        Shift thin = new Shift(folder).trips(20, "centro", 8);

        assertThat(thin.calibrate().out()).contains("Do not use the new model", "No file was written", "--force");
        assertThat(shift.result).hasContent(good);

        assertThat(thin.calibrate("--force").out()).contains("Do not use the new model", "Wrote");
        assertThat(shift.result).content().contains("at 20 deliveries");

        assertThat(shift.calibrate().out()).contains("The new model is better", "Wrote");
        assertThat(shift.result).content().contains("at 250 deliveries");
    }

    @Test
    void beatingTheModelInUseIsNotEnoughToReplaceAnother() throws IOException {
        new Shift(folder).trips(20, "centro", 8).calibrate("--force");
        Path poor = Files.move(shift.result, folder.resolve("poor.json"));
        assertThat(shift.trips(250, "centro", 24)
                        .calibrate("--calibration=" + poor)
                        .out())
                .contains("The new model is better");
        String good = Files.readString(shift.result);

        JsonNode again = shift.trips(100, "centro", 24)
                .calibrate("--calibration=" + poor, "--json")
                .json();

        assertThat(again.get("compared_with").asText()).isEqualTo(shift.result.toString());
        assertThat(again.get("written").asBoolean()).isFalse();
        assertThat(shift.result).hasContent(good);
    }

    @Test
    void fileThatIsNoCalibrationIsKeptButAnEmptyOneIsFilled() throws IOException {
        Files.writeString(shift.result, "my notes");
        Cli refused = shift.trips(20, "centro", 24).calibrate();

        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("not valid JSON", "--force");
        assertThat(shift.result).hasContent("my notes");
        assertThat(shift.calibrate("--force", "--if-better").err()).contains("not both");

        Files.writeString(shift.result, "");
        assertThat(shift.trips(230, "centro", 8).calibrate().out()).contains("Wrote");
    }

    @Test
    void pageAgreesWithTheTerminal() throws IOException {
        Path page = folder.resolve("trial.html");

        String terminal =
                shift.trips(250, "centro", 24).calibrate("--report=" + page).out();

        String[] errors = terminal.lines()
                .filter(line -> line.startsWith("Mean error, min "))
                .findFirst()
                .orElseThrow()
                .split(" {2,}");
        assertThat(page)
                .content()
                .contains("%s</th><td>%s</td><td>%s</td><td>%s</td>".formatted((Object[]) errors))
                .contains(
                        "The new model is better",
                        "Precision against recall",
                        "Rows that ended late",
                        "flagged this early",
                        "Inputs that mattered most")
                .doesNotContain("NaN");
    }

    @Test
    void learnsThatVansStayLongerAtTheDoorThanCars() throws IOException {
        for (int courier = 0; courier < 160; courier++) {
            String id = "C" + courier;
            int start = courier * 60;
            int left = start + 300 + (courier % 2 == 0 ? 900 : 60);
            shift.stop(id + "a", id, 0, start - 60, left, null).stop(id + "b", id, -2, start - 60, left + 300, null);
            shift.ride(id, start, start + 300, 2, 0)
                    .ride(id, start + 300, left, 0, 0)
                    .ride(id, left, left + 300, 0, -2);
        }
        shift.withColumn("vehicle_type", row -> row.matches("C\\d*[02468][ab],.*") ? "van" : "car");

        JsonNode figures = shift.calibrate("--json").json().at("/held_out/estimators");

        assertThat(figures.at("/before/by_stop/later/mean_error_minutes").asDouble())
                .isGreaterThan(4);
        assertThat(figures.at("/after/by_stop/later/mean_error_minutes").asDouble())
                .isLessThan(2);
    }

    @Test
    void urbanFactorIsTheWayDrivenOverTheStraightLine() throws IOException {
        shift.trips(200, "grid", 10);
        for (int trip = 0; trip < 100; trip++) {
            // Out from 1 km to 2 km, then home: 3 km for 1.
            String id = "W" + trip;
            shift.delivery(id, "winding", "", 900, 0, 600);
            shift.fix(id, id, 0, 1, 30)
                    .fix(id, id, 60, 1.5, 30)
                    .fix(id, id, 120, 2, 30)
                    .fix(id, id, 240, 1, 30)
                    .fix(id, id, 360, 0.1, 30);
        }
        shift.calibrate("--force");

        Calibration learned = CalibrationFile.read(shift.result);
        assertThat(learned.urbanFactor("grid", 1.4)).isCloseTo(1, within(0.02));
        assertThat(learned.urbanFactor("winding", 1.4)).isBetween(2.6, 3.0);
    }

    @Test
    void learnsTheArrivalsWhereOrdersAreClosedLongAfterThem() throws IOException {
        for (int courier = 0; courier < 40; courier++) {
            String id = "C" + courier;
            shift.stop(id, id, 0, 0, 1200, null).ride(id, 0, 300, 3, 0).ride(id, 300, 1200, 0, 0);
        }

        JsonNode json = shift.calibrate("--json").json();

        assertThat(json.get("judged_by").asText()).isEqualTo("held_out_arrivals");
        assertThat(json.at("/held_out_arrivals/estimators/after/mean_error_minutes")
                        .asDouble())
                .isLessThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"failed", "cancelled"})
    void stopThatWasNotDeliveredIsNoExample(String status) throws IOException {
        shift.trips(20, "centro", 10).calibrate("--force");
        String without = learnedFrom();

        shift.stop("other", "slow", 0, 0, 1500, null)
                .withStatus(status)
                .ride("slow", 60, 1200, 1, 0)
                .ride("slow", 1200, 1500, 0, 0);
        assertThat(shift.calibrate("--force").out()).contains("Left out: 1 " + status);

        assertThat(learnedFrom()).isEqualTo(without).contains(" looks at 20 deliveries");
    }

    private String learnedFrom() throws IOException {
        return new JsonMapper()
                .readTree(shift.result.toFile())
                .get("about")
                .asText()
                .split("\\. ", 2)[0];
    }

    @Test
    void eventsMayComeThroughAPipe() throws IOException, InterruptedException {
        shift.trips(20, "centro", 24).calibrate("--force");
        String fromFile = Files.readString(shift.result);
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Files.copy(shift.events, folder.resolve("sent"));
        Process sender = new ProcessBuilder("sh", "-c", "exec cat sent > pipe")
                .directory(folder.toFile())
                .start();
        try {
            assertThat(shift.run("calibrate", pipe, "--out=" + folder.resolve("piped"), "--force")
                            .exitCode())
                    .isZero();
        } finally {
            sender.destroy();
        }

        assertThat(folder.resolve("piped")).content().isEqualTo(fromFile);
    }

    @Test
    void needsTenDeliveries() throws IOException {
        Cli nine = shift.trips(9, "centro", 10).calibrate();
        assertThat(nine.exitCode()).isEqualTo(2);
        assertThat(nine.err()).contains("at least 10", "found 9");
        assertThat(shift.result).doesNotExist();

        assertThat(shift.trips(1, "centro", 10).calibrate("--holdout=90").exitCode())
                .isZero();
        assertThat(shift.calibrate("--holdout=91").err()).contains("from 10 to 90");
    }
}
