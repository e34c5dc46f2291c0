package couriereta.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Calibration.Distance;
import couriereta.estimate.Calibration.Factors;
import couriereta.estimate.Calibration.Zone;
import couriereta.settings.InvalidSettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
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
            List.of(new Distance(0.5, new Factors(1.1, 0.9, 1.2)), new Distance(4, new Factors(0.95, 1.05, 0.8))));

    @TempDir
    Path folder;

    @Test
    void readsFormat1() {
        assertThat(CalibrationFile.load(FORMAT_1.toString())).isEqualTo(SAMPLE);
    }

    @Test
    void readsWhatItWrites() throws IOException {
        for (Calibration calibration : List.of(SAMPLE, Calibration.NONE)) {
            assertThat(read(CalibrationFile.toJson(calibration, "a \"note\""))).isEqualTo(calibration);
        }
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
            "format": 1 | "format": 2 | this version reads format 1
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
    void refusesAFileOverOneMebibyte() throws IOException {
        String atLimit = Files.readString(FORMAT_1) + " ".repeat((1 << 20) - (int) Files.size(FORMAT_1));

        assertThat(read(atLimit)).isEqualTo(SAMPLE);
        assertThatThrownBy(() -> read(atLimit + " ")).hasMessageContaining("1 MiB");
    }

    @Test
    void missingFileNamesTheSetting() {
        assertThatThrownBy(() -> CalibrationFile.load("absent.json"))
                .hasMessage("ETA_CALIBRATION absent.json: no such file");
    }

    private Calibration read(String text) throws IOException {
        return CalibrationFile.read(Files.writeString(folder.resolve("mine.json"), text));
    }
}
