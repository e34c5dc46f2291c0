package couriereta.training.publish;

import couriereta.lambda.ModelFile;
import couriereta.lambda.Platform;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.lambda.dynamo.ModelTable;
import couriereta.settings.Resources;
import couriereta.settings.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * The published models of a stage or a pilot as they were at one moment, and one change to them. The change is refused if another has
 * come between, since whatever was decided was decided against the model of that moment. Failures are a {@link UsageException}.
 */
public final class Publisher {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /**
     * The model that the functions use, or are about to.
     *
     * @param file null for none
     * @param publishedAt null for the deployed file
     * @param problems why a newer one is not in use
     */
    public record InUse(@Nullable ModelFile file, @Nullable Instant publishedAt, List<String> problems) {
        /** To be put into a sentence. */
        public String name() {
            if (file == null) {
                return "no model";
            }
            return "model " + file.id()
                    + (publishedAt == null
                            ? " (the calibration file)"
                            : " (published " + publishedAt.truncatedTo(ChronoUnit.SECONDS) + ")");
        }
    }

    private final Platform platform;
    private final @Nullable ModelFile deployed;
    private final ModelTable.Stored stored;

    private Publisher(Platform platform, @Nullable ModelFile deployed) {
        this.platform = platform;
        this.deployed = deployed;
        stored = call(ModelTable::read);
    }

    /** {@code deployed} is what the functions use while nothing is published. */
    public static Publisher read(Platform platform, @Nullable ModelFile deployed) {
        return new Publisher(platform, deployed);
    }

    /** As they are now. */
    public Publisher again() {
        return read(platform, deployed);
    }

    public ModelHistory history() {
        return stored.history();
    }

    public @Nullable ModelFile deployed() {
        return deployed;
    }

    /** It chooses as the functions do. */
    public InUse inUse() {
        List<String> problems = new ArrayList<>();
        Optional.ofNullable(stored.damage()).ifPresent(problems::add);
        return firstUsable(history().models(), problems);
    }

    private InUse firstUsable(List<ModelHistory.Entry> models, List<String> problems) {
        for (ModelHistory.Entry entry : models) {
            try {
                return new InUse(call(table -> ModelFile.published(table, entry)), entry.publishedAt(), problems);
            } catch (IllegalArgumentException broken) {
                problems.add("model " + entry.id() + ": " + broken.getMessage());
            }
        }
        return new InUse(deployed, null, problems);
    }

    public InUse publish(ModelFile file) {
        ModelHistory.Entry entry = call(
                table -> table.putFile(file.id(), file.bytes(), platform.clock().instant()));
        // Over itself it takes its own place, which mends a damaged copy, and one step back still leads to another.
        List<ModelHistory.Entry> models = Stream.concat(
                        Stream.of(entry),
                        history().models().stream().dropWhile(old -> old.id().equals(file.id())))
                .toList();
        if (!replace(models)) {
            call(table -> {
                table.deleteFile(entry);
                return entry;
            });
            throw overtaken();
        }
        return new InUse(file, entry.publishedAt(), List.of());
    }

    /** Takes back the newest. */
    public InUse back() {
        if (history().models().isEmpty()) {
            throw new UsageException("no model is published, so there is none to go back from");
        }
        return keepOnly(history().models().stream().skip(1).toList());
    }

    /** Takes back all of them. */
    public InUse reset() {
        return keepOnly(List.of());
    }

    private InUse keepOnly(List<ModelHistory.Entry> models) {
        if (!replace(models)) {
            throw overtaken();
        }
        return firstUsable(models, new ArrayList<>());
    }

    private boolean replace(List<ModelHistory.Entry> models) {
        return call(table ->
                table.replace(stored, history().then(models, platform.clock().instant())));
    }

    private static UsageException overtaken() {
        return new UsageException(
                "somebody has published or taken back a model meanwhile, so nothing was changed; run this again");
    }

    /** Each call has a deadline of its own, since hours of training may lie between two. */
    private <T> T call(Function<ModelTable, T> work) {
        Resources resources = platform.settings().resources();
        try {
            return work.apply(ModelTable.of(platform.clients().dynamoDb(), resources, platform.calls(PATIENCE)));
        } catch (SdkException failure) {
            throw new UsageException(
                    "cannot use the table " + resources.modelsTable() + " (" + failure.getMessage()
                            + "). Reading it takes dynamodb:BatchGetItem, and a change dynamodb:PutItem and dynamodb:BatchWriteItem too.",
                    failure);
        }
    }
}
