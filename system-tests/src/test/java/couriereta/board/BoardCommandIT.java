package couriereta.board;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.cli.CourierEta;
import couriereta.local.Endpoints;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the command in a JVM of its own, which sees none of this user's AWS files or variables. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BoardCommandIT extends SceneFixture {
    private static final List<String> WHOLE_COMMAND =
            List.of(System.getProperty("java.class.path"), CourierEta.class.getName(), "board");

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void servesTheStagesTablesAlsoWithoutTheOtherModules(boolean alone) throws Exception {
        scene.oneOfEachLevel();
        Process board = board(alone ? boardAlone() : WHOLE_COMMAND, "", "--stage dev");
        try {
            String greeting = board.inputReader(UTF_8).readLine();
            assertThat(greeting).contains("dev", "4 deliveries", "http://127.0.0.1:");

            URI address = URI.create(greeting.substring(greeting.indexOf("http://")));
            assertThat(scene.get(address + "api/deliveries").get("deliveries")).hasSize(4);
        } finally {
            board.destroyForcibly();
        }
    }

    @Test
    void firstReadThatGetsNoAnswerIsToldAndTheBoardGoesOn() throws Exception {
        scene.oneOfEachLevel();
        dynamo.pause();
        Process board = board(WHOLE_COMMAND, "", "--stage dev");
        try {
            assertThat(board.inputReader(UTF_8).readLine()).contains("It does not answer. The board keeps trying.");
            String greeting = board.inputReader(UTF_8).readLine();
            assertThat(greeting).contains("not read yet");

            dynamo.resume();
            String address = greeting.substring(greeting.indexOf("http://"));
            assertThat(scene.get(address + "api/deliveries").get("deliveries")).hasSize(4);
        } finally {
            board.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', --stage prod, courier-eta-prod-delivery_etas",
        "'', --profile nobody, AWS profile nobody gives no credentials",
        "AWS_ACCESS_KEY_ID, --stage dev, found no AWS credentials",
        "AWS_REGION, --stage dev, give --region"
    })
    void namesWhatIsMissing(String unset, String arguments, String message) throws Exception {
        Process board = board(WHOLE_COMMAND, unset, arguments);

        assertThat(new String(board.getInputStream().readAllBytes(), UTF_8))
                .contains(message)
                .hasLineCount(1);
        assertThat(board.waitFor()).isEqualTo(2);
    }

    /** The board's own classes and libraries, behind a main method. */
    private List<String> boardAlone() throws IOException {
        Path built = Cli.PROJECT.resolve("board/target");
        Path main = Files.writeString(home.resolve("Alone.java"), """
                class Alone {
                    public static void main(String[] arguments) {
                        new picocli.CommandLine(new couriereta.board.BoardCommand()).execute(arguments);
                    }
                }""");
        return List.of(built.resolve("classes") + ":" + Files.readString(built.resolve("classpath")), main.toString());
    }

    /** {@code program} is a class path and what to run on it. */
    private Process board(List<String> program, String unset, String arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + home,
                "-cp"));
        command.addAll(program);
        command.addAll(
                List.of(("--port 0 --no-tiles --endpoint " + dynamo.endpoint() + " " + arguments).split(" ", -1)));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(Endpoints.allAt(dynamo.endpoint()).environment(Map.of()));
        builder.environment().remove(unset);
        return builder.start();
    }
}
