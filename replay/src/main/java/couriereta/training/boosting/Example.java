package couriereta.training.boosting;

import couriereta.estimate.LearnedModel;

/**
 * One look at one stop, and how long it then really took.
 *
 * @param delivery its place in the order of delivery
 * @param scaleMinutes the time that the trees correct
 * @param atLeast whether the courier was never seen to arrive, so that it may have taken any longer time
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box millions of values.
public record Example(int delivery, float[] inputs, double scaleMinutes, float minutes, boolean atLeast) {
    float target() {
        return LearnedModel.targetOf(minutes, scaleMinutes);
    }

    /** By how much this answer falls short. One that is later than a lower bound is not known to be wrong. */
    float missedBy(float answer) {
        float missed = target() - answer;
        return atLeast ? Math.max(0, missed) : missed;
    }

    /** A relative error costs more minutes far from the door. In full, that would leave the last minutes to chance. */
    double weight() {
        return Math.sqrt(scaleMinutes + LearnedModel.SLACK_MINUTES);
    }
}
