package couriereta.estimate;

import couriereta.text.Labelled;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What has been announced of a stop. The row carries it, so that a pair of rows is enough to tell what is news.
 *
 * @param arrival the last one announced, to the second; null without an ETA
 */
public record Announced(@Nullable Instant arrival, Approached approached) {
    public static final Announced NONE = new Announced(null, Approached.NOT_YET);

    /** Whether the arrival has ever been near. A stop only moves down this list. */
    public enum Approached implements Labelled {
        NOT_YET,
        YES,
        /** It was, before the delivery left the orders table and came back: its new row's first state is no news. */
        BEFORE_RETURN
    }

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
                arrival == null || Duration.between(arrival, latest).abs().compareTo(rules.etaChange()) >= 0;
        boolean near = row.stop().departedAt() == null
                && !row.arrival().isAfter(row.calculatedAt().plus(rules.approaching()));
        return new Announced(moved && row.stop().arrivedAt() == null ? latest : arrival, approached)
                .atLeast(near ? Approached.YES : Approached.NOT_YET);
    }

    public Announced atLeast(Approached other) {
        return other.compareTo(approached) > 0 ? new Announced(arrival, other) : this;
    }
}
