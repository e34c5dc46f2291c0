package couriereta.replay.timeline;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * How some finished stops went. A share or a time is null where there is nothing to take it from.
 *
 * @param unconfirmed no arrival was seen; they are among the on-time and the late ones too
 * @param noEta they had no ETA when they finished
 * @param minutesLate the mean of the late ones
 * @param flaggedInTime of the late ones
 * @param medianWarningMinutes of those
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
        @Nullable Double medianWarningMinutes) {
    static final Punctuality NONE = new Punctuality(0, 0, 0, 0, 0, null, null, null, 0, null, null);

    /** Over rows of {@link Timeline#FINISHED} that also say whether they were {@code flagged} in time. */
    static final String SQL = """
            count(*) AS stops,
            count(*) FILTER (outcome = 'late') AS late,
            count(*) FILTER (unconfirmed) AS unconfirmed_stops,
            count(*) FILTER (signal = 'none') AS no_eta,
            round(avg(minutes_late) FILTER (outcome = 'late'), 1) AS mean_late,
            round(max(minutes_late) FILTER (outcome = 'late'), 1) AS worst_late,
            count(*) FILTER (flagged) AS flagged_stops,
            round(median(warning_minutes) FILTER (flagged), 1) AS median_warning
            """;

    static Punctuality read(ResultSet row) throws SQLException {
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
                Timeline.number(row, "median_warning"));
    }

    /** Rounded down, so that one late delivery in a million does not make 100%. */
    private static @Nullable Double share(long part, long whole) {
        return whole == 0 ? null : Double.valueOf(Math.floorDiv(part * 1000, whole) / 1000.0);
    }
}
