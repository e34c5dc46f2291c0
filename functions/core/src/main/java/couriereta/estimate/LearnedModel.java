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
 * @param urbanFactor and {@code doorTime}: what the estimator was run with in training, and so is in use
 * @param learnedUntil the last delivery that it saw
 * @param importance each input's share of what the splits gained, for people
 */
public record LearnedModel(
        Recipe recipe,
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

    /**
     * How the trees were trained, and so how they must be used.
     *
     * @param priors of the estimator that they correct
     * @param ordersDoors whether a guessed order gives way to their times, and not they to it
     * @param ofArrivals whether they learned when couriers arrived, and not when the orders were closed
     * @param ofScans whether most of the fleet's phones report only at doors
     */
    public record Recipe(Priors priors, boolean ordersDoors, boolean ofArrivals, boolean ofScans) {
        /** Any time would do: the trees' base makes up for it. */
        private static final double FIXED_SCALE_MINUTES = 60;

        /** Of the models that are trained today. */
        public static Recipe current(boolean ofArrivals, boolean ofScans) {
            return new Recipe(Priors.STEADY, true, ofArrivals, ofScans);
        }

        /**
         * The minutes that the trees correct. Where the order is given, that is the estimator's time to this door. From scans alone, that
         * time jumps at every door, so it is just one of the inputs.
         */
        public double scaleOf(float[] inputs) {
            return ofScans ? FIXED_SCALE_MINUTES : inputs[Input.CHOICE_MINUTES.place()];
        }
    }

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

    /** The logarithm of the true time over the time that is corrected. */
    public static float targetOf(double minutes, double scaleMinutes) {
        return (float) Math.log((minutes + SLACK_MINUTES) / (scaleMinutes + SLACK_MINUTES));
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
        double scale = recipe.ordersDoors() ? recipe.scaleOf(inputs) : situation.unlearnedMinutes();
        float middle = likely.predict(inputs);
        return new Arrival(
                timeOf(middle, scale, situation),
                timeOf(Math.min(middle, earliest.predict(inputs)), scale, situation),
                timeOf(Math.max(middle, latest.predict(inputs)), scale, situation));
    }

    private static Instant timeOf(float target, double scaleMinutes, Situation situation) {
        double minutes = (scaleMinutes + SLACK_MINUTES) * Math.exp(Math.min(MOST_CORRECTION, target)) - SLACK_MINUTES;
        return situation.from().plusMillis(Math.round(Math.max(0, minutes) * 60_000));
    }
}
