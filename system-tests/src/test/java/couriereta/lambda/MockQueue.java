package couriereta.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.fasterxml.jackson.databind.JsonNode;
import couriereta.local.LocalContext;
import java.time.Duration;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import software.amazon.awssdk.utils.Md5Utils;

/** SQS's SendMessage as a rule of a {@link FaultProxy}, and Lambda's poller of the queue. */
public final class MockQueue {
    private final Deque<String> messages = new ConcurrentLinkedDeque<>();

    private final Consumer<JsonNode> onRequest;

    public MockQueue() {
        this(request -> {});
    }

    MockQueue(Consumer<JsonNode> onRequest) {
        this.onRequest = onRequest;
    }

    /** Takes messages, within SQS's limits, and leaves all other calls to {@code others}. */
    public FaultProxy.Rule before(FaultProxy.Rule others) {
        return call -> {
            if (!call.operation().equals("SendMessage")) {
                return others.answer(call);
            }
            String body = call.body().get("MessageBody").asText();
            if (body.getBytes(UTF_8).length > 1 << 20
                    || body.chars().anyMatch(unit -> unit >= 0xFFFE || (unit < ' ' && unit != '\n'))) {
                return FaultProxy.Reply.error(400, "InvalidMessageContents");
            }
            messages.add(body);
            onRequest.accept(call.body());
            return FaultProxy.Reply.ok(FaultProxy.JSON
                    .createObjectNode()
                    .put("MessageId", "1")
                    .put("MD5OfMessageBody", HexFormat.of().formatHex(Md5Utils.computeMD5Hash(body.getBytes(UTF_8)))));
        };
    }

    public int size() {
        return messages.size();
    }

    /** A message goes only once the handler has returned. */
    public void deliverTo(RestoreHandler restore) {
        while (!messages.isEmpty()) {
            SQSEvent.SQSMessage message = new SQSEvent.SQSMessage();
            message.setBody(messages.getFirst());
            SQSEvent event = new SQSEvent();
            event.setRecords(List.of(message));
            restore.handleRequest(event, new LocalContext("restore", Duration.ofSeconds(50)));
            messages.removeFirst();
        }
    }
}
