package couriereta.check;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.lambda.decode.FixDecoder;
import couriereta.recording.EventsFile;
import couriereta.recording.MappingOption;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code courier-eta check}. */
@Command(
        name = "check",
        description = {
            "Say from a sample of your own events whether this fleet would work, and what to change if not.",
            "Exits 0 if it would, 1 if not, and 2 for an unusable file."
        },
        sortOptions = false,
        footer = {
            "%nExample:",
            "  courier-eta check samples/events.jsonl --deliveries samples/deliveries.csv",
        })
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
public final class CheckCommand implements Callable<Integer> {
    private static final int MOST_FIXES = 1_000_000;

    @Parameters(
            paramLabel = "EVENTS",
            description = "A dump of your topic, or fixes in any other form that replay reads.")
    private Path eventsPath;

    @Option(
            names = "--deliveries",
            paramLabel = "FILE",
            required = true,
            description = "CSV of deliveries from the same hours, as for replay.")
    private Path deliveriesPath;

    @Mixin
    private MappingOption mapping = new MappingOption();

    @Option(
            names = "--draft",
            paramLabel = "FILE",
            description = "If the payloads or the deliveries need a mapping, save its draft in this new file.")
    private @Nullable Path draftPath;

    @Option(
            names = "--records",
            paramLabel = "N",
            description = "Read no more records, or fixes, than this (default: ${DEFAULT-VALUE}).")
    private int most = 100_000;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Spec
    private CommandSpec spec;

    private final Map<String, String> variables;

    public CheckCommand() {
        this(System.getenv());
    }

    CheckCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException {
        if (most < 1 || most > MOST_FIXES) {
            throw new UsageException("--records must be from 1 to " + MOST_FIXES);
        }
        Settings settings = Settings.from(mapping.applyTo(variables));
        Assessment assessment;
        try (EventsFile events = EventsFile.sample(eventsPath, FixDecoder.of(settings), most)) {
            events.warn(spec.commandLine().getErr());
            if (events.isAllWithheld()) {
                spec.commandLine()
                        .getOut()
                        .printf(json ? "{\"records\": 0}%n" : "There is nothing to check.%n")
                        .flush();
                return 0;
            }
            if (events.size() == 0) {
                throw new UsageException(eventsPath + ": it holds no records");
            }
            assessment = Check.run(
                    events, deliveriesPath, settings, most, spec.commandLine().getErr());
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(JsonMapper.builder()
                    .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .build()
                    .writerWithDefaultPrettyPrinter()
                    .writeValueAsString(assessment));
        } else {
            new AssessmentText(assessment, out).print();
        }
        out.flush();
        if (draftPath != null && assessment.draftMapping() != null) {
            save(assessment.draftMapping(), draftPath);
        }
        return assessment.wouldWork() ? 0 : 1;
    }

    /** Never over an earlier draft, which the user may have corrected. */
    private void save(String draft, Path file) {
        try {
            Files.writeString(file, draft, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new UsageException("--draft " + file + " exists already; choose a new file", e);
        } catch (IOException e) {
            throw new UsageException("--draft " + file + " cannot be written: " + e, e);
        }
        spec.commandLine().getErr().println("courier-eta: saved the draft; check again with --mapping " + file);
    }
}
