package couriereta.replay.accuracy;

import static couriereta.replay.accuracy.Measure.MEAN_ERROR_MINUTES;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.replay.accuracy.Comparison.Column;
import couriereta.settings.UsageException;
import java.util.List;

/** A calibration learned from the earlier deliveries and tried on the later ones, as it would be in use. */
record Trial(int learnedFrom, List<Trip> heldOut, Column before, Column after) {
    static final int FEWEST_TRIPS = 10;

    /** The share of deliveries that is held out. */
    record Holdout(int percent) {
        Holdout {
            if (percent < 10 || percent > 90) {
                throw new UsageException("--holdout must be from 10 to 90, not " + percent);
            }
        }
    }

    /** {@code trips} are in order of delivery. */
    static Trial of(List<Trip> trips, Holdout holdout, Calibrator calibrator) {
        if (trips.size() < FEWEST_TRIPS) {
            throw new UsageException("calibrating needs at least " + FEWEST_TRIPS
                    + " completed deliveries with fixes, and a few hundred to do well; found " + trips.size());
        }
        int split = trips.size() - trips.size() * holdout.percent() / 100;
        Calibration learned = calibrator.learn(trips.subList(0, split));
        List<Trip> heldOut = trips.subList(split, trips.size());
        return new Trial(
                split,
                heldOut,
                Column.of("before", calibrator.scorer(Calibration.NONE), heldOut),
                Column.of("after", calibrator.scorer(learned), heldOut));
    }

    boolean helps() {
        return after.figure(MEAN_ERROR_MINUTES) < before.figure(MEAN_ERROR_MINUTES);
    }

    String verdict() {
        String change = "on held-out deliveries, mean error went from %s to %s min."
                .formatted(
                        MEAN_ERROR_MINUTES.format(before.figure(MEAN_ERROR_MINUTES)),
                        MEAN_ERROR_MINUTES.format(after.figure(MEAN_ERROR_MINUTES)));
        return helps()
                ? "Calibration helps: " + change
                : "Calibration does not help: " + change + " Run without it, or calibrate on more deliveries.";
    }

    String toText() {
        Comparison comparison = comparison();
        return "Tried on the latest deliveries after learning from the earliest %d: %s%n%n%s%n%s"
                .formatted(learnedFrom, comparison.describe(), comparison.toTable(), verdict());
    }

    ObjectNode toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("helps", helps())
                .put("learned_from", learnedFrom)
                .set("held_out", comparison().toJson());
    }

    private Comparison comparison() {
        return new Comparison(heldOut, List.of(before, after));
    }
}
