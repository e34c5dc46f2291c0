package couriereta.training;

import static java.util.Objects.requireNonNull;

import couriereta.training.Trial.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * What a trial shows.
 *
 * @param refused whether there was too little data to learn from, or to tell
 * @param helps whether the mean error fell below the unlearned estimator's
 * @param objections why the new model should not be used; none if it should
 * @param rivalry with what it would replace
 */
record Judgement(boolean refused, boolean helps, List<String> objections, Rivalry rivalry) {
    private static final int FEWEST_DAYS = Holdout.FEWEST_LEARNED_DAYS + Holdout.FEWEST_HELD_OUT_DAYS;
    private static final int FEWEST_LEARNED = 140;
    static final int FEWEST_HELD_OUT = 50;

    static Judgement of(Trial trial) {
        Contender learned = requireNonNull(trial.contender(Column.NEW));
        Contender unlearned = requireNonNull(trial.contender(Column.UNLEARNED));
        Contender current = trial.contender(Column.CURRENT);
        // A model that is worse than none is no yardstick: one that never warns would stay for ever, for its lack of
        // false alarms.
        Contender rival = current != null && current.error() < unlearned.error() ? current : unlearned;
        Rivalry rivalry = new Rivalry(learned, rival);
        boolean helps = learned.error() < unlearned.error();

        int days = trial.data().days().count();
        int learnedFrom = trial.split().learnedFrom();
        int heldOut = trial.data().deliveries().size() - learnedFrom;
        if (days < FEWEST_DAYS || learnedFrom < FEWEST_LEARNED || heldOut < FEWEST_HELD_OUT) {
            String thin =
                    "the data is too thin. It takes %d working days, with %d deliveries to learn from and %d to try on; this has %d, with %d and %d"
                            .formatted(FEWEST_DAYS, FEWEST_LEARNED, FEWEST_HELD_OUT, days, learnedFrom, heldOut);
            return new Judgement(true, helps, List.of(thin), rivalry);
        }
        List<String> objections = new ArrayList<>(rivalry.objections());
        if (!trial.split().fairToCurrent()) {
            objections.add(
                    "the current model has already learned from these deliveries, and it takes %d newer days to tell the two apart"
                            .formatted(Holdout.FEWEST_HELD_OUT_DAYS));
        }
        // To beat a model that has drifted is not enough.
        if (!rival.equals(unlearned)) {
            objections.addAll(new Rivalry(learned, unlearned).objections());
        }
        if (!new Rivalry(learned, requireNonNull(trial.contender(Column.CLASSIC))).cutsTheError()) {
            objections.add("its mean error is no better than the classic estimator's");
        }
        return new Judgement(false, helps, objections, rivalry);
    }

    boolean isBetter() {
        return objections.isEmpty();
    }

    Conclusion toConclusion() {
        return new Conclusion(
                isBetter()
                        ? "The new model is better."
                        : "Do not use the new model: " + String.join("; ", objections) + ".",
                List.of(rivalry.describeAlarms(), rivalry.describeEtas()));
    }
}
