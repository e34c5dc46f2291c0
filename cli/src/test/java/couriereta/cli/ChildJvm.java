package couriereta.cli;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A main class in a process of its own, with its output and its temporary files in a folder. */
public record ChildJvm(Process process, Path log, Path temp) implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    public static ChildJvm start(Path folder, Map<String, String> variables, Class<?> main, String... arguments)
            throws IOException {
        Path log = Files.createTempFile(folder, "output", ".txt");
        Path temp = Files.createTempDirectory(folder, "temp");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temp,
                main.getName()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().putAll(variables);
        return new ChildJvm(builder.start(), log, temp);
    }

    public String output() throws IOException {
        return Files.readString(log);
    }

    public MatchResult awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(output()).find());
        String output = output();
        return pattern.matcher(output).results().findFirst().orElseThrow(() -> new AssertionError(output));
    }

    public int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly();
        awaitExit();
    }
}
