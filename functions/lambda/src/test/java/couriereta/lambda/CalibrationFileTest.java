package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Calibration.Distance;
import couriereta.estimate.Calibration.Factors;
import couriereta.estimate.Calibration.Zone;
import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.Priors;
import couriereta.estimate.TrainingRange;
import couriereta.settings.InvalidSettingException;
import couriereta.trees.Forest;
import couriereta.trees.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationFileTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/calibration-format-1.json");
    private static final Calibration SAMPLE = new Calibration(
            1.35,
            Map.of("Chamberí", new Zone(1.5, 1.15)),
            ZoneId.of("Europe/Madrid"),
            IntStream.range(0, 24).mapToObj(hour -> hour == 14 ? 1.25 : 1.0).toList(),
            List.of(new Distance(0.5, new Factors(1.1, 0.9, 1.2)), new Distance(4, new Factors(0.95, 1.05, 0.8))),
            null);

    private static final Path FORMAT_2 = Path.of("src/test/resources/calibration-format-2.json");
    private static final Tree BY_HOUR = new Tree.Split(
            Input.HOUR.place(),
            14.5f,
            new Tree.Leaf(-0.2f),
            new Tree.Split(Input.ROUTE_KM.place(), 3, new Tree.Leaf(0.3f), new Tree.Leaf(0.4f)));

    @TempDir
    Path folder;

    @Test
    void readsFormat1() {
        assertThat(CalibrationFile.load(FORMAT_1.toString())).isEqualTo(SAMPLE);
    }

    @Test
    void readsFormat2WhoseInputsGoByName() {
        assertThat(CalibrationFile.read(FORMAT_2))
                .isEqualTo(model(new LearnedModel.Recipe(Priors.WEAK, false, false, false)));
    }

    @Test
    void readsFormat3() {
        assertThat(CalibrationFile.read(Path.of("src/test/resources/calibration-format-3.json")))
                .isEqualTo(model(LearnedModel.Recipe.current(true, true)));
    }

    @Test
    void readsWhatItWrites() throws IOException {
        Calibration model = model(LearnedModel.Recipe.current(true, true));

        assertThat(read(CalibrationFile.toJson(model, "a \"note\""))).isEqualTo(model);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
        "hour" | "weather" | the input weather, which this version does not know
        [1, 3.0, | [2, 3.0, | a split that is not [input, threshold, below, above]
        0.3, 0.4] | 0.3] | a split that is not
        14.5 | 1e99 | in place of a number
        "base": 0.6, | '' | lacks a number
        180.0 | -1 | door_seconds
            2026-05-05T12:00:00Z | lately | learned_until lately is not a time
        """)
    void namesWhatIsWrongWithAModel(String good, String bad, String message) throws IOException {
        String text = Files.readString(FORMAT_2).replace(good, bad);

        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContainingAll("mine.json", message);
    }

    @Test
    void noSettingIsNoCalibration() {
        assertThat(CalibrationFile.load("")).isEqualTo(Calibration.NONE);
    }

    @Test
    void readsAFileThatWasEditedByHand() throws IOException {
        String edited = Files.readString(FORMAT_1)
                .replace("1.15}", "\"1,15\"}, // roadworks")
                .replace("\n", "\r\n");

        assertThat(read("\uFEFF" + edited)).isEqualTo(SAMPLE);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            "format": 1 | "format": 4 | this version reads formats 1 to 3
            "format": 1, | '' | it has no format
            "format": 1, | "format": 1 | not valid JSON at line 3
            1.35 | 0.99 | urban_factor 0.99 is outside 1 to 10
            1.15 | 10.1 | time 10.1 is outside 0.1 to 10
            1.15 | 0.09 | time 0.09 is outside 0.1 to 10
            1.15 | "slow" | time "slow" is not a number
            1.15 | NaN | time "NaN" is not a number
            "latest": 0.8 | "lastest": 0.8 | latest is missing
            1.25, | '' | hours has 23 factors
            "km": 4 | "km": 0.5 | distances must rise
            "zones" | "areas" | zones must be a list
            1.15} | 1.15}, {"zone": "Chamberí", "urban_factor": 1, "time": 1} | Chamberí is listed twice
            Europe/Madrid | Madrid | Unknown time-zone ID: Madrid
            """)
    void namesWhatIsWrong(String good, String bad, String message) throws IOException {
        String text = Files.readString(FORMAT_1).replace(good, bad);

        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContainingAll("mine.json", message);
    }

    @Test
    void refusesAFileOverTheLimit() throws IOException {
        String atLimit = Files.readString(FORMAT_1) + " ".repeat((16 << 20) - (int) Files.size(FORMAT_1));

        assertThat(read(atLimit)).isEqualTo(SAMPLE);
        assertThatThrownBy(() -> read(atLimit + " ")).hasMessageContaining("16 MiB");
    }

    @Test
    void missingFileNamesTheSetting() {
        assertThatThrownBy(() -> CalibrationFile.load("absent.json"))
                .hasMessage("ETA_CALIBRATION absent.json: no such file");
    }

    private static Calibration model(LearnedModel.Recipe recipe) {
        return Calibration.of(
                1.35,
                Map.of("Chamberí", new Zone(1.5, 1)),
                ZoneId.of("Europe/Madrid"),
                new LearnedModel(
                        recipe,
                        1.4,
                        Duration.ofMinutes(3),
                        Instant.parse("2026-05-05T12:00:00Z"),
                        new TrainingRange(
                                Set.of(new TrainingRange.Cell(404, -38)),
                                Map.of(Input.ROUTE_KM, 12.5f),
                                Set.of(-1f, 15f)),
                        new Forest(-0.3f, List.of()),
                        new Forest(0.1f, List.of(BY_HOUR, new Tree.Leaf(0.05f))),
                        new Forest(0.6f, List.of()),
                        Map.of(Input.HOUR, 0.75, Input.ROUTE_KM, 0.25)));
    }

    private Calibration read(String text) throws IOException {
        return CalibrationFile.read(Files.writeString(folder.resolve("mine.json"), text));
    }
}
