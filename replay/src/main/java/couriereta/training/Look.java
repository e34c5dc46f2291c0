package couriereta.training;

import couriereta.estimate.EtaRow;
import java.time.Duration;
import java.time.Instant;

/** An open delivery's stored row as a dispatcher saw it at one moment, beside the truth. */
record Look(Instant at, EtaRow row, Completed completed) {
    Duration reallyLeft() {
        return Duration.between(at, completed.deliveredAt());
    }

    /** Whether the promise shown, which may have been changed since, was broken. */
    boolean endsLate() {
        return completed.missed(row.promise());
    }

    /** Afterwards the flag foretells nothing. */
    boolean isBeforePromise() {
        return at.isBefore(row.promise());
    }

    /** The courier is at the door, or has left it. */
    boolean hasArrived() {
        return row.stop().arrivedAt() != null;
    }

    /** Negative when the estimate was too early. */
    long errorMillis() {
        return Duration.between(completed.deliveredAt(), row.arrival()).toMillis();
    }
}
