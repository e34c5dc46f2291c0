package couriereta.replay.accuracy;

import static couriereta.replay.accuracy.Measure.MEAN_ERROR_MINUTES;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.settings.UsageException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A calibration learned from the earlier deliveries and tried on the later ones, as it would be in use. */
record Trial(int learnedFrom, HeldOut before, HeldOut after) {
    private static final int FEWEST_DELIVERIES = 10;

    /** The share of deliveries that is held out. */
    record Holdout(int percent) {
        Holdout {
            if (percent < 10 || percent > 90) {
                throw new UsageException("--holdout must be from 10 to 90, not " + percent);
            }
        }
    }

    /** {@code deliveries} are those that had an ETA, in order of delivery. */
    static Trial of(
            Recording recording,
            List<Completed> deliveries,
            List<Trip> trips,
            Map<Integer, Instant> seenArrivals,
            Holdout holdout,
            Calibrator calibrator) {
        if (deliveries.size() < FEWEST_DELIVERIES) {
            throw new UsageException("calibrating needs at least " + FEWEST_DELIVERIES
                    + " completed deliveries with an ETA, and a few hundred to do well; found " + deliveries.size());
        }
        int split = deliveries.size() - deliveries.size() * holdout.percent() / 100;
        int firstHeldOut = deliveries.get(split).number();
        Calibration learned = calibrator.learn(trips.stream()
                .filter(trip -> trip.completed().number() < firstHeldOut)
                .toList());
        HeldOut before = new HeldOut("before", firstHeldOut, seenArrivals);
        HeldOut after = new HeldOut("after", firstHeldOut, seenArrivals);
        recording.play(
                "Trying (2 of 2)",
                List.of(
                        recording.dispatcher(Estimator.Kind.ADAPTIVE, Calibration.NONE, before::add),
                        recording.dispatcher(Estimator.Kind.ADAPTIVE, learned, after::add)));
        return new Trial(split, before, after);
    }

    boolean helps() {
        return fell(before.toDelivery(), after.toDelivery());
    }

    String verdict() {
        String change = "on held-out deliveries, mean error went " + change(before.toDelivery(), after.toDelivery());
        String atDoor = !sawEnoughArrivals()
                ? ""
                : " Against the arrivals seen at the doors it went " + change(before.toDoor(), after.toDoor());
        if (helps()) {
            return "Calibration helps: " + change + atDoor;
        }
        return sawEnoughArrivals() && fell(before.toDoor(), after.toDoor())
                ? "Calibration helps with arrivals only: " + change + atDoor
                        + " Use it if your promise is to be at the door, and not if it is for delivered_at."
                : "Calibration does not help: " + change + atDoor + " Run without it, or calibrate on more deliveries.";
    }

    private boolean sawEnoughArrivals() {
        return before.toDoor().deliveries().size() >= FEWEST_DELIVERIES;
    }

    private static boolean fell(Scorecard from, Scorecard to) {
        return MEAN_ERROR_MINUTES.in(to.figures()) < MEAN_ERROR_MINUTES.in(from.figures());
    }

    private static String change(Scorecard from, Scorecard to) {
        return "from %s to %s min."
                .formatted(MEAN_ERROR_MINUTES.formatIn(from.figures()), MEAN_ERROR_MINUTES.formatIn(to.figures()));
    }

    String toText() {
        Comparison comparison = comparison();
        return "Tried on the latest deliveries after learning from the earliest %d: %s%n%n%s%n%s"
                .formatted(learnedFrom, comparison.describe(), comparison.toText(), verdict());
    }

    ObjectNode toJson() {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("helps", helps()).put("learned_from", learnedFrom);
        json.set("held_out", comparison().toJson());
        return json.set("held_out_arrivals", new Comparison(List.of(before.toDoor(), after.toDoor())).toJson());
    }

    private Comparison comparison() {
        return new Comparison(List.of(before.toDelivery(), after.toDelivery()));
    }
}
