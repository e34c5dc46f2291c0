package couriereta.estimate;

import couriereta.trees.Forest;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Boosted trees that correct the estimator's time to a door, and give its range. Each forest answers on the scale of
 * {@link #targetOf}.
 *
 * @param ordersDoors whether a guessed order gives way to the trees' times, and not they to it
 * @param priors with {@code urbanFactor} and {@code doorTime}: what the estimator was run with in training, and so is in use
 * @param learnedUntil the last delivery that it saw
 * @param importance each input's share of what the splits gained, for people
 */
public record LearnedModel(
        boolean ordersDoors,
        Priors priors,
        double urbanFactor,
        Duration doorTime,
        Instant learnedUntil,
        TrainingRange seen,
        Forest earliest,
        Forest likely,
        Forest latest,
        Map<Input, Double> importance) {
    /** Keeps the last minutes before a door from swinging the ratio. */
    public static final double SLACK_MINUTES = 2;

    /** No answer, however a file was edited, leaves the calendar. */
    private static final double MOST_CORRECTION = 5;

    public LearnedModel {
        if (!(urbanFactor >= 1)
                || doorTime.isNegative()
                || doorTime.compareTo(Duration.ofDays(30)) > 0
                || urbanFactor > 1e6) {
            throw new IllegalArgumentException(
                    "the model's urban_factor or door_seconds is no value that the settings could have");
        }
        importance = importance.entrySet().stream()
                .filter(input -> input.getValue() > 0)
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The logarithm of the true time over the estimator's, which is {@link Input#CHOICE_MINUTES}. */
    public static float targetOf(double minutes, double unlearnedMinutes) {
        return (float) Math.log((minutes + SLACK_MINUTES) / (unlearnedMinutes + SLACK_MINUTES));
    }

    /** Whether it may have learned from a delivery that was made then. */
    public boolean hasSeen(Instant deliveredAt) {
        return !deliveredAt.isAfter(learnedUntil);
    }

    /** Null for a situation that is far outside what it has seen. */
    @Nullable
    Arrival arrival(Situation situation, ZoneId zone) {
        float[] inputs = situation.inputs(zone);
        if (!seen.covers(inputs)) {
            return null;
        }
        float middle = likely.predict(inputs);
        return new Arrival(
                timeOf(middle, situation),
                timeOf(Math.min(middle, earliest.predict(inputs)), situation),
                timeOf(Math.max(middle, latest.predict(inputs)), situation));
    }

    private static Instant timeOf(float target, Situation situation) {
        double minutes = (situation.choiceMinutes() + SLACK_MINUTES) * Math.exp(Math.min(MOST_CORRECTION, target))
                - SLACK_MINUTES;
        return situation.from().plusMillis(Math.round(Math.max(0, minutes) * 60_000));
    }
}
