package couriereta.lambda;

import couriereta.lambda.aws.Calls;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of the readings of changes between two runs of refresh. A schedule cannot be shorter than a minute, so each run sends the next
 * reading to itself through a queue, delayed. Those of one minute do not overlap: each is sent when the one before has ended. None runs past
 * {@code until}, which keeps them from the next minute's run unless that starts early.
 */
record ChangeTick(Instant due, Instant until) {
    /** After the minute's run began. The next is then still a moment away. */
    private static final Duration LAST_END = Duration.ofSeconds(58);

    /** A reading that had less would be cut off. */
    private static final Duration LEAST_TIME = Duration.ofSeconds(4);

    /** Stands for the minute's run, which starts now. */
    static ChangeTick first(Instant now) {
        return new ChangeTick(now, now.plus(LAST_END));
    }

    /** Null for any other event, such as the schedule's. */
    static @Nullable ChangeTick of(@Nullable Object event) {
        if (event instanceof Map<?, ?> fields
                && fields.get("Records") instanceof List<?> records
                && records.get(0) instanceof Map<?, ?> message) {
            String[] times = String.valueOf(message.get("body")).split(" ", 2);
            return new ChangeTick(Instant.parse(times[0]), Instant.parse(times[1]));
        }
        return null;
    }

    boolean hasTime(Instant now) {
        return !now.plus(LEAST_TIME).isAfter(until);
    }

    /** Does nothing where there is no queue, or no time left in this minute. */
    void sendNext(Platform platform, Calls calls) {
        String queue = platform.settings().resources().changesQueueUrl();
        Instant now = platform.clock().instant();
        Instant next = Collections.max(
                List.of(now, due.plus(platform.settings().scale().changesEvery())));
        if (!queue.isEmpty() && hasTime(next)) {
            int delay = (int) Math.round(Duration.between(now, next).toMillis() / 1000.0);
            platform.clients()
                    .queue()
                    .sendMessage(request -> request.queueUrl(queue)
                            .messageBody(next + " " + until)
                            .delaySeconds(delay)
                            .overrideConfiguration(calls.deadline()));
        }
    }
}
