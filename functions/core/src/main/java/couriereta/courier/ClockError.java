package couriereta.courier;

import couriereta.fix.Fix;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a phone's clock is off. A wrong clock adds the same to the delay of every fix. A backlog or a bad network adds
 * more to some than to others, and never takes away, so it is the least delay that counts.
 *
 * @param offset what must be added to the phone's times; zero for a clock that is right, or near enough
 * @param suspect the latest delays, if they disagree with the offset but agree with each other
 */
public record ClockError(Duration offset, @Nullable Suspect suspect) {
    public static final ClockError NONE = new ClockError(Duration.ZERO, null);

    private static final long STEADY_WITHIN_MILLIS = 5_000;

    /** Three fixes must agree, or three times as many stragglers. */
    private static final int VOTES_NEEDED = 9;

    private static final int VOTES_OF_A_NEW_FIX = 3;
    private static final Duration STEADY_FOR = Duration.ofSeconds(30);

    /** Fixes that are received within this of each other may be a backlog. Only its last one has the delay that counts. */
    private static final Duration BURST_GAP = Duration.ofMillis(500);

    /** Until then, longer delays are put down to the network. */
    private static final Duration SUSPECTED_FOR = Duration.ofMinutes(3);

    /** Fixes worth so many votes, the first of them received at {@code since}, had about this delay. */
    public record Suspect(Duration delay, Instant since, int votes) {

        /** A delay that many couriers share is no vote against any one's clock. */
        boolean isShared() {
            return votes == 0;
        }

        private boolean isProven() {
            return votes >= VOTES_NEEDED;
        }

        /** The last vote waits until the delay has been steady for long enough. */
        private Suspect plus(int more, Instant now) {
            int most = now.isBefore(since.plus(STEADY_FOR)) ? VOTES_NEEDED - 1 : VOTES_NEEDED;
            return new Suspect(delay, since, Math.min(votes + more, most));
        }
    }

    /** The delay that this phone last shared with many others, until one of its fixes is prompt again. */
    Duration lag() {
        return suspect != null && suspect.isShared() ? suspect.delay() : Duration.ZERO;
    }

    public boolean isWrong() {
        return !offset.isZero();
    }

    /**
     * After a fix as the phone timed it.
     *
     * @param straggler whether it is behind the newest good fix. Only a long, unbroken run of those is a clock that was
     *     set back.
     * @param lastReceivedAt of the phone's records before this one
     * @param sharedDelay that of many couriers in this batch, or zero
     */
    public ClockError after(
            Fix fix, boolean straggler, Instant lastReceivedAt, Duration sharedDelay, PhoneRules rules) {
        Duration delay = fix.delay();
        boolean looksRight = isNearEnough(delay, rules);
        if (!sharedDelay.isZero() && !looksRight && delay.compareTo(sharedDelay.minus(rules.clockOff())) >= 0) {
            boolean mistaken = isNearEnough(offset.minus(sharedDelay), rules);
            return new ClockError(
                    mistaken ? Duration.ZERO : offset,
                    new Suspect(sharedDelay, fix.receipt().receivedAt(), 0));
        }
        if (isWrong() ? agree(delay, offset) : looksRight) {
            return suspect == null ? this : new ClockError(offset, null);
        }
        // No fix can come in sooner than a slow clock allows.
        if (!offset.isNegative() && delay.compareTo(offset) < 0 && (looksRight || !delay.isNegative())) {
            return looksRight ? NONE : new ClockError(delay, null);
        }
        if (!lag().isZero() && !delay.isNegative() && !looksRight) {
            return this;
        }
        Instant now = fix.receipt().receivedAt();
        boolean inBurst = Duration.between(lastReceivedAt, now).abs().compareTo(BURST_GAP) < 0;
        int votes = straggler ? 1 : VOTES_OF_A_NEW_FIX;
        if (suspect != null && agree(delay, suspect.delay())) {
            Suspect voted = suspect.plus(votes, now);
            if (inBurst || !voted.isProven()) {
                return new ClockError(offset, voted);
            }
            return looksRight ? NONE : of(Collections.min(List.of(delay, suspect.delay())), rules);
        }
        if (suspect != null && delay.compareTo(suspect.delay()) > 0) {
            // The burst that proved it has ended without a shorter delay.
            if (suspect.isProven() && !inBurst) {
                return of(suspect.delay(), rules);
            }
            if (!straggler && now.isBefore(suspect.since().plus(SUSPECTED_FOR))) {
                return this;
            }
        }
        return new ClockError(offset, new Suspect(delay, now, votes));
    }

    private static ClockError of(Duration delay, PhoneRules rules) {
        return isNearEnough(delay, rules) ? NONE : new ClockError(delay, null);
    }

    private static boolean isNearEnough(Duration off, PhoneRules rules) {
        return off.abs().compareTo(rules.clockOff()) <= 0;
    }

    /** The fix at the time when it was really taken. Those of a fast clock are for the filter to reject. */
    Fix correct(Fix fix) {
        return offset.compareTo(Duration.ZERO) > 0
                ? fix.at(Collections.min(
                        List.of(fix.eventTime().plus(offset), fix.receipt().receivedAt())))
                : fix;
    }

    private static boolean agree(Duration one, Duration other) {
        return Math.abs(one.toMillis() - other.toMillis()) <= STEADY_WITHIN_MILLIS;
    }
}
