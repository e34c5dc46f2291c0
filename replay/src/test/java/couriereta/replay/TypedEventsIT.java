package couriereta.replay;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file of bare fixes with the slips of someone who edited it. */
class TypedEventsIT {
    @TempDir
    Path folder;

    private Path deliveries;

    @BeforeEach
    void order() throws IOException {
        deliveries = Files.writeString(folder.resolve("deliveries.csv"), """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b,driver_id,delivered_at
                D,40.41,-3.7,2026-05-05T12:30:00Z,centro,bakery,c,2026-05-05T12:05:00Z
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{%s,}", "{%s},", "{%s, },", "[{%s,},]", "{%s,\"tags\":[1,],}"})
    void trailingCommaLosesNoFix(String line) throws IOException {
        Cli replay = run("replay", "--out", fix(0), line.formatted(fields(1)), fix(2));

        assertThat(replay.out()).containsPattern("accepted +3 ");
        assertThat(replay.err()).isEmpty();
    }

    @Test
    void rejectedElementWithATrailingCommaIsQuarantinedWhole() throws IOException {
        run("replay", "--out", fix(0), "[{\"lat\":1, },{" + fields(1) + ",},]");

        assertThat(folder.resolve("result/quarantine.jsonl"))
                .content()
                .hasLineCount(1)
                .contains("\"payload\":\"{\\\"lat\\\":1, }\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay --out", "evaluate --report", "calibrate --out", "check --draft"})
    void lineThatIsNotJsonIsNamed(String command) throws IOException {
        String[] words = command.split(" ", -1);

        Cli run = run(words[0], words[1], fix(0), "", fix(1).replace('"', '\''), fix(2), "{" + fields(3));

        assertThat(run.err())
                .containsOnlyOnce("events.jsonl, line 3: this is not JSON, so it is rejected, like 1 more after it");
    }

    private Cli run(String command, String resultOption, String... lines) throws IOException {
        Path events = Files.write(folder.resolve("events.jsonl"), List.of(lines));
        return Cli.run(command, events, "--deliveries", deliveries, resultOption, folder.resolve("result"));
    }

    private static String fix(int minute) {
        return "{" + fields(minute) + "}";
    }

    private static String fields(int minute) {
        return "\"driver_id\":\"c\",\"timestamp\":\"2026-05-05T12:0%d:00Z\",\"lat\":40.4,\"lon\":-3.7"
                .formatted(minute);
    }
}
