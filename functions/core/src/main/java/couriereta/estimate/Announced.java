package couriereta.estimate;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What has been announced of a stop. The row carries it, so that a pair of rows is enough to tell what is news.
 *
 * @param arrival the last one announced, to the second; null without an ETA
 * @param approached whether the arrival has ever been near
 */
public record Announced(@Nullable Instant arrival, boolean approached) {
    public static final Announced NONE = new Announced(null, false);

    /**
     * The thresholds of news.
     *
     * @param etaChange how far the arrival must move from the last one announced
     * @param approaching how near it must come
     */
    public record Rules(Duration etaChange, Duration approaching) {}

    /** What stands announced once this row is written. */
    public Announced after(EtaRow row, Rules rules) {
        if (row.forecast() == null) {
            return new Announced(null, approached);
        }
        Instant latest = row.arrival().truncatedTo(ChronoUnit.SECONDS);
        boolean moved =
                arrival == null || Timestamps.between(arrival, latest).abs().compareTo(rules.etaChange()) >= 0;
        boolean near = row.stop().departedAt() == null
                && !row.arrival().isAfter(row.calculatedAt().plus(rules.approaching()));
        return new Announced(moved && row.stop().arrivedAt() == null ? latest : arrival, approached || near);
    }
}
