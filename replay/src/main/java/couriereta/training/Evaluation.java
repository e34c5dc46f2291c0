package couriereta.training;

import couriereta.estimate.LearnedModel;
import couriereta.text.Numbers;
import couriereta.warnings.ShiftFigures;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which deliveries {@code evaluate} scores, and what it concludes. A model looks better than it is on those that it has learned from.
 *
 * @param after deliveries up to this time are left out
 * @param seen how many deliveries the model may have learned from
 */
record Evaluation(Instant after, long seen, long completed) {
    /** With fewer than this left, there is nothing to score but what the model has seen. */
    private static final int FEWEST = 10;

    static Evaluation of(Truth truth, @Nullable LearnedModel model) {
        List<Completed> all = truth.completed();
        long seen = all.stream()
                .filter(made -> model != null && model.hasSeen(made.deliveredAt()))
                .count();
        return model != null && seen > 0 && all.size() - seen >= FEWEST
                ? new Evaluation(model.learnedUntil(), seen, all.size() - seen)
                : new Evaluation(Instant.MIN, seen, all.size());
    }

    boolean scores(Look look) {
        return look.completed().deliveredAt().isAfter(after);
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
        Conclusion conclusion =
                new Conclusion(headline(rivalry), List.of(rivalry.describeAlarms(), rivalry.describeEtas(), data));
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
        List<String> objections = rivalry.objections();
        return objections.isEmpty()
                ? "On this data, the calibration is better than none."
                : "On this data, the calibration is no better than none: " + String.join("; ", objections) + ".";
    }
}
