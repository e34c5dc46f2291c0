package couriereta.reports;

import couriereta.text.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The deliveries or the pickups of a report, as people read them in the terminal and on the page. */
record ReportTable(String title, Row header, List<Row> rows, Row total) {
    /** {@code percent} is the share on time, for the page's bar, which it has only if some stop was made. */
    record Row(String name, List<String> cells, boolean hasShare, String percent) {
        private List<String> withName() {
            return Stream.concat(Stream.of(name), cells.stream()).toList();
        }
    }

    private record Column(String heading, Function<Punctuality, String> cell) {}

    /** A kind of stop that did not occur has none. */
    static List<ReportTable> allOf(OnTimeReport report) {
        return Stream.of(
                        of(report, "Deliveries", OnTimeReport.Line::deliveries),
                        of(report, "Pickups", OnTimeReport.Line::pickups))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static ReportTable of(OnTimeReport report, String title, Function<OnTimeReport.Line, Punctuality> kind) {
        List<Column> columns = Stream.concat(
                        Stream.of(
                                new Column(title.toLowerCase(Locale.ROOT), stops -> whole(stops.count())),
                                new Column("on time", stops -> whole(stops.onTime())),
                                new Column("share", stops -> percent(stops.onTimeShare())),
                                new Column("late", stops -> whole(stops.late())),
                                new Column("mean min late", stops -> minutes(stops.minutesLate())),
                                new Column("worst", stops -> minutes(stops.worstMinutesLate())),
                                new Column("flagged in time", stops -> percent(stops.flaggedInTimeShare())),
                                new Column("unconfirmed", stops -> whole(stops.unconfirmed())),
                                new Column("failed", stops -> whole(stops.failed())),
                                new Column("cancelled", stops -> whole(stops.cancelled())),
                                new Column("unknown", stops -> whole(stops.unknown())),
                                new Column("promise moved", stops -> whole(stops.promiseMoved())),
                                new Column("kept first promise", stops -> whole(stops.onTimeFirstPromise()))),
                        report.terms().targetPercent() == null
                                ? Stream.of()
                                : Stream.of(new Column("target", stops -> verdict(stops.targetMet()))))
                .toList();
        return new ReportTable(
                title,
                new Row(
                        report.by().label(),
                        columns.stream().map(Column::heading).toList(),
                        false,
                        ""),
                report.lines().stream()
                        .filter(line -> kind.apply(line).finished() > 0)
                        .map(line -> rowOf(line.name(), kind.apply(line), columns))
                        .toList(),
                rowOf("total", kind.apply(report.total()), columns));
    }

    private static Row rowOf(String name, Punctuality stops, List<Column> columns) {
        return new Row(
                name,
                columns.stream().map(column -> column.cell().apply(stops)).toList(),
                stops.count() > 0,
                percent(stops.onTimeShare()));
    }

    static String whole(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String percent(@Nullable Double share) {
        return share == null ? "-" : Numbers.fixed(100 * share, 1) + "%";
    }

    static String minutes(@Nullable Double minutes) {
        return minutes == null ? "-" : Numbers.fixed(minutes, 1);
    }

    private static String verdict(@Nullable Boolean met) {
        return met == null ? "-" : met ? "met" : "missed";
    }

    List<String> lines() {
        List<List<String>> all = Stream.of(List.of(header), rows, List.of(total))
                .flatMap(List::stream)
                .map(Row::withName)
                .toList();
        TextColumns columns = new TextColumns(header.withName(), at -> at > 0);
        all.forEach(columns::fit);
        return all.stream().map(columns::line).toList();
    }
}
