package couriereta.training;

import couriereta.estimate.Calibration;
import couriereta.estimate.LearnedModel;
import couriereta.settings.UsageException;

/** The latest whole days, which a model is tried on. */
record Holdout(int percent) {
    static final int FEWEST_LEARNED_DAYS = 3;
    static final int FEWEST_HELD_OUT_DAYS = 2;

    /**
     * @param learnedFrom how many deliveries come before those that are held out
     * @param fairToCurrent false if the calibration in use has learned from the held-out deliveries
     */
    record Split(int learnedFrom, boolean fairToCurrent) {}

    Holdout {
        if (percent < 10 || percent > 90) {
            throw new UsageException("--holdout must be from 10 to 90, not " + percent);
        }
    }

    /** The model in use would look better than it is on days that it has seen, so those are not held out. */
    Split of(TrainingData data, Calibration current) {
        int count = data.deliveries().size();
        DeliveryDays days = data.days();
        int wanted = count - count * percent / 100;
        int latest = days.count() - FEWEST_HELD_OUT_DAYS;
        int split = latest >= FEWEST_LEARNED_DAYS
                ? days.startNear(wanted, FEWEST_LEARNED_DAYS, latest)
                : days.startNear(wanted, 1, days.count() - 1);
        LearnedModel model = current.model();
        int unseen = count;
        while (unseen > split
                && (model == null || !model.hasSeen(data.delivery(unseen - 1).deliveredAt()))) {
            unseen--;
        }
        if (unseen == split) {
            return new Split(split, true);
        }
        int firstUnseenDay = days.before(unseen);
        return firstUnseenDay <= latest ? new Split(days.starts().get(firstUnseenDay), true) : new Split(split, false);
    }
}
