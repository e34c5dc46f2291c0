package couriereta.cli;

import couriereta.board.BoardCommand;
import couriereta.check.CheckCommand;
import couriereta.cli.demo.DemoCommand;
import couriereta.cli.invoke.InvokeCommand;
import couriereta.cli.invoke.ServicesCommand;
import couriereta.cli.operate.DoctorCommand;
import couriereta.cli.operate.EraseCommand;
import couriereta.cli.operate.LinkCommand;
import couriereta.cli.operate.ModelCommand;
import couriereta.cli.operate.RedriveCommand;
import couriereta.cli.pilot.PilotCommand;
import couriereta.replay.ReplayCommand;
import couriereta.reports.ExplainCommand;
import couriereta.reports.ReportCommand;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.UsageException;
import couriereta.simulator.SimulateCommand;
import couriereta.training.CalibrateCommand;
import couriereta.training.EvaluateCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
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
            PilotCommand.class,
            CheckCommand.class,
            ReplayCommand.class,
            SimulateCommand.class,
            BoardCommand.class,
            LinkCommand.class,
            ExplainCommand.class,
            ReportCommand.class,
            EvaluateCommand.class,
            CalibrateCommand.class,
            ModelCommand.class,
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
        int exitCode = commandLine().execute(args);
        // A print that fails throws nothing, and a report that was cut short would pass for a whole one.
        if (System.out.checkError()) {
            System.err.println(
                    "courier-eta: cannot write to standard output; its disk is full, or its reader has gone");
            exitCode = ExitCode.USAGE;
        }
        System.exit(exitCode);
    }

    /** Exits 2 for what the user can mend, and 1 for any other failure. */
    public static CommandLine commandLine() {
        return new CommandLine(new CourierEta())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(CourierEta::execute)
                .setParameterExceptionHandler(CourierEta::explainArguments)
                .setExecutionExceptionHandler(CourierEta::explainFailure);
    }

    /** Only the help, which has colours and none of the user's text, is printed as it is. */
    private static int execute(ParseResult arguments) {
        Integer helped = CommandLine.executeHelpRequest(arguments);
        if (helped != null) {
            return helped;
        }
        CommandLine command = escaping(arguments.commandSpec().commandLine());
        try {
            return new RunLast().execute(arguments);
        } finally {
            command.getOut().flush();
            command.getErr().flush();
        }
    }

    /** It holds for the subcommands too. */
    private static CommandLine escaping(CommandLine command) {
        return command.setOut(EscapingWriter.around(command.getOut())).setErr(EscapingWriter.around(command.getErr()));
    }

    private static int explainArguments(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        escaping(command).getErr().println("courier-eta: " + problem.getMessage());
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
