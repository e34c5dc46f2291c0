package couriereta.courier;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A courier's circuit breaker.
 *
 * @param rejectionsInRow counted while closed
 * @param goodInRow the event times of the good fixes since the last rejection, kept while open so that a resend counts
 *     once
 */
public record Breaker(boolean open, int rejectionsInRow, List<Instant> goodInRow) {
    public static final Breaker CLOSED = new Breaker(false, 0, List.of());
    private static final Breaker OPEN = new Breaker(true, 0, List.of());

    Breaker afterRejection(CourierRules rules) {
        return open || rejectionsInRow + 1 >= rules.breakerOpensAfter()
                ? OPEN
                : new Breaker(false, rejectionsInRow + 1, List.of());
    }

    Breaker afterGoodFix(Instant eventTime, CourierRules rules) {
        if (!open) {
            return CLOSED;
        }
        List<Instant> good = Stream.concat(goodInRow.stream(), Stream.of(eventTime))
                .distinct()
                .toList();
        return good.size() >= rules.breakerClosesAfter() ? CLOSED : new Breaker(true, 0, good);
    }
}
