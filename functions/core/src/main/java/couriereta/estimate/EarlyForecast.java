package couriereta.estimate;

import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The forecast that a stop's arrival is held against in the end: the first that was written 10 to 30 minutes ahead. A later one is
 * right merely because the courier is at the door, and an earlier one is mostly about orders that have yet to come.
 *
 * @param arrival to the second; without a range, its ends are the likely time
 */
public record EarlyForecast(Arrival arrival, int attempt) {
    public static final Duration LEAST_AHEAD = Duration.ofMinutes(10);
    public static final Duration MOST_AHEAD = Duration.ofMinutes(30);

    private static final int LONG_ROUTE = 20;
    private static final int ONE_IN = 5;

    /** In a long shift a sample will do: neighbouring stops miss alike, and each one kept makes the courier's state larger. */
    public static boolean isKeptFor(String deliveryId, int stopsOfShift) {
        return stopsOfShift <= LONG_ROUTE || Math.floorMod(Ids.key(deliveryId), ONE_IN) == 0;
    }

    /** From the likely arrival, and the seconds from there to each end of its range. */
    public static EarlyForecast of(Instant likely, long secondsBefore, long secondsAfter, int attempt) {
        return new EarlyForecast(
                new Arrival(likely, likely.minusSeconds(secondsBefore), likely.plusSeconds(secondsAfter)), attempt);
    }

    /** The one that stands once this row is written. A stop starts afresh with a new attempt, and when it loses its ETA. */
    static @Nullable EarlyForecast after(@Nullable EarlyForecast kept, EtaRow row) {
        Forecast forecast = row.forecast();
        int attempt = row.stop().attempt().number();
        if (forecast == null) {
            return null;
        }
        if (kept != null && kept.attempt == attempt) {
            return kept;
        }
        Arrival arrival = forecast.arrival();
        long likely = arrival.likely().getEpochSecond();
        long ahead = likely - row.calculatedAt().getEpochSecond();
        if (ahead < LEAST_AHEAD.toSeconds() || ahead > MOST_AHEAD.toSeconds() || !row.isAhead()) {
            return null;
        }
        return forecast.ranged()
                ? of(
                        Instant.ofEpochSecond(likely),
                        likely - arrival.earliest().getEpochSecond(),
                        arrival.latest().getEpochSecond() - likely,
                        attempt)
                : of(Instant.ofEpochSecond(likely), 0, 0, attempt);
    }

    public long secondsBefore() {
        return arrival.likely().getEpochSecond() - arrival.earliest().getEpochSecond();
    }

    public long secondsAfter() {
        return arrival.latest().getEpochSecond() - arrival.likely().getEpochSecond();
    }
}
