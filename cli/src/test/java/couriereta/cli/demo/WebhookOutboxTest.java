package couriereta.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.local.LocalServer;
import couriereta.local.Ports;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebhookOutboxTest {
    private final List<String> taken = new CopyOnWriteArrayList<>();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    @AutoClose
    private LocalServer receiver;

    private WebhookOutbox outbox;

    @BeforeEach
    void start() throws IOException {
        receiver = new LocalServer("receiver", Ports.LOOPBACK, 0, exchange -> {
            String event = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            LocalServer.reply(exchange, !refused.contains(event) && taken.add(event) ? 204 : 500, new byte[0]);
        });
        outbox = new WebhookOutbox(receiver.endpoint().resolve("/hush"));
        Stream.of("one", "twó", "three").forEach(outbox::add);
        refused.add("twó");
    }

    @Test
    void eventsOutlastAnOutageInOrder() {
        assertThatThrownBy(outbox::send).hasMessage("127.0.0.1 answered 500");
        refused.clear();

        outbox.send();

        assertThat(taken).containsExactly("one", "twó", "three");
    }

    @Test
    void eventsThatHadToGoAreReportedOnce() {
        WebhookOutbox small = new WebhookOutbox(receiver.endpoint(), 2);
        Stream.of("a", "b", "c").forEach(small::add);

        assertThatThrownBy(small::send).hasMessageContaining("the oldest are left out");
        small.send();

        assertThat(taken).containsExactly("b", "c");
    }

    @Test
    void eventThatIsNeverTakenGivesWay() {
        for (int attempt = 0; attempt <= WebhookOutbox.MOST_ATTEMPTS; attempt++) {
            assertThatThrownBy(outbox::send).isInstanceOf(IllegalStateException.class);
        }

        assertThat(taken).containsExactly("one", "three");
    }
}
