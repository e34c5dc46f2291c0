package couriereta.replay.accuracy;

import couriereta.replay.accuracy.ScoredTrip.Estimate;
import couriereta.text.Labelled;
import couriereta.text.Numbers;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The figures by which an estimator is judged. The labels are the keys of {@code --json}. */
enum Measure implements Labelled {
    MEAN_ERROR_MINUTES("Mean error, min", false),
    MEDIAN_ERROR_MINUTES("Median error, min", false),
    P90_ERROR_MINUTES("p90 error, min", false),
    BIAS_MINUTES("Bias, min (below 0: too hopeful)", false),
    RANGE_COVERAGE("Range coverage", true),
    PRECISION("At-risk precision", true),
    RECALL("At-risk recall", true),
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

    String format(double value) {
        if (Double.isNaN(value)) {
            return "-";
        }
        return isShare ? Numbers.fixed(value * 100, 1) + "%" : Numbers.fixed(value, 2);
    }

    /** NaN where there is nothing to measure, such as recall without a late delivery. */
    double of(List<ScoredTrip> trips) {
        List<Estimate> all = ScoredTrip.estimatesOf(trips);
        return switch (this) {
            case MEAN_ERROR_MINUTES -> meanError(all.stream());
            case MEDIAN_ERROR_MINUTES -> Quantiles.of(0.5, all, estimate -> Math.abs(estimate.error()));
            case P90_ERROR_MINUTES -> Quantiles.of(0.9, all, estimate -> Math.abs(estimate.error()));
            case BIAS_MINUTES ->
                all.stream().mapToDouble(Estimate::error).average().orElse(Double.NaN);
            case RANGE_COVERAGE -> share(all.stream().filter(Estimate::ranged), Estimate::covers);
            case PRECISION -> share(all.stream().filter(Estimate::flagged), Estimate::late);
            case RECALL -> share(all.stream().filter(Estimate::late), Estimate::flagged);
            case MEDIAN_WARNING_MINUTES ->
                Quantiles.of(
                        0.5,
                        trips.stream().filter(scored -> scored.trip().wasLate()).toList(),
                        ScoredTrip::warningMinutes);
            case FLIPS_PER_TRIP ->
                trips.stream().mapToInt(ScoredTrip::flips).average().orElse(Double.NaN);
        };
    }

    static double meanError(Stream<Estimate> estimates) {
        return estimates
                .mapToDouble(estimate -> Math.abs(estimate.error()))
                .average()
                .orElse(Double.NaN);
    }

    static <T> double share(Stream<T> items, Predicate<T> counts) {
        return items.mapToInt(item -> counts.test(item) ? 1 : 0).average().orElse(Double.NaN);
    }
}
