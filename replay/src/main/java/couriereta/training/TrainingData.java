package couriereta.training;

import couriereta.estimate.Calibration;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.Scorer;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import couriereta.training.boosting.Example;
import couriereta.training.boosting.Trainer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * What one pass over a recording teaches.
 *
 * @param summary what the recording held, for people
 * @param deliveries those that had an ETA, in order of delivery
 * @param examples in the same order
 */
record TrainingData(
        Recording recording,
        String summary,
        List<FlagHistory> deliveries,
        List<Example> examples,
        DeliveryDays days,
        Target target,
        LearnedModel.Recipe recipe,
        Detours detours) {
    private static final int FEWEST_DELIVERIES = 10;

    /** Of the deliveries that a model learns from, the latest share, on which it is sized. */
    private static final double CHECKED_SHARE = 0.2;

    static TrainingData of(Recording recording) {
        Settings settings = recording.settings();
        Scorecard scored = new Scorecard("all");
        Target target = recording.truth().toLearn();
        TrainingDataCollector collector =
                new TrainingDataCollector(target, settings.timeZone(), TrainingDataCollector.MOST_EXAMPLES);
        Detours detours = new Detours(recording.truth());
        Dispatcher dispatcher = recording.dispatcher(Scorer.teaching(settings.eta(), collector::see), look -> {
            scored.add(look);
            collector.look(look);
        });
        dispatcher.lookAtUnknown(collector::lookAtUnknown);
        dispatcher.pipeline().memory().rows.observeWith(detours);
        String summary = recording.summarize(recording.play("Reading (1 of 5)", List.of(dispatcher)), scored);
        List<FlagHistory> deliveries = scored.histories();
        if (deliveries.size() < FEWEST_DELIVERIES) {
            throw new UsageException("calibrating needs at least " + FEWEST_DELIVERIES
                    + " completed deliveries with an ETA, and a few thousand to do well; found " + deliveries.size());
        }
        return new TrainingData(
                recording,
                summary,
                deliveries,
                collector.examples(),
                recording.daysOf(scored),
                target,
                collector.recipe(),
                detours);
    }

    Completed delivery(int place) {
        return deliveries.get(place).completed();
    }

    /** Those of the earliest so many deliveries. There is at least one. */
    private List<Example> examplesOf(int earliest) {
        int last = delivery(earliest - 1).number();
        List<Example> found =
                examples.stream().filter(example -> example.delivery() <= last).toList();
        if (found.isEmpty()) {
            throw new UsageException("nothing to learn from: no courier was seen on the way to any of the earliest "
                    + earliest + " deliveries");
        }
        return found;
    }

    /** For models of the earliest so many deliveries, or more. */
    Trainer trainerFor(int earliest, String task) {
        int fitted = days.startNear(earliest - (int) (earliest * CHECKED_SHARE), 1, days.before(earliest) - 1);
        List<Example> all = examplesOf(earliest);
        List<Example> earlier = examplesOf(fitted);
        return Trainer.sizedOn(earlier, all.subList(earlier.size(), all.size()), task);
    }

    /** When the last of the earliest so many deliveries was made. */
    Instant endOf(int earliest) {
        return Collections.max(deliveries.subList(0, earliest).stream()
                .map(history -> history.completed().deliveredAt())
                .toList());
    }

    /** From the earliest so many deliveries. */
    Calibration learn(Trainer trainer, int earliest, String task) {
        Settings settings = recording.settings();
        return detours.with(
                trainer.train(examplesOf(earliest), settings.eta(), recipe, endOf(earliest), task),
                settings.timeZone());
    }

    /** What a model of all the deliveries is learned from, as a sentence. */
    String origin() {
        return "Learned from %d looks at %d deliveries of %s."
                .formatted(examples.size(), deliveries.size(), days.describe());
    }
}
