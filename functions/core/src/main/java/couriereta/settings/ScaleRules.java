package couriereta.settings;

import java.time.Duration;

/**
 * How the scheduled functions share out a large fleet.
 *
 * @param shardDeliveries the most that one invocation of watch, or one reading of the board, takes on
 * @param auditMinutes in this time, a sharded watch has compared every row with the cache and its courier's state
 * @param sliceDeliveries the most that refresh compares with the cache in one minute, where it can also read what changed
 * @param changesEvery how often it reads that; zero for never
 */
public record ScaleRules(int shardDeliveries, int auditMinutes, int sliceDeliveries, Duration changesEvery) {}
