package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.legacy.OldClaims;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.watch.WatchReport;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/** Re-scores the fleet by the clock and publishes its gauges. The event is the schedule's, or a shard's. */
public final class WatchHandler implements RequestHandler<Object, Object> {
    /** What an earlier release left must not keep watch from its own work. */
    private static final Duration UPGRADE_TIME = Duration.ofSeconds(15);

    private final Platform platform;
    private final CurrentModel model;
    private final IngestHandler ingest;
    private final Primer primer;

    public WatchHandler() {
        this(Platform.fromEnvironment());
        primer.start();
    }

    public WatchHandler(Platform platform) {
        this.platform = platform;
        model = new CurrentModel(platform);
        ingest = new IngestHandler(platform, model);
        primer = Primer.ofTables(platform);
    }

    @Override
    public Object handleRequest(@Nullable Object event, Context context) {
        return ShardInvocations.answer(event, () -> platform.watch("watch", model, context), () -> run(context));
    }

    /** The scheduled run. Returns its counts by metric. */
    public Map<String, Long> run(Context context) {
        Calls calls = platform.calls(context).within(UPGRADE_TIME);
        Telemetry telemetry = platform.telemetry("watch", context);
        try {
            ingest.applyHeldFixes(calls, context);
            new OldClaims(platform.stores(calls).couriers(), platform.tracks(calls))
                    .copyOnce(
                            platform.clock().instant(),
                            platform.settings().couriers().stateTtl());
        } catch (SdkException failure) {
            telemetry.warn("what an earlier release left waits for the next run", Map.of("error", failure.toString()));
        }
        WatchReport report = platform.watch("watch", model, context).run();
        telemetry.logBugs(report.faults().bugs());
        report.byLevel().forEach((level, count) -> telemetry.publish(Metric.DELIVERIES_BY_LEVEL, level, count));
        report.bySignal().forEach((signal, count) -> telemetry.publish(Metric.DELIVERIES_BY_SIGNAL, signal, count));
        report.byProblem().forEach((problem, count) -> telemetry.publish(Metric.DELIVERIES_BY_PROBLEM, problem, count));
        report.incidents().forEach((level, count) -> telemetry.publish(Metric.INCIDENTS_BY_LEVEL, level, count));
        Map<Metric, Long> counts = new EnumMap<>(Metric.class);
        counts.put(Metric.AT_RISK, report.atRisk());
        counts.put(Metric.OPEN_INCIDENTS, report.openIncidents());
        counts.put(Metric.PLANNED_DELIVERIES, report.planned());
        counts.put(Metric.DELIVERIES_UNDER_WAY, report.underWay());
        counts.put(Metric.COURIERS_UNDER_WAY, (long) report.summary().followed());
        counts.put(Metric.PAST_PROMISE, report.pastPromise());
        counts.put(Metric.ROWS_RESCORED, (long) report.written());

        counts.put(Metric.UNREADABLE_ITEMS, (long) report.faults().unreadableItems());
        counts.put(Metric.INTERNAL_ERRORS, (long) report.faults().bugs().size());
        if (report.cacheAge() != null) {
            counts.put(Metric.CACHE_AGE, report.cacheAge().toSeconds());
        }
        telemetry.finish(counts);
        return Metric.named(counts);
    }
}
