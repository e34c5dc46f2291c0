package couriereta.manual;

import static couriereta.testing.Project.ROOT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.cli.AllCommands;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows each page's {@code console} blocks in order, as a reader would, and expects the output that they show. */
class WalkthroughsIT {
    private static final Page VANS_DAY = Page.at("docs/concepts/a-vans-day.md");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Stands for the reader's working folder. */
    @TempDir
    Path folder;

    static Stream<Page> pages() {
        return Page.manual().stream().filter(page -> !page.blocks("console").isEmpty() && !page.equals(VANS_DAY));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatThePageShows(Page page) throws IOException {
        follow(page);
    }

    @Test
    void vansDayShowsRealOutputRowsAndEvents() throws IOException {
        follow(VANS_DAY);

        List<JsonNode> written = JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(Files.readString(folder.resolve("out/day/updates.jsonl"))
                        + Files.readString(folder.resolve("out/day/notifications.jsonl")))
                .readAll();
        assertThat(VANS_DAY.blocks("json")).isNotEmpty().allSatisfy(block -> {
            JsonNode shown = JSON.readTree(block);
            assertThat(written.stream().anyMatch(whole -> isPartOf(shown, whole)))
                    .as("is among the results")
                    .isTrue();
        });
    }

    private void follow(Page page) throws IOException {
        List<String> steps = Page.groups("(?ms)^\\$ (.*?)(?=^\\$ |\\z)", String.join("", page.blocks("console")));
        assertThat(steps).isNotEmpty();
        for (String step : steps) {
            String command = step.substring(0, step.indexOf('\n'));
            String shown = step.substring(command.length() + 1);
            String printed = run(command);
            assertThat(patternOf(shown).matcher(printed).matches())
                    .as("%s shows%n%s%nbut the command prints%n%s", page, step, printed)
                    .isTrue();
        }
    }

    private String run(String command) throws IOException {
        if (command.startsWith("mkdir -p ")) {
            Files.createDirectories(folder.resolve(command.substring("mkdir -p ".length())));
            return "";
        }
        assertThat(command).startsWith("./courier-eta ");
        Cli run = AllCommands.run(
                Stream.of(command.split(" +")).skip(1).map(this::located).toArray());
        assertThat(run.exitCode())
                .as("%s%n%s", command, run.err())
                .isEqualTo(run.out().contains("would not work") ? 1 : 0);
        return run.out().replace(folder + "/", "");
    }

    /** A JVM cannot change its working folder, so the pages read from samples/ and write under out/. */
    private Object located(String argument) {
        if (argument.startsWith("samples/")) {
            return ROOT.resolve(argument);
        }
        return argument.startsWith("out/") ? folder.resolve(argument) : argument;
    }

    /** A line of three dots stands for any lines. */
    private static Pattern patternOf(String shown) {
        return Pattern.compile(shown.lines()
                .map(line -> line.equals("...") ? "(?s:.*\n)?" : Pattern.quote(line) + "\n")
                .collect(joining()));
    }

    private static boolean isPartOf(JsonNode part, JsonNode whole) {
        return part.isObject()
                ? part.properties().stream().allMatch(field -> isPartOf(field.getValue(), whole.path(field.getKey())))
                : part.equals(whole);
    }
}
