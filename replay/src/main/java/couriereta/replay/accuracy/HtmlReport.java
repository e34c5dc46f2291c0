package couriereta.replay.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import couriereta.replay.accuracy.Chart.Point;
import couriereta.replay.accuracy.Chart.Series;
import couriereta.replay.accuracy.Comparison.Column;
import couriereta.replay.accuracy.ScoredTrip.Estimate;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A comparison as one page that needs no script and no network. It holds no coordinates. */
final class HtmlReport {
    private static final int POINTS = 20;

    /** A line's height for one estimator, from one x to the next. */
    private interface Curve {
        double at(List<ScoredTrip> trips, double x, double nextX);
    }

    private HtmlReport() {}

    static String of(Comparison comparison, String summary) {
        List<Estimate> any = ScoredTrip.estimatesOf(comparison.columns().get(0).scored());
        double horizon = Math.max(1, Math.ceil(Quantiles.of(0.9, any, Estimate::truth) / 5) * 5);
        List<Chart> charts = new ArrayList<>();
        charts.add(Chart.of(
                "Mean error, minutes",
                "By how far off the delivery really was. Lower is better.",
                "minutes really left",
                lines(comparison, horizon, HtmlReport::meanError)));
        charts.add(Chart.of(
                "Estimates within an error, %",
                "Higher is better.",
                "error, minutes",
                lines(comparison, horizon, (trips, x, nextX) -> percentWithin(trips, x))));
        if (comparison.late() > 0) {
            charts.add(Chart.of(
                    "Late deliveries flagged this early, %",
                    "Counting only a flag that then stayed up. Higher is better.",
                    "minutes before the promise",
                    lines(comparison, horizon, (trips, x, nextX) -> percentWarned(trips, x))));
        }
        charts.add(example(comparison));
        try (Reader template =
                new InputStreamReader(requireNonNull(HtmlReport.class.getResourceAsStream("report.html")), UTF_8)) {
            return Mustache.compiler()
                    .compile(template)
                    .execute(Map.of(
                            "summary",
                            summary + " " + comparison.describe(),
                            "header",
                            comparison.header(),
                            "rows",
                            comparison.rows(),
                            "charts",
                            charts));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Series> lines(Comparison comparison, double horizon, Curve curve) {
        double step = horizon / POINTS;
        return comparison.columns().stream()
                .map(column -> new Series(
                        column.name(),
                        IntStream.rangeClosed(0, POINTS)
                                .mapToObj(at ->
                                        new Point(at * step, curve.at(column.scored(), at * step, (at + 1) * step)))
                                .toList()))
                .toList();
    }

    private static double meanError(List<ScoredTrip> trips, double fromMinutes, double toMinutes) {
        return Measure.meanError(ScoredTrip.estimatesOf(trips).stream()
                .filter(estimate -> estimate.truth() >= fromMinutes && estimate.truth() < toMinutes));
    }

    private static double percentWithin(List<ScoredTrip> trips, double minutes) {
        return 100
                * Measure.share(
                        ScoredTrip.estimatesOf(trips).stream(), estimate -> Math.abs(estimate.error()) <= minutes);
    }

    private static double percentWarned(List<ScoredTrip> trips, double minutes) {
        return 100
                * Measure.share(
                        trips.stream().filter(scored -> scored.trip().wasLate()),
                        scored -> scored.warningMinutes() > minutes);
    }

    /** Chosen by its length alone, so that it flatters no estimator. */
    private static Chart example(Comparison comparison) {
        List<Trip> trips = comparison.trips();
        int median = IntStream.range(0, trips.size())
                .boxed()
                .sorted(Comparator.comparingInt(at -> trips.get(at).moments().size()))
                .toList()
                .get(trips.size() / 2);
        List<Series> lines = new ArrayList<>();
        lines.add(series("truth", comparison.columns().get(0).scored().get(median), Estimate::truth));
        for (Column column : comparison.columns()) {
            lines.add(series(column.name(), column.scored().get(median), Estimate::likely));
        }
        return Chart.of(
                "One delivery's ETA, minutes",
                trips.get(median).delivery().id() + ", the one with the median number of fixes.",
                "minutes since its first fix",
                lines);
    }

    private static Series series(String name, ScoredTrip scored, ToDoubleFunction<Estimate> minutes) {
        Instant start = scored.trip().moments().get(0).now();
        return new Series(
                name,
                scored.estimates().stream()
                        .map(estimate -> new Point(
                                ScoredTrip.minutesBetween(
                                        start, estimate.moment().now()),
                                minutes.applyAsDouble(estimate)))
                        .toList());
    }
}
