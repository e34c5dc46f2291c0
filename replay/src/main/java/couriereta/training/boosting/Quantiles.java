package couriereta.training.boosting;

import java.util.stream.DoubleStream;

/** Quantiles by nearest rank; NaN of nothing. */
public final class Quantiles {
    private Quantiles() {}

    public static double of(double share, DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)];
    }
}
