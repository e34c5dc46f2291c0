package couriereta.replay.accuracy;

import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.pipeline.IngestReport;
import couriereta.settings.Settings;
import java.util.List;

/**
 * What a recording teaches. It is played twice: to gather the trips, and to try what the earlier ones taught.
 *
 * @param calibration learned from all the deliveries
 * @param origin what it was learned from, as a sentence
 */
record Lesson(String summary, Trial trial, Calibration calibration, String origin) {
    static Lesson of(RecordingOptions options, Recording recording, Trial.Holdout holdout) {
        Settings settings = recording.settings();
        Scorecard scored = new Scorecard("all");
        TripSampler sampler = new TripSampler(recording.truth(), settings);
        Dispatcher dispatcher = recording.dispatcher(Estimator.Kind.ADAPTIVE, Calibration.NONE, scored::add);
        dispatcher.pipeline().memory().rows.observeWith(sampler);
        IngestReport fixes = recording.play("Learning (1 of 2)", List.of(dispatcher));
        String summary = options.summarize(fixes, scored, recording.truth());

        List<Completed> deliveries = scored.deliveries();
        List<Trip> trips = sampler.finish();
        Calibrator calibrator = new Calibrator(settings.eta(), settings.timeZone());
        String origin = "Learned from %d trips among %d deliveries, %s to %s."
                .formatted(
                        trips.size(),
                        deliveries.size(),
                        deliveries.get(0).deliveredAt(),
                        deliveries.get(deliveries.size() - 1).deliveredAt());
        Trial trial = Trial.of(recording, deliveries, trips, sampler.seenArrivals(), holdout, calibrator);
        return new Lesson(summary, trial, calibrator.learn(trips), origin);
    }
}
