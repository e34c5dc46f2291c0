package couriereta.pipeline;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table that is being reloaded must not finish everybody's deliveries. */
final class MassRemoval {
    /** Fewer deliveries than this may well finish together. */
    private static final int LEAST_TO_DOUBT = 20;

    private final DestinationStore store;
    private final Duration doubtFor;

    /** The last run's answer. */
    private final @Nullable Instant since;

    MassRemoval(DestinationStore store, Map<Mark, Instant> marks, Duration doubtFor) {
        this.store = store;
        this.doubtFor = doubtFor;
        since = marks.get(Mark.DOUBTED);
    }

    /**
     * Since when the loss has been doubted, or null if it is believed.
     *
     * @param cached the whole cache, or a sample of it
     * @param gone those of them that have left the orders table
     */
    @Nullable
    Instant doubtedSince(Collection<Delivery> cached, Set<String> gone, Instant now) {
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
    boolean isStillBelieved(Duration round, Instant now) {
        return since != null
                && !since.plus(doubtFor).isAfter(now)
                && since.plus(doubtFor).plus(round).isAfter(now);
    }

    /** Stores an answer of {@link #doubtedSince} for the next run. */
    void keep(@Nullable Instant doubtedSince) {
        if (doubtedSince != null) {
            store.mark(Mark.DOUBTED, doubtedSince);
        } else if (since != null) {
            store.unmark(Mark.DOUBTED);
        }
    }
}
