package couriereta.replay.accuracy;

import com.fasterxml.jackson.core.JsonProcessingException;
import couriereta.lambda.CalibrationFile;
import couriereta.local.ScratchFolder;
import couriereta.replay.files.FullDisk;
import couriereta.replay.files.ResultFile;
import couriereta.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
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
    private RecordingOptions options = new RecordingOptions();

    @Option(names = "--out", paramLabel = "FILE", description = "The file to write (default: ${DEFAULT-VALUE}).")
    private Path file = Path.of("calibration.json");

    @Option(
            names = "--holdout",
            paramLabel = "PERCENT",
            description = "The latest deliveries, on which the calibration is tried (default: ${DEFAULT-VALUE}).")
    private int holdoutPercent = 30;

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
    public Integer call() throws JsonProcessingException {
        Settings settings = options.settings(variables);
        Trial.Holdout holdout = new Trial.Holdout(holdoutPercent);
        ResultFile result = new ResultFile(file, options.inputs(settings), "--out");
        Lesson lesson = learn(options.open(settings, spec.commandLine().getErr()), holdout);
        Trial trial = lesson.trial();
        result.write(CalibrationFile.toJson(lesson.calibration(), lesson.origin() + " " + trial.verdict()));

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            spec.commandLine().getErr().println(lesson.summary());
            out.println(trial.toJson().put("file", file.toString()).toPrettyString());
        } else {
            out.printf("%s%n%s%nWrote %s. %s%n", lesson.summary(), trial.toText(), file, lesson.origin());
        }
        return ExitCode.OK;
    }

    private Lesson learn(Recording recording, Trial.Holdout holdout) {
        if (!recording.isFleeting()) {
            return Lesson.of(options, recording, holdout);
        }
        try (ScratchFolder scratch = new ScratchFolder()) {
            return Lesson.of(options, recording.copiedTo(scratch.resolve("events")), holdout);
        } catch (IOException e) {
            throw FullDisk.explain(new UncheckedIOException(e), ScratchFolder.PARENT);
        }
    }
}
