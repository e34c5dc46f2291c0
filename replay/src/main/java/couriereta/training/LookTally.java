package couriereta.training;

import couriereta.estimate.Forecast;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;

/** Sums over some looks. They are whole numbers, so their order does not matter. A figure of nothing is NaN. */
final class LookTally {
    private final Histogram errors = new Histogram();
    private long looks;
    private long estimates;
    private long errorMillis;
    private long biasMillis;
    private long ranged;
    private long covered;
    private long flagged;
    private long late;
    private long caught;

    void add(Look look) {
        looks++;
        Forecast forecast = look.row().forecast();
        if (forecast == null) {
            return;
        }
        long error = look.errorMillis();
        estimates++;
        errors.add(Math.abs(error));
        errorMillis += Math.abs(error);
        biasMillis += error;
        // From the arrival on, the range is a single moment and claims nothing.
        if (forecast.ranged() && !look.hasArrived()) {
            Instant truth = look.completed().deliveredAt();
            ranged++;
            covered += truth.isBefore(forecast.arrival().earliest())
                            || truth.isAfter(forecast.arrival().latest())
                    ? 0
                    : 1;
        }
        if (look.isBeforePromise()) {
            flagged += look.row().isAtRisk() ? 1 : 0;
            late += look.endsLate() ? 1 : 0;
            caught += look.row().isAtRisk() && look.endsLate() ? 1 : 0;
        }
    }

    long looks() {
        return looks;
    }

    /** The looks that had an ETA. */
    long estimates() {
        return estimates;
    }

    Histogram errors() {
        return errors;
    }

    Map<Measure, Double> figures() {
        return new EnumMap<>(Map.of(
                Measure.WITH_ETA, (double) estimates / looks,
                Measure.MEAN_ERROR_MINUTES, errorMillis / Minutes.MILLIS / estimates,
                Measure.MEDIAN_ERROR_MINUTES, errors.quantileMinutes(0.5),
                Measure.P90_ERROR_MINUTES, errors.quantileMinutes(0.9),
                Measure.BIAS_MINUTES, biasMillis / Minutes.MILLIS / estimates,
                Measure.RANGE_COVERAGE, (double) covered / ranged,
                Measure.PRECISION, (double) caught / flagged,
                Measure.RECALL, (double) caught / late));
    }
}
