package couriereta.estimate;

import couriereta.text.Ids;
import couriereta.text.Labelled;
import couriereta.text.Timestamps;
import java.time.Instant;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a written row to tell whether a new one differs. The courier's state keeps it, so that a batch reads no rows.
 *
 * @param facts a hash of all else that a person would notice, but for movement
 * @param motion a hash of whether the courier stands and, for the current stop, of the fix
 * @param arrival to the second; null without an ETA
 * @param calculatedAt to the second
 * @param edition of a stop's {@link Ending}; 0 while it is open
 */
public record RowDigest(
        RiskLevel level,
        int facts,
        int motion,
        @Nullable Instant arrival,
        Announced announced,
        Instant calculatedAt,
        int edition) {
    private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;

    /** Without an ETA, only the minutes over the promise change. Past these, they count once they have grown by a tenth. */
    private static final double EXACT_MINUTES_OVER = 30;

    private static final double OVERDUE_GROWTH = Math.log(1.1);

    public static RowDigest of(EtaRow row) {
        Ending ending = row.stop().ending();
        return new RowDigest(
                row.level(),
                ending == null ? factsOf(row) : factsOf(ending, row),
                motionOf(row),
                row.forecast() == null ? null : Timestamps.wholeSecond(row.arrival()),
                ending == null ? row.announced() : row.announced().withoutEarlyForecast(),
                Timestamps.wholeSecond(row.calculatedAt()),
                ending == null ? 0 : ending.edition());
    }

    /** Only what bears on the outcome. */
    private static int factsOf(Ending ending, EtaRow row) {
        return Long.hashCode(mix(
                keyOf(ending.kind()),
                millisOf(ending.at()),
                keyOf(ending.presence()),
                millisOf(row.stop().arrivedAt()),
                ending.pickupWait().toMinutes(),
                row.stop().attempt().number()));
    }

    private static int motionOf(EtaRow row) {
        Forecast forecast = row.forecast();
        if (forecast == null) {
            return 0;
        }
        long fixMillis = row.stop().isCurrent() ? millisOf(forecast.sighting().eventTime()) : 0;
        return motionOf(fixMillis, forecast.standingSince() != null);
    }

    private static int motionOf(long fixMillis, boolean standing) {
        return Long.hashCode(2 * fixMillis + (standing ? 1 : 0));
    }

    /** Whether it is of a current stop's row, and that is from another fix than this one. */
    public boolean isNotFrom(Sighting fix) {
        return LongStream.of(0, millisOf(fix.eventTime()))
                .noneMatch(millis -> motion == motionOf(millis, false) || motion == motionOf(millis, true));
    }

    private static int factsOf(EtaRow row) {
        StopFacts stop = row.stop();
        Forecast forecast = row.forecast();
        return Long.hashCode(mix(
                row.revision().toEpochMilli(),
                keyOf(row.courierId()),
                keyOf(row.signal()),
                keyOf(row.slaStatus()),
                row.isOverdue() ? row.riskMinutes() : -1,
                keyOf(stop.status()),
                keyOf(stop.problem()),
                stop.attempt().number(),
                millisOf(stop.arrivedAt()),
                millisOf(stop.departedAt()),
                stop.planned() ? 1 : 0,
                forecast == null
                        ? stepOf(row.minutesOver())
                        : forecast.isFar() ? -1 : mix(forecast.stopsAhead(), keyOf(forecast.currentStop()))));
    }

    /** The level that the next estimate holds on to. One that was given for want of an ETA binds nothing. */
    public @Nullable RiskLevel estimatedLevel() {
        return arrival == null ? null : level;
    }

    private static long stepOf(double minutesOver) {
        return minutesOver <= EXACT_MINUTES_OVER
                ? Math.round(minutesOver * 60)
                : -(long) (Math.log(minutesOver) / OVERDUE_GROWTH);
    }

    private static long mix(long... values) {
        long hash = 1;
        for (long value : values) {
            hash = Long.rotateLeft((hash ^ value) * ODD_MULTIPLIER, 29);
        }
        return hash;
    }

    private static long keyOf(@Nullable String text) {
        return text == null ? 0 : Ids.key(text);
    }

    private static long keyOf(@Nullable Labelled constant) {
        return constant == null ? 0 : Ids.key(constant.name());
    }

    private static long millisOf(@Nullable Instant time) {
        return time == null ? 0 : time.toEpochMilli();
    }
}
