package couriereta.training;

import couriereta.recording.HtmlTemplates;
import couriereta.training.Chart.Point;
import couriereta.training.Chart.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A comparison as one page that needs no script and no network. It holds no coordinates. */
final class HtmlReport {
    private static final int POINTS = 20;

    /** A line's point for one estimator, from one whole minute to the next that is plotted. */
    private interface Curve {
        Point at(Scorecard column, int minutes, int nextMinutes);
    }

    private HtmlReport() {}

    static String of(Findings findings) {
        Comparison comparison = findings.comparison();
        double mostlyLeft = comparison.any().horizons().quantileMinutes(0.9);
        int horizon =
                (int) Math.min(Scorecard.LONGEST_PLOTTED_MINUTES / 2.0, Math.max(1, Math.ceil(mostlyLeft / 5)) * 5);
        List<Chart> charts = new ArrayList<>();
        charts.add(Chart.of(
                "Mean error, minutes",
                "By how far off the delivery really was. Lower is better.",
                "minutes really left",
                lines(
                        comparison,
                        horizon,
                        (column, from, to) -> new Point((from + to) / 2.0, column.meanErrorMinutes(from, to)))));
        charts.add(Chart.of(
                "Estimates within an error, %",
                "Higher is better.",
                "error, minutes",
                lines(
                        comparison,
                        horizon,
                        (column, x, nextX) ->
                                new Point(x, 100 * column.all().errors().shareWithin(x)))));
        if (!comparison.any().lateDeliveries().isEmpty()) {
            charts.add(precisionByRecall(comparison));
            charts.add(Chart.of(
                    "Late deliveries flagged this early, %",
                    "Counting only a flag that then stayed up. Higher is better.",
                    "minutes before the promise",
                    lines(comparison, horizon, (column, x, nextX) -> new Point(x, percentWarned(column, x)))));
        }
        if (comparison.columns().stream()
                .anyMatch(column -> !column.chances().groups().isEmpty())) {
            charts.add(reliability(comparison));
        }
        charts.add(example(comparison));
        return HtmlTemplates.fill(
                HtmlReport.class,
                "report.html",
                Map.of(
                        "conclusion",
                        findings.conclusion(),
                        "summary",
                        findings.summary() + " " + comparison.describe(),
                        "overall",
                        comparison.overall(),
                        "breakdowns",
                        comparison.breakdowns(),
                        "inputs",
                        comparison.inputs(),
                        "shifts",
                        findings.shifts(),
                        "charts",
                        charts));
    }

    private static List<Series> lines(Comparison comparison, int horizon, Curve curve) {
        int step = (horizon + POINTS - 1) / POINTS;
        return comparison.columns().stream()
                .map(column -> new Series(
                        column.title(),
                        IntStream.iterate(0, at -> at < horizon, at -> at + step)
                                .mapToObj(at -> curve.at(column, at, at + step))
                                .toList()))
                .toList();
    }

    private static double percentWarned(Scorecard column, double minutes) {
        return column.lateDeliveries().stream()
                .mapToInt(late -> late.warningMinutes() > minutes ? 100 : 0)
                .average()
                .orElse(Double.NaN);
    }

    private static Chart reliability(Comparison comparison) {
        List<Series> lines = new ArrayList<>(List.of(new Series("ideal", List.of(percent(0, 0), percent(1, 1)))));
        for (Scorecard column : comparison.columns()) {
            List<Point> points = column.chances().groups().stream()
                    .map(group -> percent(group.said(), group.late()))
                    .toList();
            if (!points.isEmpty()) {
                lines.add(new Series(column.title(), points, points));
            }
        }
        return Chart.of(
                "Rows that ended late, %",
                "By the chance that they gave. On the dashed line, it means what it says.",
                "late_probability, %",
                lines);
    }

    private static Chart precisionByRecall(Comparison comparison) {
        List<Series> lines = new ArrayList<>();
        for (Scorecard column : comparison.columns()) {
            Map<Measure, Double> figures = column.figures();
            lines.add(new Series(
                    column.title(),
                    column.chances().choices().stream()
                            .map(choice -> percent(choice.recall(), choice.precision()))
                            .toList(),
                    List.of(percent(Measure.RECALL.in(figures), Measure.PRECISION.in(figures)))));
        }
        return Chart.of(
                "Precision against recall, %",
                "The dot is the flag as it is set. A lower ETA_AT_RISK_PERCENT moves it to the right.",
                "recall, %",
                lines);
    }

    private static Point percent(double x, double y) {
        return new Point(100 * x, 100 * y);
    }

    private static Chart example(Comparison comparison) {
        List<Look> any = comparison.any().examples().ofMedianLength();
        List<Series> lines = new ArrayList<>();
        lines.add(series("truth", any, look -> look.completed().deliveredAt()));
        for (Scorecard column : comparison.columns()) {
            lines.add(series(
                    column.title(),
                    column.examples().ofMedianLength(),
                    look -> look.row().arrival()));
        }
        return Chart.of(
                "One delivery's ETA, minutes",
                any.get(0).row().deliveryId() + ", which was open for a typical time.",
                "minutes since its first ETA",
                lines);
    }

    private static Series series(String name, List<Look> looks, Function<Look, Instant> arrival) {
        Instant start = looks.get(0).at();
        return new Series(
                name,
                looks.stream()
                        .map(look -> new Point(
                                Minutes.between(start, look.at()),
                                Math.max(0, Minutes.between(look.at(), arrival.apply(look)))))
                        .toList());
    }
}
