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
import couriereta.simulator.SimulateCommand;
import couriereta.terminal.Terminal;
import couriereta.training.CalibrateCommand;
import couriereta.training.EvaluateCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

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
    private CourierEta() {}

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(Terminal::noteStopping));
        int exitCode = commandLine().execute(args);
        // A print that fails throws nothing, and a report that was cut short would pass for a whole one.
        if (System.out.checkError()) {
            System.err.println(
                    "courier-eta: cannot write to standard output; its disk is full, or its reader has gone");
            exitCode = ExitCode.USAGE;
        }
        System.exit(exitCode);
    }

    public static CommandLine commandLine() {
        return Terminal.of(new CourierEta());
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = CourierEta.class.getPackage().getImplementationVersion();
            return new String[] {"courier-eta " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
