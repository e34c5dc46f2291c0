package couriereta.training;

import couriereta.advance.Cores;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.estimate.Scorer;
import couriereta.fix.Reading;
import couriereta.ingest.Archive;
import couriereta.memory.MemoryStream;
import couriereta.notify.Change;
import couriereta.notify.RowChange;
import couriereta.recording.DeliverySchedule;
import couriereta.schedule.MemoryPipeline;
import couriereta.warnings.WarningLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One estimator's pipeline, and somebody who hears its news, and looks at its rows once a minute. */
final class Dispatcher {
    /** Halfway between two runs of watch, so that its rows are neither at their freshest nor at their oldest. */
    private static final Duration AFTER_WATCH = Duration.ofSeconds(30);

    private final MemoryPipeline pipeline;
    private final MemoryStream stream;
    private @Nullable Truth truth;
    private Consumer<Look> looks = look -> {};
    private Consumer<Look> unknownLooks = look -> {};
    private Consumer<RowChange> rowChanges = change -> {};
    private @Nullable WarningLog log;
    private @Nullable Instant nextLook;

    Dispatcher(Playback playback, Scorer scorer, Cores cores) {
        pipeline = new MemoryPipeline(playback.settings(), playback.decoder(), scorer, Archive.NONE, cores);
        stream = pipeline.stream();
    }

    MemoryPipeline pipeline() {
        return pipeline;
    }

    /** Looks at the deliveries that were to be made. */
    void lookAt(Truth made, Consumer<Look> consumer) {
        truth = made;
        looks = consumer;
    }

    /** Looks at the orders that were to end as unknown too. */
    void lookAtUnknown(Consumer<Look> consumer) {
        unknownLooks = consumer;
    }

    void onRowChange(Consumer<RowChange> consumer) {
        rowChanges = consumer;
    }

    /** Gets the news from now on, until {@link #finish}. */
    WarningLog listen() {
        WarningLog fresh = new WarningLog();
        listen(fresh);
        return fresh;
    }

    void listen(WarningLog into) {
        log = into;
    }

    boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        lookIfDueBefore(now);
        boolean inDoubt = pipeline.refresh(now, orders);
        passOnChanges();
        return inDoubt;
    }

    void watch(Instant now) {
        lookIfDueBefore(now);
        pipeline.watch(now);
        passOnChanges();
        nextLook = now.plus(AFTER_WATCH);
    }

    void ingest(Instant now, List<Reading> readings) {
        lookIfDueBefore(now);
        pipeline.ingestDecoded(now, readings);
        passOnChanges();
    }

    /** Takes the last look. What follows the end of a recording is not its couriers' silence. */
    void finish() {
        lookIfDueBefore(Instant.MAX);
        log = null;
    }

    private void passOnChanges() {
        List<RowChange> rows = stream.take();
        List<Change> changes = new ArrayList<>(rows);
        changes.addAll(stream.takeIncidents());
        rows.forEach(rowChanges);
        WarningLog open = log;
        if (open != null) {
            changes.forEach(change -> change.notifications().forEach(open::add));
        }
    }

    private void lookIfDueBefore(Instant now) {
        Instant at = nextLook;
        if (truth == null || at == null || !at.isBefore(now)) {
            return;
        }
        nextLook = null;
        for (EtaRow row : pipeline.memory().rows.items().values()) {
            if (row.stop().planned() || row.stop().problem() == Problem.BAD_DESTINATION) {
                continue;
            }
            Truth.Stage made = truth.at(row.deliveryId(), at);
            Truth.Stage stage = made == null ? truth.unknownAt(row.deliveryId(), at) : made;
            if (stage != null) {
                (made == null ? unknownLooks : looks).accept(new Look(at, row, stage.completed()));
            }
        }
    }
}
