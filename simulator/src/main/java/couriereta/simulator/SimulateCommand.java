package couriereta.simulator;

import couriereta.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "simulate",
        description = "Write a simulated Madrid fleet's fixes and orders to files, with their true counts.",
        sortOptions = false,
        footer = {
            "%nExample:",
            "  courier-eta simulate --couriers 200 --minutes 30 --out shift",
            "  courier-eta replay shift/events.jsonl --deliveries shift/deliveries.csv --out result"
        })
public final class SimulateCommand implements Runnable {
    private static final int MOST_MINUTES = 7 * 24 * 60;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "Where events.jsonl, deliveries.csv and counts.json go.")
    private Path out = Path.of("");

    @Option(names = "--minutes", paramLabel = "N", description = "Length of the run (default: ${DEFAULT-VALUE}).")
    private int minutes = 10;

    @Option(names = "--start", paramLabel = "INSTANT", description = "When it begins (default: ${DEFAULT-VALUE}).")
    private Instant start = Instant.parse("2026-03-10T11:00:00Z");

    @Option(names = "--force", description = "Replace those files if DIR already has them.")
    private boolean force;

    @Mixin
    private FleetOptions fleet = new FleetOptions();

    @Override
    public void run() {
        FleetShape shape = fleet.shape();
        if (minutes < 1 || minutes > MOST_MINUTES) {
            throw new UsageException("--minutes must be from 1 to %d, not %d".formatted(MOST_MINUTES, minutes));
        }
        Simulation files = Simulation.in(out);
        // A user's own export is likely to have one of these names.
        Stream.of(files.events(), files.deliveries(), files.counts())
                .filter(file -> !force && Files.exists(file))
                .findFirst()
                .ifPresent(file -> {
                    throw new UsageException(file + " already exists; choose another --out, or add --force");
                });
        try {
            Files.createDirectories(out);
            TrueCounts truth = files.write(shape, start.truncatedTo(ChronoUnit.MILLIS), Duration.ofMinutes(minutes));
            spec.commandLine()
                    .getOut()
                    .printf(
                            "Wrote %d records to %s, the orders to %s and the true counts to %s:%n%s%n",
                            truth.records(), files.events(), files.deliveries(), files.counts(), truth.outcomes());
        } catch (IOException e) {
            throw new UsageException("cannot write to the folder %s: %s".formatted(out, e), e);
        }
    }
}
