package couriereta.training;

import couriereta.advance.Cores;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.estimate.Scorer;
import couriereta.fix.Reason;
import couriereta.ingest.IngestReport;
import couriereta.recording.EventsFile;
import couriereta.settings.Settings;
import couriereta.settings.UsageException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A fleet's past fixes and deliveries, which can be played to dispatchers.
 *
 * @param name as the user gave it
 * @param note what the user should know of how it was put together; may be empty
 * @param warnings is told of faults in the events
 */
record Recording(String name, String note, Playback playback, Truth truth, PrintWriter warnings) {
    Settings settings() {
        return playback.settings();
    }

    Dispatcher dispatcher(Estimator.Kind kind, Calibration calibration, Consumer<Look> looks) {
        return dispatcher(new Scorer(kind, settings().eta(), calibration), looks);
    }

    Dispatcher dispatcher(Scorer scorer, Consumer<Look> looks) {
        Dispatcher dispatcher = new Dispatcher(playback, scorer, Cores.ONE);
        dispatcher.lookAt(truth, looks);
        return dispatcher;
    }

    /** Reads the events once for all the dispatchers, and returns what became of the fixes. */
    IngestReport play(String task, List<Dispatcher> dispatchers) {
        read(Instant.MIN, task, dispatchers, file -> file.warn(warnings));
        return dispatchers.get(0).pipeline().total().fixes();
    }

    /** Plays it again, without the records that were received before {@code start}. */
    void playFrom(Instant start, String task, List<Dispatcher> dispatchers) {
        read(start, task, dispatchers, file -> {});
    }

    private void read(Instant start, String task, List<Dispatcher> dispatchers, Consumer<EventsFile> onOpen) {
        playback.play(start, end -> start, task, new SideBySide(dispatchers), onOpen);
        dispatchers.forEach(Dispatcher::finish);
    }

    /** Of the deliveries that were scored; there is at least one. */
    DeliveryDays daysOf(Scorecard scored) {
        return DeliveryDays.of(
                scored.deliveries().stream().map(Completed::deliveredAt).toList(),
                settings().timeZone());
    }

    /** What the figures are made from. It refuses a recording that gave nothing to score. */
    String summarize(IngestReport fixes, Scorecard scored) {
        return summarize(fixes, scored, truth.completed().size());
    }

    /** {@code completed} is how many deliveries could have been scored. */
    String summarize(IngestReport fixes, Scorecard scored, long completed) {
        int estimated = scored.deliveries().size();
        if (estimated == 0) {
            throw new UsageException(name + ": no completed delivery had an ETA between its created_at and"
                    + " delivered_at. That takes a destination inside ETA_SERVICE_AREA, and a fix that is from its"
                    + " driver_id or names it. " + describe(fixes) + (" " + truth.describeLeftOut()).stripTrailing()
                    + " `courier-eta check` finds the cause.");
        }
        return (note + " " + describe(fixes) + " " + estimated + " of " + completed
                        + " completed deliveries had an ETA. " + truth.describeLeftOut())
                .strip();
    }

    private static String describe(IngestReport fixes) {
        List<String> reasons = new ArrayList<>();
        new TreeMap<>(fixes.rejectedByReason()).forEach((reason, count) -> reasons.add(count + " " + reason.label()));
        long outside = fixes.rejectedByReason().getOrDefault(Reason.OUTSIDE_AREA, 0L);
        return fixes.fixes() + " fixes read" + (reasons.isEmpty() ? "" : "; rejected: " + String.join(", ", reasons))
                + (outside * 10 > fixes.fixes() ? " (check ETA_SERVICE_AREA)." : ".");
    }
}
