package couriereta.lambda.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import couriereta.memory.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    private static final Instant START = Instant.parse("2026-03-02T10:00:00Z");

    private final ManualClock clock = new ManualClock(START);
    private final RateLimit limit =
            new RateLimit(clock, millis -> clock.set(clock.instant().plusMillis(millis)));
    private final Queue<Integer> pausesAsked = new ArrayDeque<>();
    private final List<Long> postedAtSeconds = new ArrayList<>();

    @Test
    void postsAgainAfterEachPause() {
        pausesAsked.addAll(List.of(30, 15));

        invokeAt(0);

        assertThat(postedAtSeconds).containsExactly(0L, 30L, 45L);
    }

    @Test
    void pauseThatLeavesNoTimeToPostFailsWithoutWaiting() {
        pausesAsked.add(46);

        assertThatIllegalStateException().isThrownBy(() -> invokeAt(0)).withMessageContaining("pause of 46 s");
        assertThat(clock.instant()).isEqualTo(START);
    }

    @Test
    void laterBatchesKeepToAnEarlierOnesPause() {
        pausesAsked.add(120);
        assertThatIllegalStateException().isThrownBy(() -> invokeAt(0));

        assertThatIllegalStateException().isThrownBy(() -> invokeAt(30)).withMessageContaining("10:02:00");
        invokeAt(90);

        assertThat(postedAtSeconds).containsExactly(0L, 120L);
    }

    @Test
    void endlessPauseEnds() {
        pausesAsked.add(Integer.MAX_VALUE);
        assertThatIllegalStateException().isThrownBy(() -> invokeAt(0));

        invokeAt(RateLimit.LONGEST_PAUSE.toSeconds());

        assertThat(postedAtSeconds).containsExactly(0L, 900L);
    }

    @Test
    void pausesOfNoLengthDoNotMakeAFlood() {
        pausesAsked.addAll(Collections.nCopies(100, 0));

        assertThatIllegalStateException().isThrownBy(() -> invokeAt(0));
        assertThat(postedAtSeconds).hasSize(RateLimit.MOST_ATTEMPTS);
    }

    /** An invocation that has 50 s. */
    private void invokeAt(long seconds) {
        clock.set(START.plusSeconds(seconds));
        Instant deadline = clock.instant().plusSeconds(50);
        limit.post(this::post, time -> !clock.instant().plus(time).isAfter(deadline));
    }

    private void post() {
        postedAtSeconds.add(Duration.between(START, clock.instant()).toSeconds());
        Integer pause = pausesAsked.poll();
        if (pause != null) {
            throw new RetryAfterException("answered 429", Duration.ofSeconds(pause));
        }
    }
}
