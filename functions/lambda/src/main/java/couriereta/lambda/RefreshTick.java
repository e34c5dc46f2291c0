package couriereta.lambda;

import couriereta.lambda.aws.Calls;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run of refresh within its minute. A schedule cannot be shorter than that, so each run sends the next to itself through a queue,
 * delayed. None starts so late that it would usually meet the next minute's.
 *
 * @param minute when the scheduled run began
 */
record RefreshTick(Instant due, Instant minute) {
    private static final Duration LAST_START = Duration.ofSeconds(55);

    /** Null for any other event, such as the schedule's. */
    static @Nullable RefreshTick of(@Nullable Object event) {
        if (event instanceof Map<?, ?> fields
                && fields.get("Records") instanceof List<?> records
                && records.get(0) instanceof Map<?, ?> message) {
            String[] times = String.valueOf(message.get("body")).split(" ", 2);
            return new RefreshTick(Instant.parse(times[0]), Instant.parse(times[1]));
        }
        return null;
    }

    boolean isOver(Instant now) {
        return now.isAfter(minute.plus(LAST_START));
    }

    /** Does nothing where there is no queue, or no time left in this minute. */
    void sendNext(Platform platform, Calls calls) {
        String queue = platform.settings().resources().changesQueueUrl();
        Duration every = platform.settings().changesEvery();
        Instant now = platform.clock().instant();
        Instant next = Collections.max(List.of(now.plusMillis(1), due.plus(every)));
        if (!queue.isEmpty() && !every.isZero() && !isOver(next)) {
            int delay = (int) Math.ceil(Duration.between(now, next).toMillis() / 1000.0);
            platform.clients()
                    .queue()
                    .sendMessage(request -> request.queueUrl(queue)
                            .messageBody(next + " " + minute)
                            .delaySeconds(delay)
                            .overrideConfiguration(calls.deadline()));
        }
    }
}
