package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.local.ScratchFolder;
import couriereta.training.boosting.Example;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** What evaluate and calibrate take for a delivery, and for a late one, from the files and from a replay's archive. */
class OutcomesTest {
    @TempDir
    Path folder;

    private Shift shift;

    /** The courier is at the door from about 300 s to 900 s. */
    @BeforeEach
    void ride() {
        shift = new Shift(folder).ride("C", 0, 300, 2.5, 0).ride("C", 300, 900, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"240, 1", "360, 0"})
    void arrivalDecidesWhatIsLateButTheErrorIsAgainstDeliveredAt(int promise, int late) throws IOException {
        shift.delivery("D", "centro", "C", promise, 0, 840).withStatus("");

        assertThat(shift.evaluate("--json").json().get("late_deliveries").asInt())
                .isEqualTo(late);
        assertThat(shift.looks(Estimator.Kind.ADAPTIVE)).isNotEmpty().allSatisfy(look -> {
            assertThat(look.endsLate()).isEqualTo(late == 1);
            assertThat(look.completed().deliveredAt()).isEqualTo(Shift.at(840));
        });
        assertThat(looksAtTheArchive()).isNotEmpty().allSatisfy(look -> {
            assertThat(look.endsLate()).isEqualTo(late == 1);
            assertThat(look.completed().deliveredAt()).isBetween(Shift.at(270), Shift.at(330));
        });
    }

    @Test
    void failedCancelledAndUnknownAreNeitherScoredNorLearnedFrom() throws IOException {
        shift.delivery("made", "centro", "C", 600, 0, 840);
        shift.delivery("no", "centro", "C", 600, 0, 840).withStatus("failed");
        shift.delivery("off", "centro", "C", 600, 0, 840).withStatus("cancelled");
        shift.delivery("gone", "centro", "far", 600, 0, 840).withStatus("").ride("far", 0, 900, 9, 8);
        TrainingDataCollector collector = new TrainingDataCollector(Target.DELIVERED_AT, ZoneOffset.UTC, 1000);

        shift.teach(collector);

        assertThat(shift.evaluate().out())
                .contains("1 of 1 completed deliveries", "Left out: 1 failed, 1 cancelled, 1 unknown");
        assertThat(collector.examples()).isNotEmpty().allMatch(example -> example.delivery() == 0);
        assertThat(shift.looks(Estimator.Kind.ADAPTIVE))
                .map(look -> look.row().deliveryId())
                .containsOnly("made");
        assertThat(looksAtTheArchive()).map(look -> look.row().deliveryId()).containsOnly("made");
    }

    @ParameterizedTest
    @CsvSource({"'', true", "failed, false", "cancelled, false"})
    void amongScansAnUnknownStopShowsOnlyThatTheCourierHadNotCome(String status, boolean bounds) throws IOException {
        Shift scans = new Shift(folder).recorded(0, 8200);
        for (int door = 1; door <= 12; door++) {
            scans.stop("d" + door, "S", door, 0, door * 600, null).fix("S", "", door * 600, door, 0);
        }
        scans.stop("gone", "S", 20, 0, 7800, null).withStatus(status);
        TrainingDataCollector collector = new TrainingDataCollector(Target.DELIVERED_AT, ZoneOffset.UTC, 1000);

        scans.teach(collector);

        assertThat(collector.examples()).anyMatch(example -> !example.atLeast());
        assertThat(collector.examples()).allMatch(example -> example.atLeast() == (example.delivery() == 12));
        assertThat(collector.examples().stream().anyMatch(Example::atLeast)).isEqualTo(bounds);
    }

    @ParameterizedTest
    @CsvSource({"840", "1200"})
    void onlyTheAttemptThatDeliveredIsScored(int reopened) throws IOException {
        shift.delivery("D", "centro", "C", 600, 0, 840).withStatus("failed");
        shift.delivery("D", "centro", "C", 600, reopened, 2400);
        shift.ride("C", 900, 1500, 0, 3).ride("C", 1500, 2100, 3, 0).ride("C", 2100, 2500, 0, 0);

        assertThat(shift.evaluate().out()).contains("1 of 1 completed deliveries", "of which 1 were late");
        for (List<Look> looks : List.of(shift.looks(Estimator.Kind.ADAPTIVE), looksAtTheArchive())) {
            assertThat(looks).isNotEmpty().allSatisfy(look -> {
                assertThat(look.at()).isAfter(Shift.at(reopened));
                assertThat(look.completed().number()).isZero();
                assertThat(look.endsLate()).isTrue();
            });
        }
    }

    private List<Look> looksAtTheArchive() throws IOException {
        Path archive = folder.resolve("archive");
        assertThat(shift.run("replay", shift.events, "--out=" + archive).exitCode())
                .isZero();
        List<Look> looks = new ArrayList<>();
        try (ScratchFolder scratch = new ScratchFolder()) {
            Recording recording = CommandLine.populateCommand(new RecordingOptions(), "--from=" + archive)
                    .open(Shift.SETTINGS, new PrintWriter(new StringWriter()), scratch);
            recording.play(
                    "Looking", List.of(recording.dispatcher(Estimator.Kind.ADAPTIVE, Calibration.NONE, looks::add)));
        }
        return looks;
    }
}
