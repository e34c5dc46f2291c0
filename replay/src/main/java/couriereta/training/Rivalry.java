package couriereta.training;

import static couriereta.training.Measure.MEAN_ERROR_MINUTES;
import static couriereta.training.Measure.RANGE_COVERAGE;

import couriereta.text.Numbers;
import couriereta.training.Slice.Breakdown;
import java.util.ArrayList;
import java.util.List;

/** A model beside what it would replace, on the same deliveries. This is the one home of what "better" means. */
record Rivalry(Contender model, Contender rival) {
    /** A smaller share of the error may be chance. */
    private static final double LEAST_GAIN = 0.02;

    /** At one horizon, the error may be this many times the rival's, and this much more. */
    private static final double HORIZON_TIMES = 1.1;

    private static final double HORIZON_MINUTES = 0.25;

    /** Fewer estimates at a horizon, from either, say nothing about it. */
    private static final int FEWEST_ESTIMATES = 200;

    private static final double AIMED_COVERAGE = 0.8;

    /** By how much the range's coverage, or the share of late stops that are caught, may get worse. */
    private static final double TOLERANCE = 0.1;

    /** Fewer late stops are not enough to judge by. */
    private static final int FEWEST_LATE = 10;

    /** Dispatchers put up with one more false incident for so many more right ones. */
    private static final int RIGHT_FOR_EACH_FALSE = 3;

    /** Or they do if the error falls by this share, and so many incidents are still right for each that is false. */
    private static final double LARGE_GAIN = 1 / 3.0;

    private static final int MOSTLY_RIGHT = 5;

    /** Why the model should not replace the rival; none if it should. */
    List<String> objections() {
        List<String> objections = new ArrayList<>();
        if (!cutsTheError()) {
            objections.add("its mean error is no better than with %s: %s against %s minutes"
                    .formatted(rival.phrase(), minutes(model.error()), minutes(rival.error())));
        }
        List<String> horizons = Breakdown.BY_ETA.slices().stream()
                .filter(this::isWorseAt)
                .map(Slice::title)
                .toList();
        if (!horizons.isEmpty()) {
            objections.add("its ETAs of %s are further off than with %s"
                    .formatted(String.join(", ", horizons), rival.phrase()));
        }
        if (rangeMiss(model) > rangeMiss(rival) + TOLERANCE) {
            objections.add("its range holds %s of arrivals, where it should hold 80%% and holds %s with %s"
                    .formatted(coverage(model), coverage(rival), rival.phrase()));
        }
        long moreFalse = model.incidents().wrong() - rival.incidents().wrong();
        long moreRight = model.incidents().right() - rival.incidents().right();
        if (moreFalse > 0 && moreRight < moreFalse * RIGHT_FOR_EACH_FALSE && !isFarBetterAndMostlyRight()) {
            objections.add("it raises more false alarms than with " + rival.phrase());
        }
        long late = model.shifts().lateStops();
        long missed = rival.incidents().caught() - model.incidents().caught();
        // An estimate that flags nearly everything catches nearly everything.
        if (late >= FEWEST_LATE && missed > late * TOLERANCE && moreFalse >= moreRight) {
            objections.add("it warns of fewer late stops than with " + rival.phrase());
        }
        return objections;
    }

    /** An estimator that is far too hopeful raises few false alarms only because it warns late. */
    private boolean isFarBetterAndMostlyRight() {
        return model.error() <= rival.error() * (1 - LARGE_GAIN)
                && model.incidents().right() >= model.incidents().wrong() * MOSTLY_RIGHT;
    }

    boolean cutsTheError() {
        return model.error() < rival.error() * (1 - LEAST_GAIN);
    }

    private boolean isWorseAt(Slice horizon) {
        LookTally own = model.etas().of(Breakdown.BY_ETA, horizon);
        LookTally other = rival.etas().of(Breakdown.BY_ETA, horizon);
        return Math.min(own.estimates(), other.estimates()) >= FEWEST_ESTIMATES
                && MEAN_ERROR_MINUTES.in(own.figures())
                        > MEAN_ERROR_MINUTES.in(other.figures()) * HORIZON_TIMES + HORIZON_MINUTES;
    }

    String describeEtas() {
        return "Its ETAs were %s minutes off on average, against %s with %s. Its range held %s of arrivals, against %s."
                .formatted(
                        minutes(model.error()),
                        minutes(rival.error()),
                        rival.phrase(),
                        coverage(model),
                        coverage(rival));
    }

    String describeAlarms() {
        long moreFalse = model.incidents().wrong() - rival.incidents().wrong();
        return "It brings %s false alarms: %d false and %d right incidents in %d shifts, against %d and %d with %s. They warned of %d of the %d late stops, against %d."
                .formatted(
                        moreFalse == 0 ? "no more" : moreFalse > 0 ? "more" : "fewer",
                        model.incidents().wrong(),
                        model.incidents().right(),
                        model.shifts().count(),
                        rival.incidents().wrong(),
                        rival.incidents().right(),
                        rival.phrase(),
                        model.incidents().caught(),
                        model.shifts().lateStops(),
                        rival.incidents().caught());
    }

    private static double rangeMiss(Contender contender) {
        return Math.abs(RANGE_COVERAGE.in(contender.etas().all().figures()) - AIMED_COVERAGE);
    }

    private static String coverage(Contender contender) {
        return RANGE_COVERAGE.formatIn(contender.etas().all().figures());
    }

    private static String minutes(double value) {
        return Double.isNaN(value) ? "-" : Numbers.fixed(value, 2);
    }
}
