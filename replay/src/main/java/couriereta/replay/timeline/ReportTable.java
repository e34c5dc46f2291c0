package couriereta.replay.timeline;

import couriereta.text.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The deliveries or the pickups of a report, as people read them in the terminal and on the page. */
record ReportTable(String title, Row header, List<Row> rows, Row total) {
    private static final int WIDEST_NAME = 48;

    /** {@code percent} is the share on time, for the page's bar. */
    record Row(String name, List<String> cells, String percent) {}

    /** A kind of stop that did not occur has none. */
    static List<ReportTable> allOf(OnTimeReport report) {
        return Stream.of(
                        of(report, "Deliveries", OnTimeReport.Line::deliveries),
                        of(report, "Pickups", OnTimeReport.Line::pickups))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static ReportTable of(OnTimeReport report, String title, Function<OnTimeReport.Line, Punctuality> kind) {
        List<String> header = List.of(
                title.toLowerCase(Locale.ROOT),
                "on time",
                "share",
                "late",
                "mean min late",
                "worst",
                "flagged in time",
                "unconfirmed");
        return new ReportTable(
                title,
                new Row(report.by().label(), header, ""),
                report.lines().stream()
                        .filter(line -> kind.apply(line).count() > 0)
                        .map(line -> rowOf(line.name(), kind.apply(line)))
                        .toList(),
                rowOf("total", kind.apply(report.total())));
    }

    private static Row rowOf(String name, Punctuality stops) {
        return new Row(
                name,
                List.of(
                        whole(stops.count()),
                        whole(stops.onTime()),
                        percent(stops.onTimeShare()),
                        whole(stops.late()),
                        minutes(stops.minutesLate()),
                        minutes(stops.worstMinutesLate()),
                        percent(stops.flaggedInTimeShare()),
                        whole(stops.unconfirmed())),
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

    List<String> lines() {
        List<Row> all = Stream.of(List.of(header), rows, List.of(total))
                .flatMap(List::stream)
                .toList();
        StringBuilder format = new StringBuilder("%-" + Math.min(WIDEST_NAME, widest(all, Row::name)) + "s");
        IntStream.range(0, header.cells().size())
                .forEach(at -> format.append("  %")
                        .append(widest(all, row -> row.cells().get(at)))
                        .append('s'));
        return all.stream()
                .map(row -> format.toString()
                        .formatted(Stream.concat(Stream.of(row.name()), row.cells().stream())
                                .toArray()))
                .toList();
    }

    private static int widest(List<Row> rows, Function<Row, String> cell) {
        return rows.stream().map(cell).mapToInt(String::length).max().orElseThrow();
    }
}
