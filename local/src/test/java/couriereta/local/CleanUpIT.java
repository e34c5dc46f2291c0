package couriereta.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However a JVM with a stack ends, nothing of the stack stays. */
@Timeout(300)
class CleanUpIT {
    @TempDir
    Path temporary;

    /** Prints the ids of the stack's two servers, and holds it until its input ends. */
    static final class Holder {
        public static void main(String[] args) throws IOException {
            try (LocalStack stack = LocalStack.start(Map.of())) {
                System.out.println(stack.dynamo().process().pid());
                System.out.println(Files.readAllLines(stack.scratch("postgres/postmaster.pid"))
                        .get(0));
                System.in.readAllBytes();
            }
        }

        private Holder() {}
    }

    @Test
    void closingLeavesNothing() throws Exception {
        Process jvm = holder().start();
        List<ProcessHandle> servers = servers(jvm);

        jvm.getOutputStream().close();

        assertThat(jvm.waitFor()).isZero();
        assertGone(servers);
    }

    @Test
    void sigtermLeavesNothing() throws IOException {
        Process jvm = holder().start();
        List<ProcessHandle> servers = servers(jvm);

        jvm.toHandle().destroy();

        assertGone(servers);
    }

    @Test
    void sigkillLeavesNothing() throws IOException {
        Process jvm = holder().start();
        List<ProcessHandle> servers = servers(jvm);

        jvm.toHandle().destroyForcibly();

        assertGone(servers);
    }

    @Test
    void sigkillOfTheWholeProcessGroupLeavesNothing() throws Exception {
        // With job control the JVM leads a group of its own, as it does when it is started from a terminal.
        ProcessBuilder command = holder();
        command.command().addAll(0, List.of("bash", "-c", "set -m; \"$@\" & set +m; wait", "bash"));
        Process shell = command.start();
        List<ProcessHandle> servers = servers(shell);
        long group = shell.children().findFirst().orElseThrow().pid();

        Process kill = new ProcessBuilder("bash", "-c", "kill -s KILL -- -" + group).start();

        assertThat(kill.waitFor()).isZero();
        assertGone(servers);
    }

    @Test
    void aMissingNodeIsNamed(@TempDir Path tools) throws Exception {
        // What PostgreSQL's start and the clean-up call, and no more.
        for (String tool : List.of("rm", "unshare", "id", "cat", "sleep")) {
            for (String folder : List.of("/usr/bin", "/bin")) {
                if (Files.exists(Path.of(folder, tool)) && !Files.exists(tools.resolve(tool))) {
                    Files.copy(Path.of(folder, tool), tools.resolve(tool));
                }
            }
        }
        ProcessBuilder command = holder().redirectErrorStream(true);
        command.environment().put("PATH", tools.toString());

        Process jvm = command.start();

        assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8)).contains("UsageException", "Node.js");
        assertGone(List.of());
    }

    private ProcessBuilder holder() {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Holder.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    private List<ProcessHandle> servers(Process jvm) throws IOException {
        List<ProcessHandle> servers = new ArrayList<>();
        while (servers.size() < 2) {
            servers.add(ProcessHandle.of(Long.parseLong(jvm.inputReader().readLine()))
                    .orElseThrow());
        }
        assertThat(temporary).isNotEmptyDirectory();
        return servers;
    }

    /** A process that has ended but is not yet reaped has no command. */
    private void assertGone(List<ProcessHandle> servers) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            assertThat(servers).allMatch(server -> server.info().command().isEmpty());
            assertThat(temporary).isDirectoryNotContaining(Files::isDirectory);
        });
    }
}
