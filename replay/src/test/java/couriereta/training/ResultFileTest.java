package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import couriereta.recording.ResultFile;
import couriereta.settings.UsageException;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ResultFileTest {
    @TempDir
    Path folder;

    /** None of the inputs can be read, so any other message would mean that work had begun. */
    @ParameterizedTest
    @CsvSource({
        "evaluate, --report, deliveries.csv",
        "evaluate, --report, given.json",
        "evaluate, --report, set.json",
        "evaluate, --report, link-to-given",
        "evaluate, --report, history/day/part.parquet",
        "calibrate, --out, deliveries.csv",
        "calibrate, --out, set.json",
        "calibrate, --out, hard-link-to-deliveries",
        "calibrate, --out, history/day/part.parquet",
        "calibrate, --out, linked-from-history"
    })
    void inputIsRefusedBeforeAnyWork(String command, String option, String output) throws IOException {
        Path day = Files.createDirectories(folder.resolve("history/day"));
        for (String name : List.of(
                "deliveries.csv", "given.json", "set.json", "history/day/part.parquet", "linked-from-history")) {
            Files.writeString(folder.resolve(name), "kept");
        }
        Files.createSymbolicLink(folder.resolve("link-to-given"), folder.resolve("given.json"));
        Files.createSymbolicLink(day.resolve("link.parquet"), folder.resolve("linked-from-history"));
        Files.createLink(folder.resolve("hard-link-to-deliveries"), folder.resolve("deliveries.csv"));
        Map<String, String> variables =
                Map.of("ETA_CALIBRATION", folder.resolve("set.json").toString());
        List<String> arguments = new ArrayList<>(List.of(
                folder.resolve("history").toString(),
                "--deliveries=" + folder.resolve("deliveries.csv"),
                option + "=" + folder.resolve(output)));
        boolean evaluates = command.equals("evaluate");
        if (evaluates) {
            arguments.add("--calibration=" + folder.resolve("given.json"));
        }
        StringWriter err = new StringWriter();

        int exitCode = new CommandLine(evaluates ? new EvaluateCommand(variables) : new CalibrateCommand(variables))
                .setExecutionExceptionHandler(Cli.commandLine().getExecutionExceptionHandler())
                .setErr(new PrintWriter(err))
                .execute(arguments.toArray(String[]::new));

        assertThat(err.toString()).contains("would replace the input", "choose another " + option);
        assertThat(exitCode).isEqualTo(2);
        assertThat(folder.resolve(output)).hasContent("kept");
    }

    @Test
    void oldResultIsSwappedNotRewritten() throws IOException {
        Path file = Files.writeString(folder.resolve("result"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        try (InputStream reader = Files.newInputStream(file)) {
            new ResultFile(link, List.of(), "--out").write("new");
            assertThat(reader).hasContent("old");
        }

        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result", "link");
    }

    @Test
    void failedWriteLeavesTheOldResult() throws IOException {
        Path file = Files.writeString(folder.resolve("result"), "old");
        String unencodable = "new " + Character.MIN_HIGH_SURROGATE;

        assertThatThrownBy(() -> new ResultFile(file, List.of(), "--out").write(unencodable))
                .hasMessageContaining("cannot write");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("result");
    }

    @Test
    void fullDiskIsNamed() {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.exists(full));

        assertThatThrownBy(() -> new ResultFile(full, List.of(), "--out").write("new"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("the disk", "is full");
    }
}
