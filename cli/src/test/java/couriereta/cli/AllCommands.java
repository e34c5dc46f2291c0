package couriereta.cli;

import couriereta.terminal.Cli;

/** Runs the whole {@code courier-eta} in this JVM, of which {@link Cli#run} knows a part. */
public final class AllCommands {
    private AllCommands() {}

    public static Cli run(Object... arguments) {
        return Cli.of(CourierEta.commandLine(), arguments);
    }
}
