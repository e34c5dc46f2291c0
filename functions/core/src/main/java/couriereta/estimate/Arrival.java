package couriereta.estimate;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** When a courier reaches a door, with the range that holds four arrivals in five. */
public record Arrival(Instant likely, Instant earliest, Instant latest) {
    public static Arrival exactly(Instant at) {
        return new Arrival(at, at, at);
    }

    Arrival plus(Duration wait) {
        return new Arrival(likely.plus(wait), earliest.plus(wait), latest.plus(wait));
    }

    Arrival plus(Travel travel) {
        return new Arrival(
                likely.plus(travel.likely()), earliest.plus(travel.earliest()), latest.plus(travel.latest()));
    }

    /** To the millisecond, as rows store it. */
    Arrival notBefore(Instant now) {
        return new Arrival(later(likely, now), later(earliest, now), later(latest, now));
    }

    private static Instant later(Instant one, Instant other) {
        return (one.isAfter(other) ? one : other).truncatedTo(ChronoUnit.MILLIS);
    }
}
