package couriereta.training;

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

/** Gathers what there is to learn from a recording, in a fixed space: an even sample of the looks, once a minute. */
final class TrainingDataCollector {
    /** Bounds the heap, and the time that training takes. */
    static final int MOST_EXAMPLES = 200_000;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box millions of values.
    private record Question(Completed completed, float[] inputs, Instant from) {}

    private final Target target;
    private final ZoneId zone;
    private final int most;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Question> questions = new ArrayList<>();

    /** The latest situation of each delivery in a run of watch. */
    private final Map<String, Situation> situations = new HashMap<>();

    private long offered;

    TrainingDataCollector(Target target, ZoneId zone, int most) {
        this.target = target;

        this.zone = zone;
        this.most = most;
    }

    /** For {@link Scorer#teaching}. */
    void see(Delivery stop, Situation situation) {
        situations.put(stop.id(), situation);
    }

    /** Takes the situation that the row was last scored in. A lost courier's says nothing about travel. */
    void look(Look look) {
        Situation situation = situations.remove(look.row().deliveryId());
        // A row without an ETA was scored in no situation: this one is from before the stop was planned.
        if (situation == null
                || look.row().forecast() == null
                || look.hasArrived()
                || !look.at().isBefore(target.in(look.completed()))
                || look.row().signal() == Signal.LOST) {
            return;
        }
        long place = offered++ < most ? questions.size() : random.nextLong(offered);
        if (place < most) {
            Question question = new Question(look.completed(), situation.inputs(zone), situation.from());
            if (place == questions.size()) {
                questions.add(question);
            } else {
                questions.set((int) place, question);
            }
        }
    }

    /** In order of delivery. */
    List<Example> examples() {
        return questions.stream()
                .map(question -> {
                    Completed completed = question.completed();

                    return new Example(completed.number(), question.inputs(), (float)
                            Math.max(0, Minutes.between(question.from(), target.in(completed))));
                })
                .sorted(Comparator.comparingInt(Example::delivery))
                .toList();
    }
}
