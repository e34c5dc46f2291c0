package couriereta.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.terminal.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "-Dquick builds no package")
class PackageIT {
    private static final Path TARGET = Cli.PROJECT.resolve("cli/target");

    @TempDir
    static Path place;

    private static Path top;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack() throws Exception {
        Path tools = Files.createDirectory(place.resolve("my tools"));
        String archive = TARGET.resolve(System.getProperty("package.file")).toString();
        assertThat(new ProcessBuilder("tar", "-xzf", archive, "-C", tools.toString())
                        .start()
                        .waitFor())
                .isZero();
        String[] tops = tools.toFile().list();
        assertThat(tops).hasSize(1);
        top = tools.resolve(tops[0]);
    }

    @Test
    void itHasEveryClassThatACheckoutRunsOn() throws IOException {
        Set<String> missing = classesUnder(TARGET.resolve("dependencies"));
        assertThat(missing).isNotEmpty();

        missing.removeAll(classesUnder(top.resolve("lib/dependencies")));
        missing.removeAll(classesUnder(top.resolve("functions")));
        for (File library : top.resolve("lib/unpacked").toFile().listFiles()) {
            missing.removeIf(name -> new File(library, name).exists());
        }

        assertThat(missing).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"xgboost4j_2.12", "zstd-jni", "snappy-java"})
    void aLibraryKeepsTheNativeCodeOfOnePlatform(String library) throws IOException {
        try (Stream<Path> files = Files.walk(top.resolve("lib/unpacked").resolve(library))) {
            assertThat(files.filter(file -> file.toString().matches(".*[.](so|dll|dylib)")))
                    .hasSize(OS.MAC.isCurrentOs() ? 2 : 1);
        }
    }

    @Test
    void aPackageForAnotherPlatformSaysSo() throws Exception {
        Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("courier-eta");
        Files.copy(top.resolve("bin/courier-eta"), launcher);
        Files.writeString(
                Files.createDirectory(folder.resolve("lib")).resolve("platform"),
                OS.MAC.isCurrentOs() ? "linux-x64\n" : "macos\n");

        Process process = new ProcessBuilder("sh", launcher.toString(), "--version").start();

        assertThat(process.getErrorStream()).asString(UTF_8).contains("this package is for", "but this machine is");
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "services"})
    void unpackedInAPathWithSpacesItReplaysItsSampleThroughALink(String engine) throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("eta"), folder.relativize(top.resolve("bin/courier-eta")));
        Path samples = top.resolve("samples");

        assertThat(run(link, "--version").strip().replace(' ', '-'))
                .isEqualTo(top.getFileName().toString());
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

    private static Set<String> classesUnder(Path jars) throws IOException {
        Set<String> names = new HashSet<>();
        for (File file : jars.toFile().listFiles()) {
            try (ZipFile jar = new ZipFile(file)) {
                jar.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                        .forEach(names::add);
            }
        }
        return names;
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
