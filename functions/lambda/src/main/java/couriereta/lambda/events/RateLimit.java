package couriereta.lambda.events;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;

/** Keeps posts to the pauses that a {@link Webhook} asks for. Make one and keep it: a pause can outlast an invocation. */
public final class RateLimit {
    static final int MOST_ATTEMPTS = 5;

    /** So that one wrong header cannot silence an instance for as long as it lives. */
    static final Duration LONGEST_PAUSE = Duration.ofMinutes(15);

    /** {@link Thread#sleep}, or a test's clock. */
    interface Sleeper {
        void sleep(long millis) throws InterruptedException;
    }

    private final Clock clock;
    private final Sleeper sleeper;
    private Instant pausedUntil = Instant.EPOCH;

    public RateLimit(Clock clock) {
        this(clock, Thread::sleep);
    }

    RateLimit(Clock clock, Sleeper sleeper) {
        this.clock = clock;
        this.sleeper = sleeper;
    }

    /**
     * Posts once no pause is in force, and again after each pause that the answer asks for. If there is no time for that,
     * it throws an {@link IllegalStateException} at once.
     */
    public void post(Runnable post, Predicate<Duration> hasTime) {
        for (int attempt = 1; ; attempt++) {
            awaitEndOfPause(hasTime);
            try {
                post.run();
                return;
            } catch (RetryAfterException refusal) {
                Duration pause = refusal.pause.compareTo(LONGEST_PAUSE) < 0 ? refusal.pause : LONGEST_PAUSE;
                pausedUntil = clock.instant().plus(pause);
                if (attempt == MOST_ATTEMPTS || !hasTime.test(pause.plus(Webhook.TIMEOUT))) {
                    throw refusal;
                }
            }
        }
    }

    private void awaitEndOfPause(Predicate<Duration> hasTime) {
        Instant now = clock.instant();
        if (!now.isBefore(pausedUntil)) {
            return;
        }
        Duration left = Duration.between(now, pausedUntil);
        if (!hasTime.test(left.plus(Webhook.TIMEOUT))) {
            throw new IllegalStateException("the webhook asked for no post before " + pausedUntil);
        }
        try {
            sleeper.sleep(left.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }
}
