package couriereta.training;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.lambda.CalibrationFile;
import couriereta.local.ScratchFolder;
import couriereta.recording.ResultFile;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.training.boosting.Trainer;
import couriereta.training.publish.StageModels;
import couriereta.training.publish.StagePublication;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "calibrate",
        description = "Train a model of your fleet's times on its completed deliveries.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta simulate --fleet parcels --days 10 --out vans",
            "  courier-eta calibrate vans/events.jsonl --deliveries vans/deliveries.csv",
            "  courier-eta calibrate --stage prod --if-better --report model.html",
            "  courier-eta calibrate --stage prod --publish"
        })
public final class CalibrateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Mixin
    private RecordingOptions options = new RecordingOptions();

    @Option(names = "--out", paramLabel = "FILE", description = "The file to write (default: ${DEFAULT-VALUE}).")
    private Path file = Path.of("calibration.json");

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "The one in use, to compare with (default: ETA_CALIBRATION; else --out).")
    private @Nullable Path currentFile;

    @Option(
            names = "--if-better",
            description = "Write only a better model, even as a first file. --out may then be the one in use.")
    private boolean ifBetter;

    @Option(names = "--publish", description = "With --stage: put a better model into use there, and write no file.")
    private boolean publish;

    @Option(
            names = "--force",
            description = "Write or publish even if the new model is no better, or the data too thin.")
    private boolean force;

    @Option(
            names = "--holdout",
            paramLabel = "PERCENT",
            description =
                    "The latest whole days, on which the model is tried, as a share of the deliveries (default: ${DEFAULT-VALUE}).")
    private int holdoutPercent = 30;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write the trial as an HTML page with plots.")
    private @Nullable Path report;

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    /** A trial beside the calibration in the file {@code rival}, if there is one. */
    private record Contest(@Nullable Path rival, Trainer trainer, Trial trial, Judgement verdict) {}

    private final Map<String, String> variables;
    private @Nullable StagePublication publication;

    public CalibrateCommand() {
        this(System.getenv());
    }

    CalibrateCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException {
        if (ifBetter && force) {
            throw new UsageException("give --if-better or --force, not both");
        }
        return publish ? calibrateForStage() : calibrate(options.settings(variables));
    }

    private int calibrateForStage() throws IOException {
        String stage = options.archive().stage();
        if (stage == null) {
            throw new UsageException("--publish goes with --stage. To publish a file, see `courier-eta model --help`");
        }
        if (currentFile != null || spec.commandLine().getParseResult().hasMatchedOption("--out")) {
            throw new UsageException(
                    "--publish compares with the stage's model and writes no file, so it takes neither --out nor --calibration");
        }
        try (ScratchFolder scratch = new ScratchFolder();
                StageModels models = StageModels.open(stage, options.archive().account(), scratch)) {
            publication = new StagePublication(models, scratch);
            file = publication.candidate();
            ifBetter = !force;
            return calibrate(options.settings(publication.variables()));
        }
    }

    private int calibrate(Settings settings) throws IOException {
        Holdout holdout = new Holdout(holdoutPercent);
        Path inUse = fileInUse(settings);
        List<Path> inputs = new ArrayList<>(options.inputs(settings));
        Optional.ofNullable(inUse).ifPresent(inputs::add);
        // The one in use is replaced only if the user says when.
        ResultFile result = new ResultFile(
                file,
                inputs.stream()
                        .filter(input -> !(ifBetter || force) || !input.equals(inUse))
                        .toList(),
                "--out");
        ResultFile page = report == null ? null : page(report, inputs);
        // What is there to be lost. An empty file is what mktemp leaves.
        boolean guarded = !force && Files.isRegularFile(file) && Files.size(file) > 0;
        Calibration current = inUse == null ? Calibration.NONE : CalibrationFile.read(inUse);
        Calibration replaced = guarded ? readReplaced() : Calibration.NONE;
        Trainer.requireNativeLibrary();

        try (ScratchFolder scratch = new ScratchFolder()) {
            TrainingData trainingData =
                    TrainingData.of(options.open(settings, spec.commandLine().getErr(), scratch));
            Contest contest = guarded && inUse == null
                    ? compete(trainingData, holdout, file, replaced)
                    : compete(trainingData, holdout, inUse, current);
            if (guarded && inUse != null && contest.verdict().isBetter() && !Files.isSameFile(file, inUse)) {
                contest = compete(trainingData, holdout, file, replaced);
            }
            Judgement verdict = contest.verdict();
            Conclusion conclusion = verdict.toConclusion();
            boolean writes = force || verdict.isBetter() || !(guarded || ifBetter || verdict.refused());
            if (writes) {
                Calibration learned = trainingData.learn(
                        contest.trainer(), trainingData.deliveries().size(), "Training on all (5 of 5)");
                result.write(CalibrationFile.toJson(learned, trainingData.origin() + " " + conclusion.toParagraph()));
                Optional.ofNullable(publication).ifPresent(StagePublication::publishCandidate);
            }
            Trial trial = contest.trial();
            Findings findings = new Findings(
                    conclusion.and(
                            trial.describe(),
                            publication == null ? describeFile(contest, writes) : publication.describe()),
                    trainingData.summary() + " On the held-out ones:",
                    trial.comparison(),
                    trial.shiftComparison());
            if (page != null) {
                page.write(HtmlReport.of(findings));
            }
            print(findings, contest, writes);
        }
        return ExitCode.OK;
    }

    private static Contest compete(
            TrainingData trainingData, Holdout holdout, @Nullable Path rival, Calibration calibration) {
        Holdout.Split split = holdout.of(trainingData, calibration);
        Trainer trainer = trainingData.trainerFor(split.learnedFrom(), "Sizing (2 of 5)");
        Trial trial = Trial.of(
                trainingData,
                split,
                calibration,
                trainingData.learn(trainer, split.learnedFrom(), "Training (3 of 5)"));
        return new Contest(rival, trainer, trial, Judgement.of(trial));
    }

    private Calibration readReplaced() {
        try {
            return CalibrationFile.read(file);
        } catch (InvalidSettingException unusable) {
            throw new UsageException(
                    unusable.getMessage() + ". Choose another --out, or give --force to replace that file.", unusable);
        }
    }

    private @Nullable Path fileInUse(Settings settings) {
        if (currentFile != null) {
            return currentFile;
        }
        return settings.calibration().isEmpty() ? null : Path.of(settings.calibration());
    }

    private ResultFile page(Path name, List<Path> inputs) {
        if (name.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
            throw new UsageException("--report and --out both name " + name);
        }
        return new ResultFile(
                name, Stream.concat(inputs.stream(), Stream.of(file)).toList(), "--report");
    }

    private String describeFile(Contest contest, boolean written) {
        String rival = contest.rival() == null ? "" : " It was compared with " + contest.rival() + ".";
        return (written
                        ? "Wrote " + file + ", with a model of all the days."
                        : "No file was written. --force would write " + file + ".")
                + rival;
    }

    private void print(Findings findings, Contest contest, boolean written) {
        Judgement verdict = contest.verdict();
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(contest.trial().data().summary());
            ObjectNode figures = contest.trial()
                    .toJson()
                    .put("helps", verdict.helps())
                    .put("better", verdict.isBetter())
                    .put("refused", verdict.refused())
                    .put("verdict", verdict.toConclusion().toParagraph())
                    .put("compared_with", Objects.toString(contest.rival(), null))
                    .put("written", written)
                    .put("file", file.toString());
            Optional.ofNullable(publication).ifPresent(stage -> stage.amend(figures));
            out.println(figures.toPrettyString());
        } else {
            out.println(findings.toText());
        }
    }
}
