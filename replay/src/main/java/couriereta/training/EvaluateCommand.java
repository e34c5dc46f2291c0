package couriereta.training;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator.Kind;
import couriereta.estimate.EtaRules;
import couriereta.estimate.Scorer;
import couriereta.ingest.IngestReport;
import couriereta.lambda.CalibrationFile;
import couriereta.local.ScratchFolder;
import couriereta.recording.ResultFile;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.warnings.ShiftFigures;
import couriereta.warnings.ShiftScorer;
import couriereta.warnings.WarningLog;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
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
    /** Each has a pipeline in the heap. */
    private static final int MOST_PERCENTS = 9;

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

    @Option(
            names = "--at-risk",
            paramLabel = "PERCENT",
            split = ",",
            defaultValue = "30,50,70",
            description =
                    "Values of ETA_AT_RISK_PERCENT to try beside the one in use (default: ${DEFAULT-VALUE}). Each costs one more replay.")
    private List<Integer> percents = new ArrayList<>();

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
        if (percents.size() > MOST_PERCENTS || percents.stream().anyMatch(percent -> percent < 1 || percent > 99)) {
            throw new UsageException(
                    "--at-risk takes up to " + MOST_PERCENTS + " values from 1 to 99, such as 30,50,70");
        }
        Settings settings = options.settings(variables);
        List<Path> inputs = new ArrayList<>(options.inputs(settings));
        if (calibrationFile != null) {
            inputs.add(calibrationFile);
        }
        ResultFile result = new ResultFile(report, inputs, "--report");
        Calibration calibration = calibrationFile == null
                ? CalibrationFile.load(settings.calibration())
                : CalibrationFile.read(calibrationFile);
        // A level depends on the one before it, at every batch, so another threshold needs a pipeline of its own.
        Map<Integer, Alternative> others = new TreeMap<>();
        percents.stream()
                .filter(percent -> percent != percentOf(settings.eta()))
                .forEach(percent ->
                        others.put(percent, new Alternative(new Scorer(Kind.ADAPTIVE, rulesAt(percent), calibration))));
        try (ScratchFolder scratch = new ScratchFolder()) {
            evaluate(
                    options.open(settings, spec.commandLine().getErr(), scratch, others.values()),
                    calibration,
                    others,
                    result);
        }
        return ExitCode.OK;
    }

    private void evaluate(
            Recording recording, Calibration calibration, Map<Integer, Alternative> others, ResultFile result) {
        Evaluation evaluation = Evaluation.of(recording.truth(), calibration.model());
        List<Scorecard> columns = new ArrayList<>();
        List<Dispatcher> dispatchers = new ArrayList<>();
        Map<String, WarningLog> byEstimator = new LinkedHashMap<>();
        BiConsumer<String, Scorer> enter = (name, scorer) -> {
            Scorecard column = new Scorecard(name);
            Dispatcher dispatcher = recording.dispatcher(
                    scorer, look -> evaluation.toScore(look).ifPresent(column::add));
            columns.add(column);
            dispatchers.add(dispatcher);
            byEstimator.put(name, dispatcher.listen());
        };
        EtaRules rules = recording.settings().eta();
        for (Kind kind : List.of(Kind.CLASSIC, Kind.ADAPTIVE)) {
            enter.accept(kind.label(), new Scorer(kind, rules, Calibration.NONE));
        }
        if (!calibration.equals(Calibration.NONE)) {
            enter.accept("calibrated", new Scorer(Kind.ADAPTIVE, rules, calibration));
        }

        String tried = columns.get(columns.size() - 1).name();
        int inUse = percentOf(rules);
        Map<Integer, WarningLog> byPercent = new HashMap<>(Map.of(inUse, requireNonNull(byEstimator.get(tried))));
        others.forEach((percent, other) -> byPercent.put(percent, other.log()));
        IngestReport fixes = recording.play("Evaluating", dispatchers);
        Comparison comparison = new Comparison(columns, calibration.model());
        String summary = recording.summarize(fixes, comparison.any(), evaluation.completed());
        ShiftScorer scorer = recording.truth().scorerAfter(evaluation.after());
        Map<String, ShiftFigures> shifts = scored(byEstimator, scorer);
        BiFunction<Scorecard, String, Contender> contender =
                (column, phrase) -> new Contender(phrase, column, requireNonNull(shifts.get(column.name())));
        Conclusion conclusion = evaluation.conclude(
                contender.apply(columns.get(1), "no model"),
                columns.size() > 2 ? contender.apply(columns.get(2), "the calibration") : null,
                recording.daysOf(comparison.any()));
        Findings findings = new Findings(
                conclusion,
                summary,
                comparison,
                new ShiftComparison(shifts, tried, new TreeMap<>(scored(byPercent, scorer)), inUse));
        result.write(HtmlReport.of(findings));
        print(findings, evaluation);
    }

    private static int percentOf(EtaRules rules) {
        return (int) Math.round(rules.atRiskFrom() * 100);
    }

    private EtaRules rulesAt(int percent) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(Setting.AT_RISK_PERCENT.variable(), Integer.toString(percent));
        return options.settings(changed).eta();
    }

    private static <K> Map<K, ShiftFigures> scored(Map<K, WarningLog> logs, ShiftScorer scorer) {
        Map<K, ShiftFigures> figures = new LinkedHashMap<>();
        logs.forEach((key, log) -> figures.put(key, scorer.score(log)));
        return figures;
    }

    private void print(Findings findings, Evaluation evaluation) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            ObjectNode figures = findings.comparison().toJson();
            findings.shifts().addTo(figures);
            spec.commandLine().getErr().println(findings.conclusion().headline() + " " + findings.summary());
            out.println(figures.put("verdict", findings.conclusion().toParagraph())
                    .put("measured_against", evaluation.target().label())
                    .put("left_out_as_learned", evaluation.leftOut())
                    .put("on_training_data", evaluation.isOnTrainingData())
                    .put("report", report.toString())
                    .toPrettyString());
        } else {
            out.printf("%s%nPlots: %s%n", findings.toText(), report);
        }
    }
}
