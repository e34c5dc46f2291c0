package couriereta.training;

import couriereta.text.Labelled;
import couriereta.text.Numbers;
import java.util.Map;

/** The figures by which an estimator is judged. The labels are the keys of {@code --json}. */
enum Measure implements Labelled {
    WITH_ETA("Looks with an ETA", true),
    MEAN_ERROR_MINUTES("Mean error, min", false),
    MEDIAN_ERROR_MINUTES("Median error, min", false),
    P90_ERROR_MINUTES("p90 error, min", false),
    BIAS_MINUTES("Bias, min (below 0: too hopeful)", false),
    RANGE_COVERAGE("Range coverage", true),
    PRECISION("At-risk precision", true),
    RECALL("At-risk recall", true),
    PROBABILITY_GAP("Late probability off by", true),
    MEDIAN_WARNING_MINUTES("Median warning before the promise, min", false),
    FLIPS_PER_TRIP("Flag flips per trip", false);

    private final String title;
    private final boolean isShare;

    Measure(String title, boolean isShare) {
        this.title = title;
        this.isShare = isShare;
    }

    String title() {
        return title;
    }

    /** NaN where there is nothing to measure, such as recall without a late delivery. */
    double in(Map<Measure, Double> figures) {
        return figures.getOrDefault(this, Double.NaN);
    }

    String formatIn(Map<Measure, Double> figures) {
        double value = in(figures);
        if (Double.isNaN(value)) {
            return "-";
        }
        return isShare ? Numbers.fixed(value * 100, 1) + "%" : Numbers.fixed(value, 2);
    }
}
