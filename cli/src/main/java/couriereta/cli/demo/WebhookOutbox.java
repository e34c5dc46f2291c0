package couriereta.cli.demo;

import couriereta.lambda.events.CloudEvent;
import couriereta.lambda.events.Webhook;
import couriereta.settings.UsageException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Stands in for an API destination: it posts the bus's events in order, and keeps those that were not taken. */
final class WebhookOutbox {
    /** While the webhook is down. Past this, the oldest go. */
    private static final int MOST_WAITING = 20_000;

    /** After this many refusals an event gives way, so that it holds up no other. */
    static final int MOST_ATTEMPTS = 5;

    private final Webhook webhook;
    private final Deque<String> waiting = new ArrayDeque<>();
    private int attempts;

    WebhookOutbox(URI address) {
        if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("https?")) {
            throw new UsageException("--webhook must be an address such as http://127.0.0.1:9000/events");
        }
        webhook = new Webhook(address);
    }

    synchronized void add(String event) {
        if (waiting.size() >= MOST_WAITING) {
            waiting.removeFirst();
        }
        waiting.addLast(event);
    }

    /** From one thread. It stops, and throws, at the first event that is not taken. */
    void send() {
        for (String event = take(); event != null; event = take()) {
            try {
                webhook.post(CloudEvent.MEDIA_TYPE, event);
                attempts = 0;
            } catch (IllegalStateException refused) {
                putBack(event);
                throw refused;
            }
        }
    }

    private synchronized @Nullable String take() {
        return waiting.pollFirst();
    }

    private synchronized void putBack(String event) {
        attempts = (attempts + 1) % MOST_ATTEMPTS;
        if (attempts == 0) {
            waiting.addLast(event);
        } else {
            waiting.addFirst(event);
        }
    }
}
