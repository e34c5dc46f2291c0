package couriereta.training;

import couriereta.estimate.LearnedModel;
import couriereta.text.Numbers;
import couriereta.warnings.ShiftFigures;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which deliveries {@code evaluate} scores, and what it concludes. A model looks better than it is on those that it has learned from.
 *
 * @param target what the model learned; without one, {@code delivered_at}
 * @param after deliveries up to this time are left out
 * @param seen how many deliveries the model may have learned from
 */
record Evaluation(Target target, Instant after, long seen, long completed) {
    /** With fewer than this left, there is nothing to score but what the model has seen. */
    private static final int FEWEST = 10;

    static Evaluation of(Truth truth, @Nullable LearnedModel model) {
        List<Completed> all = truth.completed();
        long seen = all.stream()
                .filter(made -> model != null && model.hasSeen(made.deliveredAt()))
                .count();
        Target target = model != null && model.recipe().ofArrivals() ? Target.ARRIVAL : Target.DELIVERED_AT;
        return model != null && seen > 0 && all.size() - seen >= FEWEST
                ? new Evaluation(target, model.learnedUntil(), seen, all.size() - seen)
                : new Evaluation(target, Instant.MIN, seen, all.size());
    }

    Optional<Look> toScore(Look look) {
        return Optional.ofNullable(look.completed().deliveredAt().isAfter(after) ? target.heldAgainst(look) : null);
    }

    boolean isOnTrainingData() {
        return seen > 0 && after.equals(Instant.MIN);
    }

    long leftOut() {
        return isOnTrainingData() ? 0 : seen;
    }

    Conclusion conclude(Contender adaptive, @Nullable Contender calibrated, DeliveryDays days) {
        String data = "The data has %d deliveries of %s."
                .formatted(adaptive.etas().deliveries().size(), days.describe());
        if (calibrated == null) {
            ShiftFigures.Warnings incidents = adaptive.incidents();
            return new Conclusion(
                    "The ETAs would have been %s minutes off on average.".formatted(Numbers.fixed(adaptive.error(), 2)),
                    List.of(
                            "Dispatchers would have had %d false and %d right incidents in %d shifts. They warned of %d of the %d late stops."
                                    .formatted(
                                            incidents.wrong(),
                                            incidents.right(),
                                            adaptive.shifts().count(),
                                            incidents.caught(),
                                            adaptive.shifts().lateStops()),
                            data));
        }
        Rivalry rivalry = new Rivalry(calibrated, adaptive);
        Conclusion conclusion = new Conclusion(
                headline(rivalry),
                List.of(
                        rivalry.describeAlarms(),
                        rivalry.describeEtas(),
                        target == Target.ARRIVAL ? data + " " + Target.OF_ARRIVALS : data));
        return leftOut() == 0
                ? conclusion
                : conclusion.and(
                        "Left out: the %d deliveries up to %s, which is the time that the model has learned from."
                                .formatted(seen, after));
    }

    private String headline(Rivalry rivalry) {
        if (isOnTrainingData()) {
            return "No verdict: %d of these %d deliveries are from the time that the model has learned from, so it looks better here than it is. Evaluate it on later days."
                    .formatted(seen, completed);
        }
        int deliveries = rivalry.model().etas().deliveries().size();
        if (deliveries < Judgement.FEWEST_HELD_OUT) {
            return "No verdict: it takes %d deliveries to tell whether the calibration is better, and there are %d."
                    .formatted(Judgement.FEWEST_HELD_OUT, deliveries);
        }
        List<String> objections = rivalry.objections();
        return objections.isEmpty()
                ? "On this data, the calibration is better than none."
                : "On this data, the calibration is no better than none: " + String.join("; ", objections) + ".";
    }
}
