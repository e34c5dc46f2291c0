package couriereta.cli.pilot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import couriereta.cli.ChildJvm;
import couriereta.lambda.ModelFile;
import couriereta.lambda.Platform;
import couriereta.lambda.TestModels;
import couriereta.local.DataFolder;
import couriereta.local.LocalStack;
import couriereta.training.publish.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pilot's nights, on its own tables. What {@code calibrate} calls better is its own tests' business. */
class NightlyTrainingIT {
    private static final LocalTime AT = LocalTime.of(3, 0);

    @TempDir
    Path folder;

    private final List<String> said = new ArrayList<>();
    private final List<String> rivals = new ArrayList<>();
    private Platform platform;

    @Test
    void adoptsOnlyABetterModelOnceANightAndKeepsItAcrossRestarts() throws IOException {
        String id = ModelFile.read(TestModels.withUrbanFactor(2, folder)).id();
        try (DataFolder data = DataFolder.open(folder.resolve("data"));
                LocalStack stack = LocalStack.resume(Map.of(), data)) {
            platform = stack.platform(Clock.systemUTC(), line -> {});
            night("2026-03-28T02:59", yielding(3, true));
            night("2026-03-28T03:00", yielding(3, false));
            night("2026-03-28T03:01", yielding(3, true));
            assertThat(inUse()).isNull();
            // The clocks have just gone forward.
            night("2026-03-29T03:00", yielding(2, true));
        }
        try (DataFolder data = DataFolder.open(folder.resolve("data"));
                LocalStack stack = LocalStack.resume(Map.of(), data)) {
            platform = stack.platform(Clock.systemUTC(), line -> {});
            night("2026-03-29T03:30", yielding(3, true));
            night("2026-03-30T09:00", yielding(3, true));
            night("2026-03-31T05:59", yielding(3, false));
            assertThatThrownBy(() -> night("2026-04-01T03:00", (inUse, out) -> {
                        Files.writeString(out, "{");
                        return new Training.Result(true, "");
                    }))
                    .hasMessageContaining("not valid JSON");
            assertThat(inUse().id()).isEqualTo(id);
        }

        assertThat(rivals).containsExactly("none", "none", id);
        assertThat(said)
                .filteredOn(line -> !line.startsWith("training"))
                .map(line -> line.replaceAll(" \\(published .*\\)", ""))
                .containsExactly(
                        "going on with no model. Better: false.",
                        "adopted model " + id + ". Better: true.",
                        "going on with model " + id + ". Better: false.");
    }

    @Test
    void realCalibrateSaysWhyAnEmptyArchiveGivesNoModel() throws Exception {
        Training.Result result = TrainingProcess.of(Map.of(), folder).run(null, folder.resolve("out.json"));

        assertThat(result.better()).isFalse();
        assertThat(result.verdict()).startsWith("calibrate says: ").contains("has no timeline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo '{"better": true, "written": true, "verdict": "Yes."}'     | true  | Yes.
            echo '{"better": false, "written": false, "verdict": "No."}'    | false | No.
            echo 'java.lang.OutOfMemoryError: Java heap space' >&2; exit 3  | false | The training failed with exit code 3: java.lang.OutOfMemoryError: Java heap space
            """)
    void processTellsWhatItCameTo(String script, boolean better, String verdict) throws Exception {
        assertThat(shell(script, Duration.ofMinutes(3))).isEqualTo(new Training.Result(better, verdict));
    }

    @Test
    void trainingThatTakesTooLongIsEnded() throws Exception {
        assertThat(shell("exec sleep 4321", Duration.ofMillis(200)).verdict()).contains("was stopped");

        await().atMost(ChildJvm.PATIENCE)
                .until(() -> ProcessHandle.current()
                        .children()
                        .noneMatch(
                                child -> child.info().commandLine().orElse("").contains("sleep 4321")));
    }

    private Training.Result shell(String script, Duration limit) throws Exception {
        return new TrainingProcess(List.of("sh", "-c", script), Map.of(), folder, limit)
                .run(null, folder.resolve("out.json"));
    }

    private Training yielding(int factor, boolean better) {
        return (inUse, out) -> {
            rivals.add(inUse == null ? "none" : ModelFile.read(inUse).id());
            Files.copy(TestModels.withUrbanFactor(factor, folder), out);
            return new Training.Result(better, "Better: " + better + ".");
        };
    }

    private void night(String now, Training training) {
        new NightlyTraining(() -> Publisher.read(platform, null), training, folder.resolve("trained"), said::add)
                .runIfDue(AT, LocalDateTime.parse(now).atZone(ZoneId.of("Europe/Madrid")));
    }

    private ModelFile inUse() {
        return Publisher.read(platform, null).inUse().file();
    }
}
