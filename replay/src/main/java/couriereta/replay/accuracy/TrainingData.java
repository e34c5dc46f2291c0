package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.replay.learn.Example;
import couriereta.replay.learn.Trainer;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What one pass over a recording teaches.
 *
 * @param summary what the recording held, for people
 * @param deliveries those that had an ETA, in order of delivery
 * @param examples in the same order
 * @param seenArrivals when couriers were seen to reach the doors, by the deliveries' numbers
 */
record TrainingData(
        Recording recording,
        String summary,
        List<FlagHistory> deliveries,
        List<Example> examples,
        Map<Integer, Instant> seenArrivals,
        Detours detours) {
    private static final int FEWEST_DELIVERIES = 10;

    static TrainingData of(Recording recording) {
        Settings settings = recording.settings();
        Scorecard scored = new Scorecard("all");
        TrainingDataCollector collector =
                new TrainingDataCollector(settings.timeZone(), TrainingDataCollector.MOST_EXAMPLES);
        Detours detours = new Detours(recording.truth());
        Dispatcher dispatcher = recording.dispatcher(Scorer.teaching(settings.eta(), collector::see), look -> {
            scored.add(look);
            collector.look(look);
        });
        dispatcher.pipeline().memory().rows.observeWith(detours);
        String summary = recording.summarize(recording.play("Reading (1 of 5)", List.of(dispatcher)), scored);
        List<FlagHistory> deliveries = scored.histories();
        if (deliveries.size() < FEWEST_DELIVERIES) {
            throw new UsageException("calibrating needs at least " + FEWEST_DELIVERIES
                    + " completed deliveries with an ETA, and a few thousand to do well; found " + deliveries.size());
        }
        return new TrainingData(
                recording, summary, deliveries, collector.examples(), collector.seenArrivals(), detours);
    }

    Completed delivery(int place) {
        return deliveries.get(place).completed();
    }

    /** Those of the earliest so many deliveries. There is at least one. */
    List<Example> examplesOf(int earliest) {
        int last = delivery(earliest - 1).number();
        List<Example> found =
                examples.stream().filter(example -> example.delivery() <= last).toList();
        if (found.isEmpty()) {
            throw new UsageException("nothing to learn from: no courier was seen on the way to any of the earliest "
                    + earliest + " deliveries");
        }
        return found;
    }

    /** From the earliest so many deliveries. */
    Calibration learn(Trainer trainer, int earliest, String task) {
        Settings settings = recording.settings();
        Instant until = Collections.max(deliveries.subList(0, earliest).stream()
                .map(history -> history.completed().deliveredAt())
                .toList());
        return detours.with(trainer.train(examplesOf(earliest), settings.eta(), until, task), settings.timeZone());
    }

    /** What a model of all the deliveries is learned from, as a sentence. */
    String origin() {
        return "Learned from %d looks at %d deliveries, %s to %s."
                .formatted(
                        examples.size(),
                        deliveries.size(),
                        delivery(0).deliveredAt(),
                        delivery(deliveries.size() - 1).deliveredAt());
    }
}
