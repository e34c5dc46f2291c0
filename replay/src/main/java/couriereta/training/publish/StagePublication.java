package couriereta.training.publish;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.ModelFile;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.local.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code calibrate --publish} adds to a training: the stage's settings and its model before, and the publishing after. */
public final class StagePublication {
    private final Publisher publisher;
    private final Publisher.InUse rival;
    private final Map<String, String> variables;
    private final Path candidate;

    private Publisher.@Nullable InUse published;

    /** The model in use is copied into {@code scratch}. */
    public StagePublication(StageModels stage, ScratchFolder scratch) throws IOException {
        publisher = stage.publisher();
        rival = publisher.inUse();
        variables = stage.variablesWith(rival, scratch.resolve("in-use.json"));
        candidate = scratch.resolve("candidate.json");
    }

    /** To train with. Their calibration is the model in use. */
    public Map<String, String> variables() {
        return variables;
    }

    /** Where the new model is to be written. */
    public Path candidate() {
        return candidate;
    }

    public void publishCandidate() {
        published = publisher.publish(ModelFile.read(candidate));
    }

    public String describe() {
        String broken = rival.problems().stream()
                .map(problem -> " Something was wrong before: " + problem + ".")
                .collect(joining());
        return (published == null
                        ? "Nothing was published, and the stage goes on with " + rival.name()
                                + ". --force would publish it."
                        : "The stage will use %s within %d seconds, in place of %s. `courier-eta model --back` undoes that."
                                .formatted(published.name(), ModelHistory.NOTICE.toSeconds(), rival.name()))
                + broken;
    }

    /** The files were temporary, so the models are named by their ids. */
    public void amend(ObjectNode figures) {
        figures.put("compared_with", idOf(rival))
                .put("published", idOf(published))
                .put("written", false)
                .putNull("file");
    }

    private static @Nullable String idOf(Publisher.@Nullable InUse model) {
        ModelFile file = model == null ? null : model.file();
        return file == null ? null : file.id();
    }
}
