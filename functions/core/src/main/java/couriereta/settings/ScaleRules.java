package couriereta.settings;

import couriereta.text.Shard;
import java.time.Duration;
import java.util.List;

/**
 * How the scheduled functions share out a large fleet.
 *
 * @param shardDeliveries the most that one invocation of watch, or one reading of the board, takes on
 * @param auditMinutes in this time, a sharded watch has compared every row with the cache and its courier's state
 * @param sliceDeliveries the most that refresh compares with the cache in one run, where it can also read what changed
 * @param changesEvery how often it reads that; zero for never
 */
public record ScaleRules(int shardDeliveries, int auditMinutes, int sliceDeliveries, Duration changesEvery) {
    /** The next reading of changes waits for a slice, which must therefore be done in seconds. */
    private static final int MOST_IN_A_SLICE = 10_000;

    /** One, for a fleet that is compared whole. */
    public List<Shard> slicesOf(int deliveries) {
        return Shard.allFor(
                deliveries,
                deliveries <= sliceDeliveries ? sliceDeliveries : Math.min(sliceDeliveries, MOST_IN_A_SLICE));
    }

    /** Time enough for the slice's turn to come again. Most readings of changes are followed by a slice. */
    public Duration roundOf(Shard slice) {
        return changesEvery.multipliedBy(2L * slice.count());
    }
}
