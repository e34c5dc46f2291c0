package couriereta.lambda.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.aws.Calls;
import couriereta.settings.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequestEntry;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResultEntry;

/** The stage's EventBridge bus. */
public record Bus(EventBridgeClient client, Resources resources, Calls calls) {
    private static final int MOST_PER_CALL = 10;

    /** A tenth of what a call may hold, less the rest of the entry. No row that the functions write comes near it. */
    private static final int MOST_EVENT_BYTES = 24 * 1024;

    /** The entry's own fault, so that no retry will help. Any other refusal, a missing permission too, is tried again. */
    private static final Set<String> HOPELESS = Set.of("MalformedDetail", "InvalidArgument");

    /** What rules match on, so that stages can share a bus. */
    public static String sourceOf(String stage) {
        return "courier-eta." + stage;
    }

    public static boolean takes(CloudEvent event) {
        return event.json().getBytes(UTF_8).length <= MOST_EVENT_BYTES;
    }

    /** EventBridge answers 200 even when it took only some entries. Returns those that it never will, with its reason. */
    public Map<CloudEvent, String> publish(List<CloudEvent> events) {
        List<List<CloudEvent>> batches = new ArrayList<>();
        for (int from = 0; from < events.size(); from += MOST_PER_CALL) {
            batches.add(events.subList(from, Math.min(events.size(), from + MOST_PER_CALL)));
        }
        Map<CloudEvent, String> refused = new ConcurrentHashMap<>();
        AtomicReference<String> lastError = new AtomicReference<>();
        try {
            calls.drain(batches, batch -> {
                List<PutEventsResultEntry> results = client.putEvents(request -> request.entries(
                                        batch.stream().map(this::entryOf).toList())
                                .overrideConfiguration(calls.deadline()))
                        .entries();
                List<CloudEvent> again = new ArrayList<>();
                for (int at = 0; at < batch.size(); at++) {
                    String error = results.get(at).errorCode();
                    if (error != null && HOPELESS.contains(error)) {
                        refused.put(batch.get(at), error);
                    } else if (error != null) {
                        lastError.set(error);
                        again.add(batch.get(at));
                    }
                }
                return again;
            });
        } catch (SdkClientException failure) {
            throw lastError.get() == null
                    ? failure
                    : SdkClientException.create("EventBridge refused entries with " + lastError.get(), failure);
        }
        return refused;
    }

    private PutEventsRequestEntry entryOf(CloudEvent event) {
        return PutEventsRequestEntry.builder()
                .eventBusName(resources.eventBus())
                .source(sourceOf(resources.stage()))
                .detailType(event.notification().type().qualifiedName())
                .time(event.notification().time())
                .detail(event.json())
                .build();
    }
}
