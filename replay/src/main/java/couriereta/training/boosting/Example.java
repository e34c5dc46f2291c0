package couriereta.training.boosting;

import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;

/**
 * One look at one stop, and how long it then really took.
 *
 * @param delivery its place in the order of delivery
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box millions of values.
public record Example(int delivery, float[] inputs, float minutes) {
    float unlearnedMinutes() {
        return inputs[Input.CHOICE_MINUTES.place()];
    }

    float target() {
        return LearnedModel.targetOf(minutes, unlearnedMinutes());
    }

    /** A relative error costs more minutes far from the door. In full, that would leave the last minutes to chance. */
    double weight() {
        return Math.sqrt(unlearnedMinutes() + LearnedModel.SLACK_MINUTES);
    }
}
