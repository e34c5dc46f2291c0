package couriereta.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import couriereta.cli.CourierEta;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Replays twice onto a real disk that has room for one set of results, mounted where only the child process sees it. */
@EnabledOnOs(OS.LINUX)
class FullDiskIT {
    private static final String MOUNT = "mount -t tmpfs -o size=800k tiny \"$0\"";
    private static final String TWICE = MOUNT + """
             && cd "$0" && for window in 15 20; do
              "$@" --out out --window $window > /dev/null
              echo "exit $?"
              find out -type f -exec cksum {} + | sort | cksum
            done
            """;

    @TempDir
    Path disk;

    @Test
    void diskThatFillsIsNamedAndKeepsTheOldResultsWhole() throws Exception {
        assumeTrue(isolated(MOUNT).waitFor() == 0, "this user may not mount a disk");
        Path samples = Cli.PROJECT.resolve("samples");

        Process runs = isolated(
                TWICE,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                CourierEta.class.getName(),
                "replay",
                samples.resolve("events.jsonl").toString(),
                "--deliveries=" + samples.resolve("deliveries.csv"));
        List<String> lines =
                new String(runs.getInputStream().readAllBytes(), UTF_8).lines().toList();

        assertThat(lines).hasSize(5).containsSubsequence("exit 0", "exit 2");
        assertThat(lines.get(2)).contains("(tiny) is full", disk.toString());
        assertThat(lines.get(4)).as("the folder's checksum").isEqualTo(lines.get(1));
    }

    private Process isolated(String script, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, disk.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
