package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table that is being reloaded must not finish everybody's deliveries. */
final class MassRemoval {
    /** Fewer deliveries than this may well finish together. */
    private static final int LEAST_TO_DOUBT = 20;

    private MassRemoval() {}

    /**
     * Since when the loss has been doubted, or null if it is believed.
     *
     * @param cached the whole cache, or a sample of it
     * @param gone those of them that have left the orders table
     * @param since the last run's answer
     */
    static @Nullable Instant doubtedSince(
            Collection<Delivery> cached, Set<String> gone, @Nullable Instant since, Duration doubtFor, Instant now) {
        // Orders that came in during the doubt do not make the loss look smaller.
        long before = cached.stream()
                .filter(delivery ->
                        since == null || delivery.revision().isBefore(since) || gone.contains(delivery.id()))
                .count();
        Instant start = requireNonNullElse(since, now);
        // A table that is half reloaded is no better than an empty one.
        boolean massive =
                since == null ? before >= LEAST_TO_DOUBT && 2L * gone.size() > before : 4L * gone.size() > before;
        return massive && start.plus(doubtFor).isAfter(now) ? start : null;
    }

    /** A loss that has outlasted its doubt stays believed for a round of slices, or each would doubt it anew. */
    static boolean isStillBelieved(@Nullable Instant since, Duration doubtFor, Duration round, Instant now) {
        return since != null
                && !since.plus(doubtFor).isAfter(now)
                && since.plus(doubtFor).plus(round).isAfter(now);
    }
}
