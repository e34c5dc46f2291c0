package couriereta.cli.invoke;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.cli.CourierEta;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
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
        StringWriter err = new StringWriter();

        int exitCode = CourierEta.commandLine()
                .setErr(new PrintWriter(err))
                .execute("services", "--deliveries=" + deliveries, "--out=" + folder);

        assertThat(err.toString()).contains("would replace the input", "--out");
        assertThat(exitCode).isEqualTo(2);
        assertThat(deliveries).hasContent("kept");
        assertThat(folder.resolve("history")).doesNotExist();
    }
}
