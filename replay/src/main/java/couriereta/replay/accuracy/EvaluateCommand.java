package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator.Kind;
import couriereta.ingest.IngestReport;
import couriereta.lambda.CalibrationFile;
import couriereta.local.ScratchFolder;
import couriereta.replay.files.ResultFile;
import couriereta.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "evaluate",
        description = "Score the estimators on your own completed deliveries, and write a report with plots.",
        sortOptions = false,
        footer = {"%nExample:", "  courier-eta evaluate samples/events.jsonl --deliveries samples/deliveries.csv"})
public final class EvaluateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Mixin
    private RecordingOptions options = new RecordingOptions();

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "Also score adaptive with this file from calibrate (default: ETA_CALIBRATION).")
    private @Nullable Path calibrationFile;

    @Option(names = "--report", paramLabel = "FILE", description = "The HTML report (default: ${DEFAULT-VALUE}).")
    private Path report = Path.of("evaluation.html");

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    private final Map<String, String> variables;

    public EvaluateCommand() {
        this(System.getenv());
    }

    EvaluateCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = options.settings(variables);
        List<Path> inputs = new ArrayList<>(options.inputs(settings));
        if (calibrationFile != null) {
            inputs.add(calibrationFile);
        }
        ResultFile result = new ResultFile(report, inputs, "--report");
        Calibration calibration = calibrationFile == null
                ? CalibrationFile.load(settings.calibration())
                : CalibrationFile.read(calibrationFile);
        try (ScratchFolder scratch = new ScratchFolder()) {
            evaluate(options.open(settings, spec.commandLine().getErr(), scratch), calibration, result);
        }
        return ExitCode.OK;
    }

    private void evaluate(Recording recording, Calibration calibration, ResultFile result) {

        List<Scorecard> columns = new ArrayList<>();
        List<Dispatcher> dispatchers = new ArrayList<>();
        for (Kind kind : List.of(Kind.CLASSIC, Kind.ADAPTIVE)) {
            Scorecard column = new Scorecard(kind.label());
            columns.add(column);
            dispatchers.add(recording.dispatcher(kind, Calibration.NONE, column::add));
        }
        if (!calibration.equals(Calibration.NONE)) {
            Scorecard column = new Scorecard("calibrated");
            columns.add(column);
            dispatchers.add(recording.dispatcher(Kind.ADAPTIVE, calibration, column::add));
        }
        IngestReport fixes = recording.play("Evaluating", dispatchers);
        Comparison comparison = new Comparison(columns, calibration.model());
        String summary = recording.summarize(fixes, comparison.any());
        result.write(HtmlReport.of(comparison, summary));

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(summary);
            out.println(comparison.toJson().put("report", report.toString()).toPrettyString());
        } else {
            out.printf("%s%n%s%n%n%s%nPlots: %s%n", summary, comparison.describe(), comparison.toText(), report);
        }
    }
}
