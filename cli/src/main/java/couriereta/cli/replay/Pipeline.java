package couriereta.cli.replay;

import com.amazonaws.services.lambda.runtime.Context;
import couriereta.cli.files.DeliverySchedule;
import couriereta.cli.files.TopicRecord;
import couriereta.cli.local.CapacityMeter;
import couriereta.cli.local.KafkaEvents;
import couriereta.cli.local.LocalContext;
import couriereta.cli.local.LocalStack;
import couriereta.cli.local.ManualClock;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.telemetry.Metric;
import couriereta.pipeline.IngestReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntConsumer;

/** The three real handlers on a local stack, and the sum of what they report. */
final class Pipeline implements Timeline.Functions {
    private static final Duration TIMEOUT = Duration.ofMinutes(14);
    private static final Duration SWEEP_EVERY = Duration.ofMinutes(10);

    private final LocalStack stack;
    private final RowLog rows;
    private final IntConsumer progress;
    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final CapacityMeter meter;
    private final IngestHandler ingest;
    private final RefreshHandler refresh;
    private final WatchHandler watch;
    private IngestHandler.Report total = new IngestHandler.Report(0, 0, IngestReport.NONE);
    private Instant nextSweep = Instant.MIN;

    /** {@code progress} is told the size of each finished batch. */
    Pipeline(LocalStack stack, RowLog rows, IntConsumer progress) {
        this.stack = stack;
        this.rows = rows;
        this.progress = progress;
        meter = new CapacityMeter(stack.settings().resources());
        Platform platform = stack.platform(clock, line -> {}, meter, rows);
        ingest = new IngestHandler(platform);
        refresh = new RefreshHandler(platform);
        watch = new WatchHandler(platform);
    }

    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        stack.deliveries().remove(orders.removed());
        stack.deliveries().put(orders.put());
        return refresh.handleRequest(null, invocation("refresh", now))
                        .getOrDefault(Metric.REMOVALS_IN_DOUBT.metricName(), 0L)
                > 0;
    }

    @Override
    public void watch(Instant now) {
        watch.handleRequest(null, invocation("watch", now));
        rows.flush();
        if (!now.isBefore(nextSweep)) {
            stack.dynamo().sweepExpired(now);
            nextSweep = now.plus(SWEEP_EVERY);
        }
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        IngestHandler.Report report = ingest.run(KafkaEvents.of(batch), invocation("ingest", now));
        rows.flush();
        total = new IngestHandler.Report(
                total.records() + report.records(),
                total.empty() + report.empty(),
                total.fixes().plus(withoutDelays(report.fixes())));
        progress.accept(batch.size());
    }

    /** They would grow with the file. */
    private static IngestReport withoutDelays(IngestReport fixes) {
        return new IngestReport(
                fixes.accepted(),
                fixes.duplicate(),
                fixes.idle(),
                fixes.rejectedByReason(),
                fixes.late(),
                fixes.unmatched(),
                fixes.breakersOpened(),
                fixes.unreadableItems(),
                List.of());
    }

    private Context invocation(String function, Instant now) {
        clock.set(now);
        return new LocalContext(function, TIMEOUT);
    }

    IngestHandler.Report total() {
        return total;
    }

    CapacityMeter meter() {
        return meter;
    }
}
