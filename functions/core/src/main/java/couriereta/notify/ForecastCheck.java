package couriereta.notify;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Arrival;
import couriereta.estimate.EarlyForecast;
import couriereta.estimate.Ending;
import couriereta.estimate.EtaRow;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished stop's {@link EarlyForecast} against its arrival.
 *
 * @param error by which it missed, early or late
 * @param inRange null if it had no range
 * @param modelled whether a model was in use when the stop finished
 */
public record ForecastCheck(Duration error, @Nullable Boolean inRange, boolean modelled) {
    /**
     * Null unless the news is the first finish of a stop that was made, at a known time, and that had such a forecast. The time at
     * which an order was merely found gone may be hours after the arrival.
     */
    public static @Nullable ForecastCheck of(Notification news) {
        EtaRow row = news.row();
        EarlyForecast early = row.announced().early();
        Ending ending = row.stop().ending();
        Outcome outcome = news.outcome();
        if (early == null
                || early.attempt() != row.stop().attempt().number()
                || ending == null
                || ending.edition() > 1
                || outcome == null
                || !outcome.kind().isMade()
                || outcome.evidence() == Outcome.Evidence.NOTICED) {
            return null;
        }
        // No forecast is before the window opens, so a courier who waits for it counts as arriving then.
        Instant arrived = Collections.max(List.of(
                        row.judgedArrival(), requireNonNullElse(row.stop().windowStart(), Instant.EPOCH)))
                .truncatedTo(ChronoUnit.SECONDS);
        Arrival told = early.arrival();
        boolean inRange = !arrived.isBefore(told.earliest()) && !arrived.isAfter(told.latest());
        return new ForecastCheck(
                Duration.between(told.likely(), arrived).abs(),
                told.earliest().equals(told.latest()) ? null : Boolean.valueOf(inRange),
                row.model() != null);
    }
}
