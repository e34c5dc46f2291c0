package couriereta.cli.invoke;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.cli.AllCommands;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServicesCommandTest {
    @TempDir
    Path folder;

    @Test
    void quarantineIsNeverWrittenIntoTheDeliveries() throws IOException {
        Path deliveries = Files.writeString(folder.resolve("deliveries.csv"), "kept");
        Files.createSymbolicLink(folder.resolve("quarantine.jsonl"), deliveries);

        Cli run = AllCommands.run("services", "--deliveries=" + deliveries, "--out=" + folder);

        assertThat(run.err()).contains("would replace the input", "--out");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(deliveries).hasContent("kept");
        assertThat(folder.resolve("history")).doesNotExist();
    }
}
