package couriereta.lambda;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Scorer;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.lambda.dynamo.ModelTable;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * The model that one instance scores with: the newest published one that can be loaded, else the deployed file, else none. Nothing is
 * read until it is asked for, so a snapshot holds no published model. Whatever goes wrong is counted, and never fails the caller.
 */
public final class CurrentModel {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Platform platform;
    private final Scorer deployed;

    private ModelHistory history = ModelHistory.NONE;
    private @Nullable Instant readAt;

    /** What {@link #scorer} was chosen from. */
    private List<ModelHistory.Entry> choices = List.of();

    private Scorer scorer;

    /** Reads the deployed file, so make one and keep it. */
    public CurrentModel(Platform platform) {
        this.platform = platform;
        deployed = platform.scorer();
        scorer = deployed;
    }

    /** Makes no call. */
    public synchronized Scorer last() {
        return scorer;
    }

    /** Looks for a change if it has not done so lately. */
    public synchronized Scorer get(Calls calls, Telemetry telemetry) {
        Instant now = platform.clock().instant();
        boolean due = readAt == null || Duration.between(readAt, now).abs().compareTo(ModelHistory.READ_EVERY) >= 0;
        if (!due && history.inEffectAt(now).equals(choices)) {
            return scorer;
        }
        ModelTable table =
                ModelTable.of(platform.clients().dynamoDb(), platform.settings().resources(), calls.within(PATIENCE));
        List<String> problems = new ArrayList<>();
        try {
            if (due) {
                readAt = now;
                readHistory(table, problems);
            }
            choices = history.inEffectAt(now);
            scorer = choose(table, problems);
        } catch (SdkException failure) {
            problems.add("the table of models cannot be read: " + failure);
        }
        if (!problems.isEmpty()) {
            telemetry.warn(
                    "a published model cannot be used",
                    Map.of(
                            "problem",
                            String.join("; ", problems),
                            "in_use",
                            requireNonNullElse(scorer.modelId(), "none")));
            telemetry.publish(Metric.MODEL_FAILURES, 1);
        }
        return scorer;
    }

    private void readHistory(ModelTable table, List<String> problems) {
        ModelTable.Stored stored = table.read();
        // Going back to no model leaves a history too.
        boolean lost = stored.history().version() == 0 && !history.models().isEmpty();
        if (!lost) {
            history = stored.history();
        }
        if (lost || stored.damage() != null) {
            problems.add(requireNonNullElse(stored.damage(), "the history of published models is gone"));
        }
    }

    private Scorer choose(ModelTable table, List<String> problems) {
        for (ModelHistory.Entry entry : choices) {
            if (entry.id().equals(scorer.modelId())) {
                return scorer;
            }
            try {
                return ModelFile.published(table, entry).scorer(platform.settings());
            } catch (SdkException outage) {
                throw outage;
            } catch (RuntimeException broken) {
                problems.add("model " + entry.id() + ": " + broken.getMessage());
            }
        }
        return deployed;
    }
}
