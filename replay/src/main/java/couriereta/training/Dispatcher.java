package couriereta.training;

import couriereta.advance.Cores;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.estimate.Scorer;
import couriereta.fix.Reading;
import couriereta.ingest.Archive;
import couriereta.lambda.decode.FixDecoder;
import couriereta.memory.MemoryStream;
import couriereta.recording.DeliverySchedule;
import couriereta.schedule.MemoryPipeline;
import couriereta.settings.Settings;
import couriereta.warnings.WarningLog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One estimator's pipeline, and somebody who looks at its rows once a minute. */
final class Dispatcher {
    /** Halfway between two runs of watch, so that its rows are neither at their freshest nor at their oldest. */
    private static final Duration AFTER_WATCH = Duration.ofSeconds(30);

    private final MemoryPipeline pipeline;
    private final Truth truth;
    private final Consumer<Look> looks;
    private @Nullable Instant nextLook;
    private Consumer<Look> unknownLooks = look -> {};
    private Runnable afterInvocation = () -> {};

    Dispatcher(Settings settings, FixDecoder decoder, Scorer scorer, Truth truth, Consumer<Look> looks) {
        pipeline = new MemoryPipeline(settings, decoder, scorer, Archive.NONE, Cores.ONE);
        this.truth = truth;
        this.looks = looks;
    }

    MemoryPipeline pipeline() {
        return pipeline;
    }

    /** Looks at the orders that were to end as unknown too. */
    void lookAtUnknown(Consumer<Look> consumer) {
        unknownLooks = consumer;
    }

    /** Gets the news from now on. */
    WarningLog listen() {
        WarningLog log = new WarningLog();
        MemoryStream stream = pipeline.stream();
        afterInvocation = () -> {
            stream.take().forEach(change -> change.notifications().forEach(log::add));
            stream.takeIncidents().forEach(change -> change.notifications().forEach(log::add));
        };
        return log;
    }

    boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        lookIfDueBefore(now);
        boolean inDoubt = pipeline.refresh(now, orders);
        afterInvocation.run();
        return inDoubt;
    }

    void watch(Instant now) {
        lookIfDueBefore(now);
        pipeline.watch(now);
        afterInvocation.run();
        nextLook = now.plus(AFTER_WATCH);
    }

    void ingest(Instant now, List<Reading> readings) {
        lookIfDueBefore(now);
        pipeline.ingestDecoded(now, readings);
        afterInvocation.run();
    }

    /** Takes the last look. What follows the end of a recording is not its couriers' silence. */
    void finish() {
        lookIfDueBefore(Instant.MAX);
    }

    private void lookIfDueBefore(Instant now) {
        Instant at = nextLook;
        if (at == null || !at.isBefore(now)) {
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
