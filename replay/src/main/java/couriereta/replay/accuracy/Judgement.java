package couriereta.replay.accuracy;

import static couriereta.replay.accuracy.Measure.MEAN_ERROR_MINUTES;
import static couriereta.replay.accuracy.Measure.PRECISION;
import static couriereta.replay.accuracy.Measure.RANGE_COVERAGE;
import static couriereta.replay.accuracy.Measure.RECALL;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;

/**
 * What a trial shows.
 *
 * @param helps whether the mean error fell below the unlearned estimator's
 * @param objections why the new model should not be used; none if it should
 */
record Judgement(boolean helps, List<String> objections, String figures) {
    private static final int FEWEST_LEARNED = 140;
    private static final int FEWEST_HELD_OUT = 50;

    /** Fewer late deliveries, or arrivals, are not enough to judge by. */
    private static final int FEWEST_CASES = 10;

    /** A smaller share of the error may be chance. */
    private static final double LEAST_GAIN = 0.02;

    private static final double AIMED_COVERAGE = 0.8;

    /** By how much the range's coverage, or the flag's F1 score, may get worse. */
    private static final double TOLERANCE = 0.1;

    static Judgement of(Trial trial) {
        Scorecard learned = trial.learned().toDelivery();
        Scorecard unlearned = trial.unlearned().toDelivery();
        Scorecard incumbent =
                requireNonNullElse(trial.current(), trial.unlearned()).toDelivery();
        List<String> objections = new ArrayList<>();
        int learnedFrom = trial.split().learnedFrom();
        if (learnedFrom < FEWEST_LEARNED || learned.deliveries().size() < FEWEST_HELD_OUT) {
            objections.add(
                    "the data is too thin to tell: it takes %d deliveries to learn from and %d to try on, and there are %d and %d"
                            .formatted(
                                    FEWEST_LEARNED,
                                    FEWEST_HELD_OUT,
                                    learnedFrom,
                                    learned.deliveries().size()));
        }
        if (!trial.split().fairToCurrent()) {
            objections.add(
                    "the current model has already learned from these deliveries, so they cannot tell the two apart");
        }
        for (Scorecard rival : trial.comparison().columns()) {
            if (!rival.equals(learned) && !(error(learned) < error(rival) * (1 - LEAST_GAIN))) {
                objections.add("it is no better than " + rival.title() + " by mean error, "
                        + change(MEAN_ERROR_MINUTES, rival, learned) + " min");
            }
        }
        if (rangeMiss(learned) > rangeMiss(incumbent) + TOLERANCE) {
            objections.add("its 80% range is further off, " + change(RANGE_COVERAGE, incumbent, learned));
        }
        if (learned.lateDeliveries().size() >= FEWEST_CASES
                && learned.all().flagScore() < incumbent.all().flagScore() - TOLERANCE) {
            objections.add("its flag is worse, with precision " + change(PRECISION, incumbent, learned) + " and recall "
                    + change(RECALL, incumbent, learned));
        }
        return new Judgement(
                error(learned) < error(unlearned),
                objections,
                "From %s to new, mean error went %s min, range coverage %s, precision %s and recall %s.%s"
                        .formatted(
                                incumbent.title(),
                                change(MEAN_ERROR_MINUTES, incumbent, learned),
                                change(RANGE_COVERAGE, incumbent, learned),
                                change(PRECISION, incumbent, learned),
                                change(RECALL, incumbent, learned),
                                aboutArrivals(trial)));
    }

    boolean isBetter() {
        return objections.isEmpty();
    }

    String toText() {
        return (isBetter()
                        ? "The new model is better. "
                        : "Do not use the new model: " + String.join("; ", objections) + ". ")
                + figures;
    }

    /** Where orders are closed minutes after the courier got there, a model of the one misses the other. */
    private static String aboutArrivals(Trial trial) {
        Scorecard before = trial.unlearned().toDoor();
        Scorecard after = trial.learned().toDoor();
        boolean apart = before.deliveries().size() >= FEWEST_CASES
                && error(after) > error(before)
                && error(trial.learned().toDelivery()) < error(after);
        return apart
                ? " It has learned delivered_at: against the arrivals seen at the doors, the error rose "
                        + change(MEAN_ERROR_MINUTES, before, after)
                        + " min. To learn arrivals, calibrate --from a replay's --out."
                : "";
    }

    private static double error(Scorecard column) {
        return MEAN_ERROR_MINUTES.in(column.all().figures());
    }

    private static double rangeMiss(Scorecard column) {
        return Math.abs(RANGE_COVERAGE.in(column.all().figures()) - AIMED_COVERAGE);
    }

    private static String change(Measure measure, Scorecard from, Scorecard to) {
        return "from " + measure.formatIn(from.all().figures()) + " to "
                + measure.formatIn(to.all().figures());
    }
}
