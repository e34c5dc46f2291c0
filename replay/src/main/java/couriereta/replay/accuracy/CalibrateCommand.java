package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.lambda.CalibrationFile;
import couriereta.local.ScratchFolder;
import couriereta.replay.files.ResultFile;
import couriereta.replay.learn.Trainer;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
            "  courier-eta simulate --couriers 100 --minutes 120 --out shift",
            "  courier-eta calibrate shift/events.jsonl --deliveries shift/deliveries.csv",
            "  courier-eta calibrate --stage prod --if-better --report model.html"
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
            description = "The one in use, to compare with (default: ETA_CALIBRATION; else, with --if-better, --out).")
    private @Nullable Path currentFile;

    @Option(names = "--if-better", description = "Leave --out alone unless the new model is better.")
    private boolean ifBetter;

    @Option(
            names = "--holdout",
            paramLabel = "PERCENT",
            description = "The latest deliveries, on which the model is tried (default: ${DEFAULT-VALUE}).")
    private int holdoutPercent = 30;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write the trial as an HTML page with plots.")
    private @Nullable Path report;

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    private final Map<String, String> variables;

    public CalibrateCommand() {
        this(System.getenv());
    }

    CalibrateCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException {
        Settings settings = options.settings(variables);
        Holdout holdout = new Holdout(holdoutPercent);
        Path inUse = fileInUse(settings);
        List<Path> inputs = new ArrayList<>(options.inputs(settings));
        Optional.ofNullable(inUse).ifPresent(inputs::add);
        // To replace the one in use is what --if-better is for.
        ResultFile result = new ResultFile(
                file,
                inputs.stream()
                        .filter(input -> !ifBetter || !input.equals(inUse))
                        .toList(),
                "--out");
        ResultFile page = report == null ? null : page(report, inputs);
        Calibration current = inUse == null ? Calibration.NONE : CalibrationFile.read(inUse);
        Trainer.requireNativeLibrary();

        try (ScratchFolder scratch = new ScratchFolder()) {
            Lesson lesson = Lesson.of(
                    options.open(settings, spec.commandLine().getErr(), scratch).repeatable(scratch));
            Holdout.Split split = holdout.of(lesson, current);
            Trainer trainer = Trainer.sizedOn(lesson.examplesOf(split.learnedFrom()), "Sizing (2 of 5)");
            Trial trial =
                    Trial.of(lesson, split, current, lesson.learn(trainer, split.learnedFrom(), "Training (3 of 5)"));
            Judgement verdict = Judgement.of(trial);
            boolean writes = verdict.isBetter() || !ifBetter;
            if (writes) {
                Calibration learned = lesson.learn(trainer, lesson.deliveries().size(), "Training on all (5 of 5)");
                result.write(CalibrationFile.toJson(learned, lesson.origin() + " " + verdict.toText()));
            }
            if (page != null) {
                page.write(HtmlReport.of(
                        trial.comparison(), verdict.toText() + " " + lesson.summary() + " Of the held-out ones,"));
            }
            print(lesson, trial, verdict, writes);
        }
        return ExitCode.OK;
    }

    private @Nullable Path fileInUse(Settings settings) {
        if (currentFile != null) {
            return currentFile;
        }
        if (!settings.calibration().isEmpty()) {
            return Path.of(settings.calibration());
        }
        return ifBetter && Files.isRegularFile(file) ? file : null;
    }

    private ResultFile page(Path name, List<Path> inputs) {
        if (name.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
            throw new UsageException("--report and --out both name " + name);
        }
        return new ResultFile(
                name, Stream.concat(inputs.stream(), Stream.of(file)).toList(), "--report");
    }

    private void print(Lesson lesson, Trial trial, Judgement verdict, boolean written) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(lesson.summary());
            out.println(trial.toJson()
                    .put("helps", verdict.helps())
                    .put("better", verdict.isBetter())
                    .put("verdict", verdict.toText())
                    .put("written", written)
                    .put("file", file.toString())
                    .toPrettyString());
        } else {
            out.printf(
                    "%s%n%s%n%s%n%s%n",
                    lesson.summary(),
                    trial.toText(),
                    verdict.toText(),
                    written ? "Wrote " + file + ". " + lesson.origin() : "Left " + file + " as it was.");
        }
    }
}
