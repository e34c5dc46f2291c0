package couriereta.route;

import couriereta.text.Found;
import couriereta.text.Labelled;
import couriereta.text.Shard;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The copy of the active deliveries that ingest and watch read: one by one, and as each courier's route. */
public interface DestinationStore {
    /** How long a copy outlives its last write. Refresh renews those that stay active. */
    Duration RETENTION = Duration.ofDays(7);

    /** The moments that are kept beside the deliveries. */
    enum Mark implements Labelled {
        /** Refresh last completed. */
        REFRESHED,
        /** Every change in the orders database from before this has been read. */
        CHANGES_READ,
        /** The last reading of changes that was started was due. */
        CHANGES_DUE,
        /** Watch last completed: lets the board tell a calm fleet from a watch that has stopped. */
        WATCHED,
        /** A count, as milliseconds: the runs that a sharded watch has completed. */
        AUDIT_TURN,
        /** Refresh first saw a listing that it does not believe yet. */
        DOUBTED,
        /** A slice last had a row that cannot be used. */
        BAD_ROW
    }

    /**
     * What refresh last found.
     *
     * @param deliveries how many are active or still cached; an estimate in a large fleet
     * @param nextSlice where a round of slices is under way
     * @param filling whether that is the first round, so that an active delivery may not be cached yet
     */
    record Census(int deliveries, @Nullable Shard nextSlice, boolean filling) {
        public static final Census NONE = of(0);

        /** Between two rounds. */
        public static Census of(int deliveries) {
            return new Census(deliveries, null, false);
        }
    }

    /** All that is kept beside deliveries and routes. */
    record Notes(Map<Mark, Instant> marks, Census census) {
        /** Whether a delivery that is not cached has finished. */
        public boolean isFilled() {
            return marks.containsKey(Mark.REFRESHED) && !census.filling();
        }
    }

    /** Those of the ids that are cached. */
    Found<Delivery> find(Set<String> ids);

    /** By courier. One without an open stop has none. */
    Found<Route> findRoutes(Set<String> courierIds);

    Snapshot scan(Shard shard);

    default Snapshot scan() {
        return scan(Shard.WHOLE);
    }

    Notes notes();

    void putAll(List<Delivery> deliveries);

    void deleteAll(List<String> ids);

    void putRoutes(List<Route> routes, Instant now);

    void deleteRoutes(List<String> courierIds);

    void mark(Mark mark, Instant at);

    /** Returns false, and changes nothing, if the mark is already there or later. */
    boolean markIfLater(Mark mark, Instant at);

    /** Sets {@link Mark#REFRESHED}. */
    void markRefreshed(Instant at, Census census);

    void unmark(Mark mark);

    /** The whole cache, or a part of it. */
    record Snapshot(Found<Delivery> cached, Found<Route> routes, Map<Mark, Instant> marks) {

        /** By id. */
        public Map<String, Delivery> deliveries() {
            return cached.items();
        }

        public @Nullable Instant refreshedAt() {
            return marks.get(Mark.REFRESHED);
        }

        public @Nullable Instant watchedAt() {
            return marks.get(Mark.WATCHED);
        }
    }
}
