package couriereta.refresh;

import couriereta.route.RouteIndex;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How many deliveries have left the orders table at once. A table that is being reloaded must not finish them all.
 *
 * @param stopsBefore orders that came in since do not make the loss look smaller
 */
record MassRemoval(boolean massive, int lost, int stopsBefore, Instant since) {
    /** Fewer deliveries than this may well finish together. */
    private static final int LEAST_TO_DOUBT = 20;

    /** {@code gone} are those that this run missed. It may not have read every courier, but it knows how many rows are left. */
    static MassRemoval of(RouteIndex index, int gone, int rowsLeft, @Nullable Instant doubtedSince, Instant now) {
        int published = Math.max(gone, index.total(RouteIndex.Entry::stops));
        int lost = Math.max(gone, published - rowsLeft);
        // A table that is half reloaded is no better than an empty one.
        return doubtedSince == null
                ? new MassRemoval(published >= LEAST_TO_DOUBT && 2L * lost > published, lost, published, now)
                : new MassRemoval(4L * lost > index.stopsBeforeDoubt(), lost, index.stopsBeforeDoubt(), doubtedSince);
    }

    boolean isDoubted(Duration doubtFor, Instant now) {
        return massive && since.plus(doubtFor).isAfter(now);
    }
}
