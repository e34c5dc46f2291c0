package couriereta.replay.timeline;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import couriereta.route.StopType;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import couriereta.text.Labelled;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the deliveries went that finished on some days.
 *
 * @param client null for all
 * @param noticeMinutes a flag was in time if it went up more than this before the promise
 * @param byDay for the page's plot
 * @param lateness for the page's plot: the late deliveries up to each of {@link #LATENESS_MINUTES}, and then beyond
 */
record OnTimeReport(
        LocalDate since,
        LocalDate until,
        @Nullable String client,
        int noticeMinutes,
        Grouping by,
        Line total,
        List<Line> lines,
        @JsonIgnore List<Line> byDay,
        @JsonIgnore List<Long> lateness) {
    static final List<Integer> LATENESS_MINUTES = List.of(5, 15, 30, 60);

    /** The values of {@code --by}. */
    enum Grouping implements Labelled {
        CLIENT("client_b2b"),
        ZONE("zone"),
        COURIER("coalesce(driver_id, '(no courier)')"),
        DAY("event_date::VARCHAR");

        private final String sql;

        Grouping(String sql) {
            this.sql = sql;
        }

        @JsonValue
        @Override
        public String toString() {
            return label();
        }
    }

    /** One client, zone, courier or day. */
    record Line(String name, Punctuality deliveries, Punctuality pickups) {}

    static OnTimeReport of(
            Timeline timeline,
            LocalDate since,
            LocalDate until,
            @Nullable String client,
            int noticeMinutes,
            Grouping by) {
        timeline.load(since.minusDays(Timeline.LOOK_BACK_DAYS), until);
        timeline.execute(
                "CREATE TABLE finished AS SELECT * EXCLUDE (delivery_id), outcome = 'late' AND warning_minutes > %d AS flagged FROM (%s) WHERE event_date >= DATE '%s'"
                        .formatted(noticeMinutes, Timeline.FINISHED, since));
        if (client != null) {
            keepOnly(client, timeline);
        }
        Line total = linesOf(timeline, "'total'").stream()
                .findFirst()
                .orElse(new Line("total", Punctuality.NONE, Punctuality.NONE));
        return new OnTimeReport(
                since,
                until,
                client,
                noticeMinutes,
                by,
                total,
                linesOf(timeline, by.sql),
                linesOf(timeline, Grouping.DAY.sql),
                latenessOf(timeline));
    }

    private static void keepOnly(String client, Timeline timeline) {
        List<String> clients = timeline.query(
                "SELECT DISTINCT client_b2b FROM finished ORDER BY jaro_winkler_similarity(lower(client_b2b), lower(?)) DESC, client_b2b",
                row -> row.getString(1),
                client);
        if (!clients.isEmpty() && !clients.contains(client)) {
            throw new UsageException(
                    "no delivery of the client \"%s\" finished on those days; the nearest name is \"%s\""
                            .formatted(client, Ids.printable(clients.get(0))));
        }
        timeline.execute("DELETE FROM finished WHERE client_b2b <> ?", client);
    }

    private static List<Line> linesOf(Timeline timeline, String name) {
        Map<String, Line> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
        for (Line part : timeline.query(
                "SELECT " + name + " AS name, stop_type, " + Punctuality.SQL
                        + " FROM finished GROUP BY ALL ORDER BY stop_type",
                OnTimeReport::partOf)) {
            lines.merge(
                    part.name(),
                    part,
                    (dropoffs, pickups) -> new Line(part.name(), dropoffs.deliveries(), pickups.pickups()));
        }
        return List.copyOf(lines.values());
    }

    private static Line partOf(ResultSet row) throws SQLException {
        return row.getString("stop_type").equals(StopType.PICKUP.label())
                ? new Line(row.getString("name"), Punctuality.NONE, Punctuality.read(row))
                : new Line(row.getString("name"), Punctuality.read(row), Punctuality.NONE);
    }

    private static List<Long> latenessOf(Timeline timeline) {
        String band = LATENESS_MINUTES.stream()
                .map(limit -> "(minutes_late > " + limit + ")::INTEGER")
                .collect(Collectors.joining(" + "));
        List<Long> counts = new ArrayList<>(Collections.nCopies(LATENESS_MINUTES.size() + 1, 0L));
        timeline.query(
                        "SELECT " + band
                                + ", count(*) FROM finished WHERE outcome = 'late' AND stop_type <> 'pickup' GROUP BY ALL",
                        row -> Map.entry(row.getInt(1), row.getLong(2)))
                .forEach(count -> counts.set(count.getKey(), count.getValue()));
        return counts;
    }

    String period() {
        return since.equals(until) ? "on " + since : "from " + since + " to " + until;
    }
}
