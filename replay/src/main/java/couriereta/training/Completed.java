package couriereta.training;

import couriereta.notify.Outcome;
import couriereta.reports.Verdict;
import couriereta.route.Delivery;
import java.time.Instant;

/**
 * A delivery that was made.
 *
 * @param number its place among them all, from 0, in order of delivery
 * @param delivery as it stood at the end
 * @param deliveredAt what estimates are held against. The courier may have arrived in time although this is late.
 */
record Completed(int number, Delivery delivery, Instant deliveredAt, Verdict verdict) {
    boolean wasLate() {
        return verdict.kind() == Outcome.Kind.LATE;
    }

    /** The verdict is on the last promise. An earlier one is held against the time that decided it. */
    boolean missed(Instant promise) {
        return promise.equals(delivery.promise()) ? wasLate() : verdict.at().isAfter(promise);
    }
}
