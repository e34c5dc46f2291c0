package couriereta.training;

import java.util.Arrays;

/** Counts durations in a fixed space: to the second up to an hour, and to a thousandth beyond. */
final class Histogram {
    private static final int EXACT_SECONDS = 3600;
    private static final double LOG_STEP = 0.001;

    /** Enough for a year; anything longer counts as that. */
    private static final int BINS = EXACT_SECONDS + 9100;

    private final long[] counts = new long[BINS];
    private long total;

    void add(long millis) {
        counts[bin(millis / 1000.0)]++;
        total++;
    }

    /** By nearest rank; NaN of nothing. */
    double quantileMinutes(double share) {
        long passed = 0;
        for (int bin = 0; bin < BINS; bin++) {
            passed += counts[bin];
            if (passed > 0 && passed >= share * total) {
                return seconds(bin) / 60;
            }
        }
        return Double.NaN;
    }

    double shareWithin(double minutes) {
        return (double) Arrays.stream(counts, 0, bin(minutes * 60) + 1).sum() / total;
    }

    private static int bin(double seconds) {
        double place =
                seconds <= EXACT_SECONDS ? seconds : EXACT_SECONDS + Math.log(seconds / EXACT_SECONDS) / LOG_STEP;
        return (int) Math.min(BINS - 1, Math.round(place));
    }

    private static double seconds(int bin) {
        return bin <= EXACT_SECONDS ? bin : EXACT_SECONDS * Math.exp((bin - EXACT_SECONDS) * LOG_STEP);
    }
}
