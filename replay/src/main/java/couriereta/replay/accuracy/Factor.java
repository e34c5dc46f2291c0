package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;

/** Arithmetic on the factors of a calibration. */
final class Factor {
    private Factor() {}

    /** Between the prior and what was seen: halfway when it was seen in {@code doubtDeliveries} deliveries. */
    static double shrink(double prior, double seen, double deliveries, int doubtDeliveries) {
        double trust = deliveries / (deliveries + doubtDeliveries);
        return deliveries == 0 ? prior : tidy(prior * Math.pow(tidy(seen) / prior, trust));
    }

    /** As the file holds it. */
    static double tidy(double factor) {
        double bounded = Math.max(Calibration.LEAST_FACTOR, Math.min(Calibration.GREATEST_FACTOR, factor));
        return Math.round(bounded * 1000) / 1000.0;
    }
}
