package couriereta.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** EventBridge's {@code PutEvents}, for one bus. Listeners stand in for its rules. */
public final class LocalBus extends AwsJsonEndpoint {
    private static final int MOST_ENTRIES = 10;

    private final String name;
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

    LocalBus(String name) {
        super("AWSEvents.PutEvents");
        this.name = name;
    }

    /** It gets each event's JSON, on any thread, before the call that brought it returns. */
    public void listen(Consumer<String> listener) {
        listeners.add(listener);
    }

    @Override
    JsonNode answer(JsonNode request) {
        JsonNode entries = request.path("Entries");
        if (entries.isEmpty() || entries.size() > MOST_ENTRIES) {
            throw new Refusal("ValidationException", "A call holds 1 to 10 entries, not " + entries.size());
        }
        if (!entries.valueStream()
                .allMatch(entry -> entry.path("EventBusName").asText().equals(name))) {
            throw new Refusal("ResourceNotFoundException", "The only bus is " + name);
        }
        ObjectNode reply = JSON.createObjectNode().put("FailedEntryCount", 0);
        ArrayNode results = reply.putArray("Entries");
        for (JsonNode entry : entries) {
            listeners.forEach(
                    listener -> listener.accept(entry.required("Detail").asText()));
            results.addObject().put("EventId", UUID.randomUUID().toString());
        }
        return reply;
    }
}
