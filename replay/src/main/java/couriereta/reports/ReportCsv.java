package couriereta.reports;

import com.fasterxml.jackson.databind.SequenceWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report for spreadsheets and programs: a line for each group, and no total. */
final class ReportCsv {
    private record Column(String name, Function<OnTimeReport.Line, @Nullable Object> value) {}

    private ReportCsv() {}

    static void print(OnTimeReport report, Writer out) throws IOException {
        List<Column> columns = columnsOf(report);
        try (SequenceWriter csv = Csv.to(out)) {
            csv.write(columns.stream().map(Column::name).toList());
            for (OnTimeReport.Line line : report.lines()) {
                csv.write(columns.stream()
                        .map(column -> Csv.cell(column.value().apply(line)))
                        .toList());
            }
        }
        out.flush();
    }

    /** New ones go last: spreadsheets refer to a column by its place. */
    private static List<Column> columnsOf(OnTimeReport report) {
        return List.of(
                new Column(report.by().label(), OnTimeReport.Line::name),
                new Column("deliveries", line -> line.deliveries().count()),
                new Column("on_time", line -> line.deliveries().onTime()),
                new Column("late", line -> line.deliveries().late()),
                new Column("unconfirmed", line -> line.deliveries().unconfirmed()),
                new Column("no_eta", line -> line.deliveries().noEta()),
                new Column("on_time_share", line -> line.deliveries().onTimeShare()),
                new Column("minutes_late", line -> line.deliveries().minutesLate()),
                new Column("worst_minutes_late", line -> line.deliveries().worstMinutesLate()),
                new Column("flagged_in_time", line -> line.deliveries().flaggedInTime()),
                new Column("flagged_in_time_share", line -> line.deliveries().flaggedInTimeShare()),
                new Column("median_warning_minutes", line -> line.deliveries().medianWarningMinutes()),
                new Column("pickups", line -> line.pickups().count()),
                new Column("pickups_on_time", line -> line.pickups().onTime()),
                new Column("pickups_late", line -> line.pickups().late()),
                new Column("failed", line -> line.deliveries().failed()),
                new Column("cancelled", line -> line.deliveries().cancelled()),
                new Column("unknown", line -> line.deliveries().unknown()),
                new Column("promise_moved", line -> line.deliveries().promiseMoved()),
                new Column("on_time_first_promise", line -> line.deliveries().onTimeFirstPromise()),
                new Column("grace_minutes", line -> report.terms().graceMinutes()),
                new Column("target_percent", line -> report.terms().targetPercent()),
                new Column("target_met", line -> line.deliveries().targetMet()));
    }
}
