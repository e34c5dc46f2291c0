package couriereta.reports;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * How some finished stops went. A share or a time is null where there is nothing to take it from.
 *
 * @param count those that were made: the on-time and the late ones
 * @param unconfirmed of those, no arrival was seen
 * @param noEta of those, they had no ETA when they finished
 * @param minutesLate the mean of the late ones
 * @param flaggedInTime of the late ones
 * @param medianWarningMinutes of those
 * @param promiseMoved of those that were made, the last promise is not the first
 * @param onTimeFirstPromise of those that were made
 * @param targetMet null without a target
 */
record Punctuality(
        long count,
        long onTime,
        long late,
        long unconfirmed,
        long noEta,
        @Nullable Double onTimeShare,
        @Nullable Double minutesLate,
        @Nullable Double worstMinutesLate,
        long flaggedInTime,
        @Nullable Double flaggedInTimeShare,
        @Nullable Double medianWarningMinutes,
        long failed,
        long cancelled,
        long unknown,
        long promiseMoved,
        long onTimeFirstPromise,
        @Nullable Boolean targetMet) {
    static final Punctuality NONE =
            new Punctuality(0, 0, 0, 0, 0, null, null, null, 0, null, null, 0, 0, 0, 0, 0, null);

    /** Over {@link FinishedStops}. The mean is cut to decimals first, since the last bits of a sum depend on the threads' order. */
    static final String SQL = """
            count(*) FILTER (made) AS stops,
            count(*) FILTER (outcome = 'late') AS late,
            count(*) FILTER (unconfirmed) AS unconfirmed_stops,
            count(*) FILTER (made AND signal = 'none') AS no_eta,
            round(CAST(avg(minutes_late) FILTER (outcome = 'late') AS DECIMAL(18, 6)), 1) AS mean_late,
            round(max(minutes_late) FILTER (outcome = 'late'), 1) AS worst_late,
            count(*) FILTER (flagged) AS flagged_stops,
            round(median(warning_minutes) FILTER (flagged), 1) AS median_warning,
            count(*) FILTER (outcome = 'failed') AS failed_stops,
            count(*) FILTER (outcome = 'cancelled') AS cancelled_stops,
            count(*) FILTER (outcome = 'unknown') AS unknown_stops,
            count(*) FILTER (promise_moved) AS moved_stops,
            count(*) FILTER (on_time_first_promise) AS first_promise_kept
            """;

    static Punctuality read(ResultSet row, ReportTerms terms) throws SQLException {
        long count = row.getLong("stops");
        long late = row.getLong("late");
        long flagged = row.getLong("flagged_stops");
        return new Punctuality(
                count,
                count - late,
                late,
                row.getLong("unconfirmed_stops"),
                row.getLong("no_eta"),
                share(count - late, count),
                Timeline.number(row, "mean_late"),
                Timeline.number(row, "worst_late"),
                flagged,
                share(flagged, late),
                Timeline.number(row, "median_warning"),
                row.getLong("failed_stops"),
                row.getLong("cancelled_stops"),
                row.getLong("unknown_stops"),
                row.getLong("moved_stops"),
                row.getLong("first_promise_kept"),
                terms.isTargetMet(count - late, count));
    }

    /** With any of the five outcomes. */
    long finished() {
        return count + failed + cancelled + unknown;
    }

    /** Rounded down, so that one late delivery in a million does not make 100%. */
    private static @Nullable Double share(long part, long whole) {
        return whole == 0 ? null : Double.valueOf(Math.floorDiv(part * 1000, whole) / 1000.0);
    }
}
