package couriereta.terminal;

import couriereta.settings.InvalidSettingException;
import couriereta.settings.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** How every command meets its user: its exit codes, its error messages, and text that stays text. */
public final class Terminal {
    private static volatile boolean stopping;

    private Terminal() {}

    /** From now on a failure is not printed. */
    public static void noteStopping() {
        stopping = true;
    }

    /** Exits 2 for what the user can mend, and 1 for any other failure. */
    public static CommandLine of(Object command) {
        return new CommandLine(command)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Terminal::execute)
                .setParameterExceptionHandler(Terminal::explainArguments)
                .setExecutionExceptionHandler(Terminal::explainFailure);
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
}
