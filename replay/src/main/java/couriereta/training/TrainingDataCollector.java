package couriereta.training;

import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.Scorer;
import couriereta.estimate.Signal;
import couriereta.estimate.Situation;
import couriereta.route.Delivery;
import couriereta.training.boosting.Example;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Gathers what there is to learn from a recording, in a fixed space: an even sample of the looks, once a minute. */
final class TrainingDataCollector {
    /** Bounds the heap, and the time that training takes. */
    static final int MOST_EXAMPLES = 200_000;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box millions of values.
    private record Sample(int delivery, float[] inputs, float minutes, boolean atLeast) {}

    private final Target target;
    private final ZoneId zone;
    private final int most;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Sample> samples = new ArrayList<>();

    /** For each delivery, one of the last two situations since it was looked at. */
    private final Map<String, Situation> situations = new HashMap<>();

    private final Map<String, Situation> latest = new HashMap<>();
    private long offered;

    TrainingDataCollector(Target target, ZoneId zone, int most) {
        this.target = target;

        this.zone = zone;
        this.most = most;
    }

    /** For {@link Scorer#teaching}. */
    void see(Delivery stop, Situation situation) {
        // The moment between an order's closing and its scan is never looked at, but a flag that is raised in it stays
        // up.
        Situation before = latest.put(stop.id(), situation);
        situations.put(stop.id(), before != null && random.nextBoolean() ? before : situation);
    }

    /** Takes a situation that the row was just scored in. */
    void look(Look look) {
        Situation situation = take(look);
        // Between scans, any courier may seem lost. A phone that sends a track and then falls silent says nothing about
        // travel.
        if (situation != null && (situation.hasScansOnly() || look.row().signal() != Signal.LOST)) {
            offer(look, situation, target.in(look.completed()), false);
        }
    }

    /**
     * An order that leaves the table unseen is no arrival. But where the only fixes are scans, such orders are common, and are those
     * that stay open longest. To leave them out would make the model too hopeful, so it learns that the courier had not come by then.
     */
    void lookAtUnknown(Look look) {
        Situation situation = take(look);
        if (situation != null && situation.hasScansOnly()) {
            offer(look, situation, look.completed().deliveredAt(), true);
        }
    }

    private @Nullable Situation take(Look look) {
        latest.remove(look.row().deliveryId());
        return situations.remove(look.row().deliveryId());
    }

    private void offer(Look look, Situation situation, Instant truth, boolean atLeast) {
        // A row without an ETA was scored in no situation: this one is from before the stop was planned.
        if (look.row().forecast() == null || look.hasArrived() || !look.at().isBefore(truth)) {
            return;
        }
        long place = offered++ < most ? samples.size() : random.nextLong(offered);
        if (place < most) {
            float minutes = (float) Math.max(0, Minutes.between(situation.from(), truth));
            Sample sample = new Sample(look.completed().number(), situation.inputs(zone), minutes, atLeast);
            if (place == samples.size()) {
                samples.add(sample);
            } else {
                samples.set((int) place, sample);
            }
        }
    }

    /** For a model of these examples. */
    LearnedModel.Recipe recipe() {
        long ofScans = samples.stream()
                .filter(sample -> sample.inputs()[Input.SCANS_ONLY.place()] > 0)
                .count();
        return LearnedModel.Recipe.current(target == Target.ARRIVAL, ofScans * 2 > samples.size());
    }

    /** In order of delivery. */
    List<Example> examples() {
        LearnedModel.Recipe recipe = recipe();
        return samples.stream()
                .filter(sample -> recipe.ofScans() || !sample.atLeast())
                .map(sample -> new Example(
                        sample.delivery(),
                        sample.inputs(),
                        recipe.scaleOf(sample.inputs()),
                        sample.minutes(),
                        sample.atLeast()))
                .sorted(Comparator.comparingInt(Example::delivery))
                .toList();
    }
}
