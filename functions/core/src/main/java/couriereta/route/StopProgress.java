package couriereta.route;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a courier has got with one stop.
 *
 * @param door a corrected address is another door, and starts afresh
 * @param assigned false for an unassigned delivery that the phone named
 * @param attempt from 1
 * @param pickupWait of a drop-off: how much longer than usual its pickup took, in whole seconds
 * @param closedAt when the stop left the route; null while it is open
 * @param finding null until the courier's fixes have passed its closing
 */
public record StopProgress(
        DoorMark door,
        boolean assigned,
        Visit visit,
        @Nullable Naming naming,
        Turn turn,
        Approach approach,
        int attempt,
        Duration pickupWait,
        @Nullable Instant closedAt,
        @Nullable Finding finding) {

    /** For so long after a finding, a backlog can still change it. */
    private static final Duration FINDING_STAYS_OPEN = Duration.ofMinutes(15);

    /** Of a stop that the courier's state does not know. */
    public static StopProgress starting(Delivery stop, Visit visit, int attempt) {
        return new StopProgress(
                DoorMark.of(stop.destination()),
                stop.courierId() != null,
                visit,
                null,
                Turn.IN_TURN,
                Approach.NONE,
                attempt,
                Duration.ZERO,
                null,
                null);
    }

    public boolean isOpen() {
        return closedAt == null;
    }

    /** False if this is of an earlier delivery that had the same id. */
    boolean isOf(Delivery delivery) {
        return closedAt == null || !closedAt.isBefore(delivery.lifetime().listedAt());
    }

    /** Null unless the courier's fixes have passed this closing. A stop that was reopened has had others. */
    public @Nullable Finding findingOf(@Nullable Closing closing) {
        return finding == null
                        || closing == null
                        || requireNonNull(finding.madeAt()).isBefore(closing.publishedAt())
                ? null
                : finding;
    }

    boolean isFinalAt(Closing closing, Instant eventTime) {
        Finding found = findingOf(closing);
        return found != null
                && requireNonNull(found.madeAt()).plus(FINDING_STAYS_OPEN).isBefore(eventTime);
    }

    StopProgress closing(Instant now) {
        return new StopProgress(door, assigned, visit, naming, turn, approach, attempt, pickupWait, now, finding);
    }
}
