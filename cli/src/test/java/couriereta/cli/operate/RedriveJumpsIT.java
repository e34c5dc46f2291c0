package couriereta.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Fixes that are off their courier's track. Each test has a courier, and a batch, of its own. */
class RedriveJumpsIT extends StageFixture {
    private final Instant start = Instant.now().minus(Duration.ofMinutes(30)).truncatedTo(ChronoUnit.SECONDS);

    @AfterEach
    void undoCorrections() {
        deployed.clear();
    }

    @Test
    void secondPhoneStaysOutThoughItIsNearOrTheFirstIsInATunnel() throws IOException {
        order(start, stop("A", "near", at(7200)), stop("B", "far", at(7200)));
        List<String> fixes = new ArrayList<>();
        for (int second = 0; second < 300; second += 5) {
            if (second < 120 || second > 240) {
                fixes.add(fix("near", at(second), 40.4 - second * 0.00002, 5));
                fixes.add(fix("far", at(second), 40.4 - second * 0.00002, 5));
            }
            fixes.add(fix("near", at(second + 1), 40.402, 5));
            fixes.add(fix("far", at(second + 1), 40.42, 5));
        }
        ingest(at(301), Map.of(), fixes.toArray(String[]::new));

        for (String courier : List.of("near", "far")) {
            assertThat(run("redrive", "--courier=" + courier).out())
                    .contains(" 0 passed")
                    .containsPattern("\\d\\d are still rejected as jump");
        }
    }

    @Test
    void jumpPassesOnceTheRuleAllowsIt() throws IOException {
        order(start, stop("C", "fast", at(7200)));
        ingest(
                at(31),
                Map.of(),
                fix("fast", at(10), 40.4, 5),
                fix("fast", at(20), 40.407, 5),
                fix("fast", at(30), 40.4, 5));
        assertThat(run("redrive", "--courier=fast").out()).contains(" 0 passed", "1 are still rejected as jump");

        deployed.put("ETA_JUMP_DISTANCE_M", "1000");

        assertThat(run("redrive", "--courier=fast").out()).contains(" 1 passed");
    }

    @Test
    void jumpFromAFixThatTheHistoryLacksStaysOut() throws IOException {
        String wild = fix("idle", at(20), 40.47, 5).replace("}", ",\"delivery_id\":\"D\"}");
        ingest(at(21), Map.of(), fix("idle", at(10), 40.4, 5), wild);

        assertThat(run("redrive", "--courier=idle").out()).contains(" 0 passed", "1 are still rejected as jump");
    }

    @Test
    void correctedFixesDoNotVouchForEachOtherAgainstTheHistory() throws IOException {
        order(start, stop("E", "indoors", at(7200)));
        ingest(
                at(41),
                Map.of("ETA_MAX_ACCURACY_M", "20"),
                fix("indoors", at(10), 40.4, 5),
                fix("indoors", at(20), 40.47, 30),
                fix("indoors", at(30), 40.47, 30),
                fix("indoors", at(40), 40.4, 5));

        assertThat(run("redrive", "--courier=indoors").out()).contains(" 0 passed", "2 are still rejected as jump");
    }

    @Test
    void damagedFileIsNamed() throws IOException {
        Path damaged = Files.writeString(
                Files.createDirectories(bucket.resolve("quarantine/2026-05-05")).resolve("damaged.gz"), "no gzip");

        Cli redrive = run("redrive");
        Files.delete(damaged);

        assertThat(redrive.exitCode()).isEqualTo(2);
        assertThat(redrive.err()).contains("cannot read quarantine/2026-05-05/damaged.gz");
    }

    private Instant at(int seconds) {
        return start.plusSeconds(seconds);
    }
}
