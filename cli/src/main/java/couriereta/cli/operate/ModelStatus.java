package couriereta.cli.operate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.ModelFile;
import couriereta.lambda.dynamo.ModelHistory;
import couriereta.text.Ids;
import couriereta.training.publish.Publisher;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code courier-eta model} prints.
 *
 * @param pending whether the functions have yet to switch to it
 * @param published newest first
 */
record ModelStatus(
        Publisher.InUse inUse,
        boolean pending,
        List<ModelHistory.Entry> published,
        @Nullable ModelFile deployed) {
    List<String> lines(String who) {
        List<String> lines = new ArrayList<>();
        lines.add(
                pending
                        ? "%s will use %s within %d seconds."
                                .formatted(who, inUse.name(), ModelHistory.NOTICE.toSeconds())
                        : "%s uses %s.".formatted(who, inUse.name()));
        ModelFile file = inUse.file();
        if (file != null && !file.about().isEmpty()) {
            lines.add(Ids.printable(file.about()));
        }
        inUse.problems().forEach(problem -> lines.add("WRONG: " + problem + ". Publish a model again, or go --back."));
        if (!published.isEmpty()) {
            lines.addAll(List.of("", "Each --back takes away the top line:"));
            published.forEach(entry -> lines.add(
                    "  " + entry.id() + "  published " + entry.publishedAt().truncatedTo(ChronoUnit.SECONDS)));
            lines.add(deployed == null ? "  no model" : "  " + deployed.id() + "  the calibration file");
        }
        return lines;
    }

    String toJson() {
        ModelFile file = inUse.file();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("in_use", file == null ? null : file.id())
                .put("about", file == null ? null : file.about())
                .put("pending", pending)
                .put("deployed", deployed == null ? null : deployed.id());
        ArrayNode list = json.putArray("published");
        published.forEach(entry -> list.addObject()
                .put("id", entry.id())
                .put("published_at", entry.publishedAt().toString()));
        inUse.problems().forEach(json.putArray("problems")::add);
        return json.toPrettyString();
    }
}
