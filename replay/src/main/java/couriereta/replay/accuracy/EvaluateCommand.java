package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator.Kind;
import couriereta.estimate.Scorer;
import couriereta.lambda.CalibrationFile;
import couriereta.replay.accuracy.Comparison.Column;
import couriereta.settings.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "evaluate",
        description = "Score the estimators on your own completed deliveries, and write a report with plots.",
        sortOptions = false,
        footer = {"%nExample:", "  courier-eta evaluate samples/events.jsonl --deliveries samples/deliveries.csv"})
public final class EvaluateCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Mixin
    private TripFiles files = new TripFiles();

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "Also score adaptive with this file from calibrate (default: ETA_CALIBRATION).")
    private @Nullable Path calibrationFile;

    @Option(names = "--report", paramLabel = "FILE", description = "The HTML report (default: ${DEFAULT-VALUE}).")
    private Path report = Path.of("evaluation.html");

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    @Override
    public void run() {
        Settings settings = Settings.from(System.getenv());
        Calibration calibration = calibrationFile == null
                ? CalibrationFile.load(settings.calibration())
                : CalibrationFile.read(calibrationFile);
        TripFiles.Loaded loaded = files.load(settings);
        List<Trip> trips = loaded.trips();

        List<Column> columns = new ArrayList<>();
        for (Kind kind : List.of(Kind.CLASSIC, Kind.ADAPTIVE)) {
            columns.add(Column.of(kind.label(), new Scorer(kind, settings.eta(), Calibration.NONE), trips));
        }
        if (!calibration.equals(Calibration.NONE)) {
            columns.add(Column.of("calibrated", new Scorer(Kind.ADAPTIVE, settings.eta(), calibration), trips));
        }
        Comparison comparison = new Comparison(trips, columns);
        files.writeResult(report, HtmlReport.of(comparison, loaded.summary()));

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(loaded.summary());
            out.println(comparison.toJson().put("report", report.toString()).toPrettyString());
        } else {
            out.printf(
                    "%s%n%s%n%n%s%nPlots: %s%n", loaded.summary(), comparison.describe(), comparison.toTable(), report);
        }
    }
}
