package couriereta.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "-Dquick builds no package")
class PackageIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"memory", "services"})
    void unpackedInAPathWithSpacesItReplaysItsSampleThroughALink(String engine) throws Exception {
        Path place = Files.createDirectory(folder.resolve("my tools"));
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(Cli.PROJECT.resolve("cli/target"), "*.tar.gz")) {
            run("tar", "-xzf", archives.iterator().next(), "-C", place);
        }
        String[] tops = place.toFile().list();
        assertThat(tops).hasSize(1);
        Path top = place.resolve(tops[0]);
        Path link = Files.createSymbolicLink(folder.resolve("eta"), folder.relativize(top.resolve("bin/courier-eta")));
        Path samples = top.resolve("samples");

        assertThat(run(link, "--version").strip().replace(' ', '-')).isEqualTo(tops[0]);
        run(
                link,
                "replay",
                samples.resolve("events.jsonl"),
                "--deliveries",
                samples.resolve("deliveries.csv"),
                "--out",
                "out",
                "--engine",
                engine);

        ObjectMapper json = new ObjectMapper();
        JsonNode report = json.readTree(folder.resolve("out/report.json").toFile());
        assertThat(json.readTree(samples.resolve("counts.json").toFile()).properties())
                .isNotEmpty()
                .allSatisfy(count -> assertThat(report.get(count.getKey())).isEqualTo(count.getValue()));
        assertThat(top.resolve("functions/courier-eta-functions.jar")).isRegularFile();
    }

    private String run(Object... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.of(command).map(String::valueOf).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
