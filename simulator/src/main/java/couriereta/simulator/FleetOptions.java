package couriereta.simulator;

import picocli.CommandLine.Option;

/** The options that {@code simulate} and {@code demo} share. */
public final class FleetOptions {
    @Option(names = "--couriers", paramLabel = "N", description = "Simulated couriers (default: ${DEFAULT-VALUE}).")
    private int couriers = 60;

    @Option(
            names = "--stops",
            paramLabel = "N",
            description = "Open stops per courier, on average (default: ${DEFAULT-VALUE}).")
    private double stops = 4;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "Time between a courier's fixes (default: ${DEFAULT-VALUE}).")
    private double intervalSeconds = 5;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same fleet (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    public FleetShape shape() {
        return new FleetShape(couriers, stops, intervalSeconds, seed);
    }
}
