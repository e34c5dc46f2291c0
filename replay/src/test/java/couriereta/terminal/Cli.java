package couriereta.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.check.CheckCommand;
import couriereta.replay.ReplayCommand;
import couriereta.reports.ExplainCommand;
import couriereta.reports.ReportCommand;
import couriereta.testing.Project;
import couriereta.training.CalibrateCommand;
import couriereta.training.EvaluateCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** A finished run of a command in this JVM. */
public record Cli(int exitCode, String out, String err) {
    public static final Path PROJECT = Project.ROOT;

    @Command(
            name = "courier-eta",
            subcommands = {
                CheckCommand.class,
                ReplayCommand.class,
                ExplainCommand.class,
                ReportCommand.class,
                EvaluateCommand.class,
                CalibrateCommand.class
            })
    private static final class OfThisModule {}

    public static CommandLine commandLine() {
        return Terminal.of(new OfThisModule());
    }

    public static Cli run(Object... arguments) {
        return of(commandLine(), arguments);
    }

    public static Cli of(CommandLine commands, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = commands.setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Cli(exitCode, out.toString(), err.toString());
    }

    public JsonNode json() throws IOException {
        return new JsonMapper().readTree(out);
    }
}
