package couriereta.reports;

import couriereta.text.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Counts of deliveries as bars, for the page's template. Places are percentages of the plot. */
record BarPlot(String title, String caption, String across, String up, List<Tick> ticks, List<Bar> bars) {
    private static final int MOST_LABELS = 6;
    private static final int MOST_STEPS = 5;

    /** A bar before it is placed. */
    record Amount(String label, long all, long late, String tip) {}

    /** {@code alert} is the upper part of the height, which is drawn in the colour of lateness. */
    record Bar(
            String x,
            String middle,
            String width,
            String top,
            String height,
            String alert,
            String label,
            String value,
            String tip) {}

    /** A mark on the vertical axis. */
    record Tick(String y, String label) {}

    /** At least one amount is above zero. Where bars are many, only some have a label, and only the tallest its value. */
    static BarPlot of(String title, String caption, String across, String up, List<Amount> amounts) {
        Amount tallest = Collections.max(amounts, Comparator.comparingLong(Amount::all));
        long step = stepFor(tallest.all());
        long steps = (tallest.all() + step - 1) / step;
        double unit = 100.0 / (steps * step);
        double slot = 100.0 / amounts.size();
        int every = (amounts.size() + MOST_LABELS - 1) / MOST_LABELS;
        List<Bar> bars = new ArrayList<>();
        for (Amount amount : amounts) {
            int at = bars.size();
            bars.add(new Bar(
                    percent((at + 0.1) * slot),
                    percent((at + 0.5) * slot),
                    percent(0.8 * slot),
                    percent(100 - unit * amount.all()),
                    percent(unit * amount.all()),
                    percent(unit * amount.late()),
                    at % every == 0 ? amount.label() : "",
                    every == 1 || amount.equals(tallest) ? ReportTable.whole(amount.all()) : "",
                    amount.tip()));
        }
        List<Tick> ticks = LongStream.rangeClosed(0, steps)
                .mapToObj(at -> new Tick(percent(100 - unit * at * step), ReportTable.whole(at * step)))
                .toList();
        return new BarPlot(title, caption, across, up, ticks, bars);
    }

    /** The smallest of 1, 2, 5, 10, 20 and so on that reaches {@code most} in few steps. */
    private static long stepFor(long most) {
        for (long power = 1; ; power *= 10) {
            for (long step : List.of(power, 2 * power, 5 * power)) {
                if (step * MOST_STEPS >= most) {
                    return step;
                }
            }
        }
    }

    private static String percent(double value) {
        return Numbers.fixed(value, 2) + "%";
    }
}
