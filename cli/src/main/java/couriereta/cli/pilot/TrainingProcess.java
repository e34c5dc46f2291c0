package couriereta.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.cli.CourierEta;
import couriereta.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trains in a process of its own, on one core and at the lowest priority. Whatever befalls it, such as a full heap or a crash of the
 * native library, does not reach the pilot.
 *
 * @param environment the pilot's, with its settings
 * @param command starts {@code courier-eta}
 */
record TrainingProcess(List<String> command, Map<String, String> environment, Path archive, Duration limit)
        implements Training {
    private static final Duration LIMIT = Duration.ofHours(3);

    static TrainingProcess of(Map<String, String> environment, Path archive) {
        return new TrainingProcess(
                List.of(
                        "nice",
                        "-n",
                        "19",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:ActiveProcessorCount=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:-CreateCoredumpOnCrash",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dfile.encoding=UTF-8",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        CourierEta.class.getName()),
                environment,
                archive,
                LIMIT);
    }

    @Override
    public Result run(@Nullable Path inUse, Path out) throws IOException, InterruptedException {
        Path printed = out.resolveSibling("stdout");
        Path complaints = out.resolveSibling("stderr");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                command.stream(),
                                Stream.of("calibrate", "--from=" + archive, "--out=" + out, "--if-better", "--json"))
                        .toList())
                .redirectOutput(printed.toFile())
                .redirectError(complaints.toFile());
        builder.environment().putAll(environment);
        builder.environment().put(Setting.CALIBRATION.variable(), Objects.toString(inUse, ""));
        builder.environment().put("OMP_NUM_THREADS", "1");
        Process process = builder.start();
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                return new Result(false, "The training was stopped after " + limit.toMinutes() + " minutes.");
            }
        } finally {
            process.destroyForcibly();
        }
        if (process.exitValue() != 0) {
            return new Result(false, failureIn(new String(Files.readAllBytes(complaints), UTF_8), process.exitValue()));
        }
        JsonNode json = new ObjectMapper().readTree(printed.toFile());
        return new Result(
                json.path("better").asBoolean() && json.path("written").asBoolean(),
                json.path("verdict").asText());
    }

    /** The command's own message, else the head of a stack trace. */
    private static String failureIn(String complaints, int exitCode) {
        String own = "courier-eta: ";
        return complaints
                .lines()
                .filter(line -> line.startsWith(own))
                .findFirst()
                .map(line -> "calibrate says: " + line.substring(own.length()))
                .orElseGet(() -> "The training failed with exit code " + exitCode
                        + complaints
                                .lines()
                                .filter(line -> line.matches("\\S.*(Exception|Error)\\b.*"))
                                .findFirst()
                                .map(line -> ": " + line)
                                .orElse("."));
    }
}
