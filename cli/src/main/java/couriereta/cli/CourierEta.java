package couriereta.cli;

import couriereta.board.BoardCommand;
import couriereta.cli.demo.DemoCommand;
import couriereta.cli.invoke.InvokeCommand;
import couriereta.cli.invoke.ServicesCommand;
import couriereta.cli.operate.DoctorCommand;
import couriereta.cli.operate.EraseCommand;
import couriereta.cli.operate.RedriveCommand;
import couriereta.replay.ReplayCommand;
import couriereta.replay.accuracy.CalibrateCommand;
import couriereta.replay.accuracy.EvaluateCommand;
import couriereta.replay.check.CheckCommand;
import couriereta.replay.timeline.ExplainCommand;
import couriereta.replay.timeline.ReportCommand;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.UsageException;
import couriereta.simulator.SimulateCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code courier-eta} command. */
@Command(
        name = "courier-eta",
        description = "Runs the delivery ETA pipeline on this machine, with no AWS account and no Docker.",
        footer = {
            "%nExample:",
            "  courier-eta replay samples/events.jsonl --deliveries samples/deliveries.csv --out out",
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = CourierEta.Version.class,
        usageHelpWidth = 100,
        subcommands = {
            DemoCommand.class,
            CheckCommand.class,
            ReplayCommand.class,
            SimulateCommand.class,
            BoardCommand.class,
            ExplainCommand.class,
            ReportCommand.class,
            EvaluateCommand.class,
            CalibrateCommand.class,
            DoctorCommand.class,
            RedriveCommand.class,
            EraseCommand.class,
            ServicesCommand.class,
            InvokeCommand.class
        })
public final class CourierEta {
    private static volatile boolean stopping;

    private CourierEta() {}

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopping = true));
        System.exit(commandLine().execute(args));
    }

    /** Exits 2 for what the user can mend, and 1 for any other failure. */
    public static CommandLine commandLine() {
        return new CommandLine(new CourierEta())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(CourierEta::explainArguments)
                .setExecutionExceptionHandler(CourierEta::explainFailure);
    }

    private static int explainArguments(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        command.getErr().println("courier-eta: " + problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, command.getErr());
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return ExitCode.USAGE;
    }

    private static int explainFailure(Exception failure, CommandLine command, ParseResult arguments) {
        if (failure instanceof UsageException || failure instanceof InvalidSettingException) {
            command.getErr().println("courier-eta: " + failure.getMessage());
            return ExitCode.USAGE;
        }
        if (!stopping) { // Ctrl-C takes the services away under whatever is running.
            failure.printStackTrace(command.getErr());
        }
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = CourierEta.class.getPackage().getImplementationVersion();
            return new String[] {"courier-eta " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
