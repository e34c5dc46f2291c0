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
    private final int mostWaiting;
    private final Deque<String> waiting = new ArrayDeque<>();
    private int attempts;
    private boolean dropped;

    WebhookOutbox(URI address) {
        this(address, MOST_WAITING);
    }

    WebhookOutbox(URI address, int mostWaiting) {
        this.mostWaiting = mostWaiting;
        if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("https?")) {
            throw new UsageException("--webhook must be an address such as http://127.0.0.1:9000/events");
        }
        webhook = new Webhook(address);
    }

    synchronized void add(String event) {
        if (waiting.size() >= mostWaiting) {
            waiting.removeFirst();
            dropped = true;
        }
        waiting.addLast(event);
    }

    /** From one thread. It stops, and throws, at the first event that is not taken, and once at the end if some had to go. */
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
        reportDropped();
    }

    private synchronized void reportDropped() {
        if (dropped) {
            dropped = false;
            throw new IllegalStateException(
                    "over " + mostWaiting + " notifications were waiting, so the oldest are left out");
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
