package couriereta.estimate;

import static java.util.Objects.requireNonNull;

import couriereta.route.StopStatus;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What has been announced of a stop. The row carries it, so that a pair of rows is enough to tell what is news.
 *
 * @param arrival the last one announced, to the second; null without an ETA
 * @param approachedIn the attempt in which the arrival has been near; 0 if it never has
 * @param delay what has held the stop up since its flag was raised; null while it is down
 */
public record Announced(
        @Nullable Instant arrival,
        int approachedIn,
        @Nullable RiskCause delay) {
    public static final Announced NONE = new Announced(null, 0, null);

    private static final Duration SHORT_SILENCE = Duration.ofSeconds(90);
    private static final Duration LONG_SILENCE = Duration.ofHours(1);

    /**
     * The thresholds of news.
     *
     * @param etaChange how far the arrival must move from the last one announced, at the least
     * @param approaching how near it must come
     */
    public record Rules(Duration etaChange, Duration approaching) {}

    /** What stands announced once this row is written. */
    public Announced after(EtaRow row, Rules rules) {
        RiskCause cause = row.isAtRisk() ? RiskCause.behind(row, delay) : null;
        int attempt = row.stop().attempt().number();
        int approached = approachedIn == attempt ? attempt : 0;
        if (row.forecast() == null) {
            return new Announced(null, approached, cause);
        }
        Instant latest = Timestamps.wholeSecond(row.arrival());
        Duration shift = arrival == null ? Duration.ZERO : Timestamps.apart(arrival, latest);
        boolean moved = arrival == null
                || (shift.compareTo(rules.etaChange()) >= 0
                        && !isGuess(row, arrival)
                        && isLargeEnough(shift, row, arrival));
        boolean near = row.stop().status() != StopStatus.DEPARTED
                && !row.arrival().isAfter(row.calculatedAt().plus(rules.approaching()));
        return new Announced(
                moved && row.stop().arrivedAt() == null ? latest : arrival, near ? attempt : approached, cause);
    }

    /** While the phone is silent the last word stands, until its time has passed or the silence has become news itself. An estimate that has run out, and merely says "now", is none. */
    private static boolean isGuess(EtaRow row, Instant announced) {
        Duration silence = Timestamps.between(requireNonNull(row.sighting()).eventTime(), row.calculatedAt());
        boolean ranOut = !row.arrival().isAfter(row.calculatedAt());
        return silence.compareTo(SHORT_SILENCE) > 0
                && (ranOut || (silence.compareTo(LONG_SILENCE) < 0 && announced.isAfter(row.calculatedAt())));
    }

    /** While the courier stands or is silent, the arrival only slides with the clock. That is told after 10, 40 and 160 minutes or so. */
    private static boolean isLargeEnough(Duration shift, EtaRow row, Instant announced) {
        Sighting newest = requireNonNull(row.sighting());
        Duration still = Timestamps.between(newest.eventTime(), row.calculatedAt())
                .plusSeconds(Math.round(newest.pace().stillMinutes() * 60));
        Duration left = Timestamps.between(row.calculatedAt(), Timestamps.latest(announced, row.arrival()));
        boolean slides = row.arrival().isAfter(announced);
        return 4 * shift.toMillis() >= Math.max(left.toMillis(), slides ? 3 * still.toMillis() : 0);
    }
}
