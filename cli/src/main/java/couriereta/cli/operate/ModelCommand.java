package couriereta.cli.operate;

import static java.util.Objects.requireNonNullElse;

import couriereta.archive.AwsOptions;
import couriereta.cli.live.LinkFolder;
import couriereta.lambda.ModelFile;
import couriereta.lambda.Platform;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.local.Endpoints;
import couriereta.local.ScratchFolder;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.training.publish.Publisher;
import couriereta.training.publish.StageModels;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code courier-eta model}. */
@Command(
        name = "model",
        description = "Show which model a stage or a running pilot uses, or go back to the one before.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  courier-eta model --stage prod",
            "  courier-eta model --stage prod --back",
            "  courier-eta model --from pilot --save calibration.json"
        })
public final class ModelCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Option(names = "--stage", paramLabel = "NAME", description = "A deployed stage.")
    private @Nullable String stage;

    @Option(names = "--from", paramLabel = "DIR", description = "The --data of a pilot that is running.")
    private @Nullable Path from;

    @Option(names = "--back", description = "Take back the newest published model.")
    private boolean back;

    @Option(names = "--reset", description = "Take back all of them, which leaves the calibration file, or no model.")
    private boolean reset;

    @Option(
            names = "--use",
            paramLabel = "FILE",
            description = "Publish this file from calibrate, without any comparison.")
    private @Nullable Path use;

    @Option(names = "--save", paramLabel = "FILE", description = "Copy the model in use to this new file.")
    private @Nullable Path save;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private AwsOptions aws = new AwsOptions();

    @Override
    public Integer call() throws IOException {
        if (Stream.of(back, reset, use != null, save != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new UsageException("give at most one of --back, --reset, --use and --save");
        }
        ModelFile given = use == null ? null : ModelFile.read(use);
        if (stage != null && from == null) {
            try (ScratchFolder scratch = new ScratchFolder();
                    StageModels models = StageModels.open(stage, aws.account(), scratch)) {
                return run(models.publisher(), given, "Stage " + stage);
            }
        }
        if (stage != null || from == null) {
            throw new UsageException("give either --stage or --from");
        }
        LinkFolder.Run run = LinkFolder.in(from).running();
        if (run == null) {
            throw new UsageException("nothing is running on " + from + "; start the pilot, and try again");
        }
        Settings settings =
                Settings.from(Map.of(Setting.MODELS_TABLE.variable(), requireNonNullElse(run.modelsTable(), "")));
        Path calibration = Path.of(requireNonNullElse(run.calibration(), ""));
        Platform platform = Endpoints.allAt(URI.create(run.tables())).platform(settings, Clock.systemUTC(), line -> {});
        try {
            ModelFile deployed = Files.isRegularFile(calibration) ? ModelFile.read(calibration) : null;
            return run(Publisher.read(platform, deployed), given, "The pilot");
        } finally {
            platform.clients().close();
        }
    }

    private int run(Publisher publisher, @Nullable ModelFile given, String who) {
        boolean changes = back || reset || given != null;
        Publisher.InUse inUse;
        if (changes) {
            inUse = given != null ? publisher.publish(given) : back ? publisher.back() : publisher.reset();
        } else {
            inUse = publisher.inUse();
        }
        if (save != null) {
            save(inUse.file(), save);
        }
        ModelHistory history = publisher.history();
        boolean pending = changes || !history.inEffectAt(Instant.now()).equals(history.models());
        List<ModelHistory.Entry> published =
                changes ? publisher.again().history().models() : history.models();
        ModelStatus status = new ModelStatus(inUse, pending, published, publisher.deployed());
        PrintWriter out = spec.commandLine().getOut();
        (json ? List.of(status.toJson()) : status.lines(who)).forEach(out::println);
        return changes || inUse.problems().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static void save(@Nullable ModelFile file, Path to) {
        if (file == null) {
            throw new UsageException("no model is in use, so there is none to save");
        }
        try {
            Files.write(to, file.bytes(), StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException taken) {
            throw new UsageException("--save " + to + " exists already; give a new name", taken);
        } catch (IOException e) {
            throw new UsageException("cannot write " + to + ": " + e, e);
        }
    }
}
