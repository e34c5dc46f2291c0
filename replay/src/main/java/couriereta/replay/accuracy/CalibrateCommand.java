package couriereta.replay.accuracy;

import com.fasterxml.jackson.core.JsonProcessingException;
import couriereta.estimate.Calibration;
import couriereta.lambda.CalibrationFile;
import couriereta.settings.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "calibrate",
        description = "Learn your fleet's urban factors and travel times from its completed deliveries.",
        sortOptions = false,
        footer = {
            "%nExample:",
            "  courier-eta simulate --couriers 100 --minutes 120 --out shift",
            "  courier-eta calibrate shift/events.jsonl --deliveries shift/deliveries.csv"
        })
public final class CalibrateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Mixin
    private TripFiles files = new TripFiles();

    @Option(names = "--out", paramLabel = "FILE", description = "The file to write (default: ${DEFAULT-VALUE}).")
    private Path file = Path.of("calibration.json");

    @Option(
            names = "--holdout",
            paramLabel = "PERCENT",
            description = "The latest deliveries, on which the calibration is tried (default: ${DEFAULT-VALUE}).")
    private int holdoutPercent = 30;

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    @Override
    public Integer call() throws JsonProcessingException {
        Settings settings = Settings.from(System.getenv());
        Trial.Holdout holdout = new Trial.Holdout(holdoutPercent);
        TripFiles.Loaded loaded = files.load(settings);
        List<Trip> trips = loaded.trips();
        Calibrator calibrator = new Calibrator(settings.eta(), settings.timeZone());
        Trial trial = Trial.of(trips, holdout, calibrator);

        Calibration calibration = calibrator.learn(trips);
        String origin = "Learned from all %d deliveries, %s to %s."
                .formatted(
                        trips.size(),
                        trips.get(0).deliveredAt(),
                        trips.get(trips.size() - 1).deliveredAt());
        files.writeResult(file, CalibrationFile.toJson(calibration, origin + " " + trial.verdict()));

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(loaded.summary());
            out.println(trial.toJson().put("file", file.toString()).toPrettyString());
        } else {
            out.printf("%s%n%s%nWrote %s. %s%n", loaded.summary(), trial.toText(), file, origin);
        }
        return ExitCode.OK;
    }
}
