package couriereta.training;

import static java.util.stream.Collectors.joining;

import couriereta.text.Numbers;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line chart from the origin, laid out for the plotting area of the report's SVG. */
record Chart(String title, String caption, String xTitle, List<Tick> xTicks, List<Tick> yTicks, List<Line> lines) {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 220;
    private static final int MOST_STEPS = 6;

    /** A value; one whose y is NaN is left out. */
    record Point(double x, double y) {}

    /** The name is the legend's text and the line's CSS class. */
    record Series(String name, List<Point> points, List<Point> marked) {
        Series(String name, List<Point> points) {
            this(name, points, List.of());
        }
    }

    record Dot(String x, String y) {}

    record Tick(String at, String label) {}

    record Line(String name, String points, List<Dot> dots) {}

    private record Axis(double step, int steps, int from, int to) {
        static Axis covering(List<Series> all, ToDoubleFunction<Point> coordinate, int from, int to) {
            double most = all.stream()
                    .flatMap(series -> Stream.concat(series.points().stream(), series.marked().stream()))
                    .mapToDouble(coordinate)
                    .filter(Double::isFinite)
                    .reduce(1, Math::max);
            double power = Math.pow(10, Math.floor(Math.log10(most / MOST_STEPS)));
            double step = DoubleStream.of(1, 2, 5)
                    .map(round -> round * power)
                    .filter(candidate -> candidate * MOST_STEPS >= most)
                    .findFirst()
                    .orElse(10 * power);
            return new Axis(step, (int) Math.ceil(most / step), from, to);
        }

        String place(double value) {
            return Numbers.fixed(from + (to - from) * value / (step * steps), 1);
        }

        List<Tick> ticks() {
            return IntStream.rangeClosed(0, steps)
                    .mapToObj(at -> new Tick(place(at * step), Numbers.brief(at * step)))
                    .toList();
        }
    }

    static Chart of(String title, String caption, String xTitle, List<Series> all) {
        Axis across = Axis.covering(all, Point::x, 0, WIDTH);
        Axis up = Axis.covering(all, Point::y, HEIGHT, 0);
        List<Line> lines = all.stream()
                .map(series -> new Line(
                        series.name(),
                        series.points().stream()
                                .filter(point -> !Double.isNaN(point.y()))
                                .map(point -> across.place(point.x()) + "," + up.place(point.y()))
                                .collect(joining(" ")),
                        series.marked().stream()
                                .filter(point -> !Double.isNaN(point.x() + point.y()))
                                .map(point -> new Dot(across.place(point.x()), up.place(point.y())))
                                .toList()))
                .toList();
        return new Chart(title, caption, xTitle, across.ticks(), up.ticks(), lines);
    }
}
