package couriereta.simulator;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A courier's stay at a door, as it will really happen, with the terms that the orders database has for it.
 *
 * @param closedAt when the orders database learns that it is over
 */
record Call(
        Point door,
        Instant arrival,
        Instant closedAt,
        Instant promise,
        @Nullable Instant windowStart,
        @Nullable Integer serviceMinutes) {}
