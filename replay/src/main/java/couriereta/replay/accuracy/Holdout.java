package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.LearnedModel;
import couriereta.settings.UsageException;

/** The latest deliveries, which a model is tried on. */
record Holdout(int percent) {
    /** Fewer say nothing at all. */
    private static final int FEWEST = 10;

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

    /** The model in use would look better than it is on deliveries that it has seen, so those are not held out. */
    Split of(TrainingData trainingData, Calibration current) {
        int count = trainingData.deliveries().size();
        int split = count - count * percent / 100;
        LearnedModel model = current.model();
        int unseen = count;
        while (unseen > split
                && (model == null
                        || trainingData.delivery(unseen - 1).deliveredAt().isAfter(model.learnedUntil()))) {
            unseen--;
        }
        return unseen == split || count - unseen >= FEWEST ? new Split(unseen, true) : new Split(split, false);
    }
}
