package couriereta.reports;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import couriereta.route.StopType;
import couriereta.text.Labelled;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How the deliveries went that closed on some days.
 *
 * @param timeZones those of the deliveries, each of which counts on the day that it had there
 */
record OnTimeReport(
        LocalDate since,
        LocalDate until,
        List<String> timeZones,
        @JsonUnwrapped ReportTerms terms,
        Grouping by,
        Line total,
        List<Line> lines,
        @JsonIgnore List<Line> byDay) {

    /** The values of {@code --by}. */
    enum Grouping implements Labelled {
        CLIENT("client_b2b"),
        ZONE("zone"),
        COURIER("coalesce(driver_id, '(no courier)')"),
        DAY("day::VARCHAR");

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

    /** Counts {@link FinishedStops}. The period spans their days and {@code covered}; it is null if there are none of either. */
    static @Nullable OnTimeReport of(Timeline timeline, Collection<LocalDate> covered, ReportTerms terms, Grouping by) {
        List<Line> byDay = linesOf(timeline, Grouping.DAY.sql, terms);
        NavigableSet<LocalDate> days = new TreeSet<>(covered);
        byDay.forEach(line -> days.add(LocalDate.parse(line.name())));
        if (days.isEmpty()) {
            return null;
        }
        return new OnTimeReport(
                days.first(),
                days.last(),
                timeline.query(
                        "SELECT DISTINCT if(time_zone = 'Z', 'UTC', time_zone) FROM finished ORDER BY 1",
                        row -> row.getString(1)),
                terms,
                by,
                linesOf(timeline, "'total'", terms).stream()
                        .findFirst()
                        .orElse(new Line("total", Punctuality.NONE, Punctuality.NONE)),
                linesOf(timeline, by.sql, terms),
                byDay);
    }

    private static List<Line> linesOf(Timeline timeline, String name, ReportTerms terms) {
        Map<String, Line> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
        for (Line part : timeline.query(
                "SELECT " + name + " AS name, stop_type, " + Punctuality.SQL
                        + " FROM finished GROUP BY ALL ORDER BY stop_type",
                row -> partOf(row, terms))) {
            lines.merge(
                    part.name(),
                    part,
                    (dropoffs, pickups) -> new Line(part.name(), dropoffs.deliveries(), pickups.pickups()));
        }
        return List.copyOf(lines.values());
    }

    private static Line partOf(ResultSet row, ReportTerms terms) throws SQLException {
        Punctuality stops = Punctuality.read(row, terms);
        return row.getString("stop_type").equals(StopType.PICKUP.label())
                ? new Line(row.getString("name"), Punctuality.NONE, stops)
                : new Line(row.getString("name"), stops, Punctuality.NONE);
    }

    /** The lines that open a printed report or ledger. */
    List<String> heading() {
        List<String> heading = new ArrayList<>();
        heading.add((lines.isEmpty() ? "No delivery finished " : "Finished ")
                + (since.equals(until) ? "on " + since : "from " + since + " to " + until)
                + (terms.client() == null ? "" : ", for " + terms.client()));
        heading.addAll(notes());
        return heading;
    }

    /** What a reader must know to read the figures, in sentences. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!timeZones.isEmpty()) {
            notes.add("Days and times are in " + (timeZones.size() == 1 ? "" : "each delivery's own time zone: ")
                    + String.join(", ", timeZones) + ".");
        }
        if (terms.graceMinutes() > 0) {
            notes.add("With a grace of %s min: a stop that was late by no more than that counts as on time."
                    .formatted(terms.graceMinutes()));
        }
        String target = targetNote();
        if (target != null) {
            notes.add(target);
        }
        return notes;
    }

    @Nullable
    String targetNote() {
        BigDecimal percent = terms.targetPercent();
        if (percent == null) {
            return null;
        }
        Punctuality all = total.deliveries();
        String target = "The target of " + percent.toPlainString() + "% on time ";
        return all.targetMet() == null
                ? target + "cannot be judged: there was no delivery."
                : target
                        + "was %s: %s of %s deliveries, or %s."
                                .formatted(
                                        all.targetMet() ? "met" : "missed",
                                        ReportTable.whole(all.onTime()),
                                        ReportTable.whole(all.count()),
                                        ReportTable.percent(all.onTimeShare()));
    }
}
