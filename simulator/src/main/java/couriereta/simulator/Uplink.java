package couriereta.simulator;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The mobile network between one phone and the broker. It holds fixes up, repeats them, and ends at a tunnel's mouth. */
final class Uplink {
    private static final Duration WATERMARK = Duration.ofSeconds(30);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(2);
    private static final Duration MEAN_TIME_BETWEEN_TUNNELS = Duration.ofMinutes(75);
    private static final double HELD_UP = 0.015;
    private static final double LOST_ACKS = 0.042;
    private static final double LOST_ACKS_OF_RETRIES = 0.3;
    private static final int MOST_RETRIES = 3;

    private record Buffered(Instant time, ObjectNode fix, ExpectedVerdict fate) {}

    private final NavigableMap<Instant, List<Message>> inFlight = new TreeMap<>();
    private final List<Buffered> buffered = new ArrayList<>();
    private final String driverId;
    private final App app;
    private final double tunnelsPerFix;
    private final Duration latency;
    private final RandomGenerator random;
    private Instant tunnelExit = Instant.MIN;

    Uplink(String driverId, App app, Duration fixInterval, RandomGenerator random) {
        this.driverId = driverId;
        this.app = app;
        this.random = random;
        tunnelsPerFix = (double) fixInterval.toMillis() / MEAN_TIME_BETWEEN_TUNNELS.toMillis();
        latency = Duration.ofMillis(random.nextInt(40, 400));
    }

    /** To be asked once for each fix. The first fix after a tunnel sends what was buffered ahead of itself. */
    boolean isOffline(Instant time) {
        if (time.isBefore(tunnelExit)) {
            return true;
        }
        flush(time);
        if (random.nextDouble() < tunnelsPerFix) {
            tunnelExit = time.plusSeconds(random.nextInt(20, 176));
        }
        return time.isBefore(tunnelExit);
    }

    void flushIfOnline(Instant time) {
        if (!time.isBefore(tunnelExit)) {
            flush(time);
        }
    }

    void buffer(Instant time, ObjectNode fix, ExpectedVerdict fate) {
        buffered.add(new Buffered(time, fix, fate));
    }

    void send(Instant time, @Nullable String value, List<ExpectedVerdict> fates) {
        Instant receivedAt = time.plus(latency);
        inFlight.computeIfAbsent(receivedAt, unused -> new ArrayList<>())
                .add(new Message(receivedAt, driverId, value, fates));
    }

    /** Returns whether the fix arrives before the phone's next one. */
    boolean sendUnreliably(Instant time, ObjectNode fix, ExpectedVerdict fate) {
        String value = fix.toString();
        if (random.nextDouble() < HELD_UP) {
            Instant sentAt = time.plusMillis(random.nextInt(6_000, 45_000));
            send(sentAt, value, List.of(afterDelay(fate, time, sentAt)));
            return false;
        }
        send(time, value, List.of(fate));
        for (int retry = 1;
                retry <= MOST_RETRIES && random.nextDouble() < (retry == 1 ? LOST_ACKS : LOST_ACKS_OF_RETRIES);
                retry++) {
            send(time.plus(RETRY_AFTER.multipliedBy(retry)), value, List.of(ExpectedVerdict.DUPLICATE));
        }
        return true;
    }

    List<Message> arrivedBy(Instant now) {
        var arrived = inFlight.headMap(now, true);
        List<Message> messages = arrived.values().stream().flatMap(List::stream).toList();
        arrived.clear();
        return messages;
    }

    /** Our app sends its buffer a fix at a time, the partner's as one array. */
    private void flush(Instant time) {
        if (app == App.OWN) {
            for (Buffered one : buffered) {
                send(time, one.fix().toString(), List.of(afterDelay(one.fate(), one.time(), time)));
            }
        } else if (!buffered.isEmpty()) {
            ArrayNode fixes = JsonNodeFactory.instance.arrayNode();
            List<ExpectedVerdict> fates = new ArrayList<>();
            for (Buffered one : buffered) {
                fixes.add(one.fix());
                fates.add(afterDelay(one.fate(), one.time(), time));
            }
            send(time, fixes.toString(), fates);
        }
        buffered.clear();
    }

    private ExpectedVerdict afterDelay(ExpectedVerdict fate, Instant takenAt, Instant sentAt) {
        boolean late = sentAt.plus(latency).isAfter(takenAt.plus(WATERMARK));
        return late && fate == ExpectedVerdict.ACCEPTED ? ExpectedVerdict.LATE : fate;
    }
}
