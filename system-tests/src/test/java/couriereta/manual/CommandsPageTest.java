package couriereta.manual;

import static couriereta.testing.Project.ROOT;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import couriereta.cli.CourierEta;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the manual's commands and options to picocli's definitions. */
class CommandsPageTest {
    private static final String END_OF_HEAD = "-->\n";

    /** An option that this many commands describe alike is listed once. */
    private static final int SHARED_FROM = 3;

    private record Option(String name, String usage, String description) {
        static Option of(ArgSpec arg) {
            String name = arg instanceof OptionSpec option ? option.longestName() : arg.paramLabel();
            return new Option(
                    name,
                    arg.isOption() && arg.arity().max() > 0 ? name + " " + arg.paramLabel() : name,
                    (arg.required() ? "Required. " : "") + String.join(" ", arg.description()));
        }

        String row() {
            return "| `%s` | %s |\n".formatted(usage.replace("|", "\\|"), description.replace("|", "\\|"));
        }
    }

    @Test
    void thePageIsWhatTheCommandsDefine() throws IOException {
        Page page = Page.at("docs/reference/commands.md");
        String head = page.text().substring(0, page.text().indexOf(END_OF_HEAD) + END_OF_HEAD.length());
        Path fresh = Files.writeString(ROOT.resolve("system-tests/target/commands.md"), head + generated());

        assertThat(page.text())
                .as("To bring the page up to date, copy %s over it", fresh)
                .isEqualTo(Files.readString(fresh));
    }

    @Test
    void everyCommandThatTheManualShowsHasValidOptions() {
        List<String> shown = Page.manual().stream()
                .flatMap(page -> page.blocks("sh").stream())
                .map(block -> block.replace("\\\n", " "))
                .flatMap(block -> Page.groups("(?:\\.|bin)/courier-eta ([^#|>\n]+)", block).stream())
                .toList();

        assertThat(shown)
                .isNotEmpty()
                .allSatisfy(line -> assertThatCode(() ->
                                CourierEta.commandLine().parseArgs(line.strip().split(" +", -1)))
                        .doesNotThrowAnyException());
    }

    private static String generated() {
        Collection<CommandLine> commands =
                CourierEta.commandLine().getSubcommands().values();
        Map<Option, Long> uses = commands.stream()
                .flatMap(command -> optionsOf(command.getCommandSpec()))
                .collect(groupingBy(option -> option, LinkedHashMap::new, counting()));
        // Two descriptions of one name would be ambiguous in one table, so only the commonest is shared.
        Map<String, Option> byName = new LinkedHashMap<>();
        uses.forEach((option, count) -> {
            if (count >= SHARED_FROM) {
                byName.merge(
                        option.name(), option, (held, other) -> uses.getOrDefault(held, 0L) < count ? other : held);
            }
        });
        Collection<Option> shared = byName.values();
        return commands.stream()
                        .map(command -> section(command.getCommandSpec(), shared))
                        .collect(joining())
                + "\n## Shared options\n"
                + table(List.copyOf(shared));
    }

    private static String section(CommandSpec command, Collection<Option> shared) {
        String others = optionsOf(command)
                .filter(shared::contains)
                .map(option -> "`" + option.name() + "`")
                .collect(joining(", "));
        return "\n## %s\n\n%s\n"
                        .formatted(
                                command.name(),
                                String.join(" ", command.usageMessage().description()))
                + table(optionsOf(command)
                        .filter(option -> !shared.contains(option))
                        .toList())
                + (others.isEmpty() ? "" : "\n[Shared options](#shared-options): %s.\n".formatted(others));
    }

    private static String table(List<Option> options) {
        return options.isEmpty()
                ? ""
                : options.stream().map(Option::row).collect(joining("", "\n| Option | Meaning |\n|---|---|\n", ""));
    }

    private static Stream<Option> optionsOf(CommandSpec command) {
        return Stream.<ArgSpec>concat(
                        command.positionalParameters().stream(),
                        command.options().stream().filter(option -> !option.usageHelp() && !option.versionHelp()))
                .filter(arg -> !arg.hidden())
                .map(Option::of);
    }
}
