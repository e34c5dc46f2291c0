package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.estimate.Scorer;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.pipeline.Watch;
import couriereta.pipeline.WatchReport;
import couriereta.text.Shard;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Re-scores the fleet by the clock and publishes its gauges. The event is the schedule's, or that of one of its own {@link ShardCalls}. */
public final class WatchHandler implements RequestHandler<Object, Map<String, Long>> {
    private final Platform platform;
    private final Scorer scorer;
    private final IngestHandler ingest;
    private final Primer primer;

    public WatchHandler() {
        this(Platform.fromEnvironment());
        primer.start();
    }

    public WatchHandler(Platform platform) {
        this.platform = platform;
        scorer = platform.scorer();
        ingest = new IngestHandler(platform, scorer);
        primer = Primer.ofTables(platform);
    }

    @Override
    public Map<String, Long> handleRequest(@Nullable Object event, Context context) {
        Watch watch =
                new Watch(platform.settings(), scorer, platform.stores(platform.calls(context)), platform.clock());
        Shard shard = ShardCalls.shardOf(event);
        if (shard != null) {
            return ShardCalls.answerOf(watch.runShard(shard));
        }
        // First, or a courier whose last fixes are held would look silent for longer than they are.
        ingest.release(context);
        // Only Lambda's own context is of a function that can be invoked.
        WatchReport report = context.getInvokedFunctionArn().isEmpty()
                ? watch.run()
                : watch.run(shards -> ShardCalls.invokeAll(shards, platform, context));

        Telemetry telemetry = platform.telemetry("watch", context);
        report.byLevel().forEach((level, count) -> telemetry.publish(Metric.DELIVERIES_BY_LEVEL, level, count));
        report.bySignal().forEach((signal, count) -> telemetry.publish(Metric.DELIVERIES_BY_SIGNAL, signal, count));
        report.byProblem().forEach((problem, count) -> telemetry.publish(Metric.DELIVERIES_BY_PROBLEM, problem, count));
        Map<Metric, Long> counts = new EnumMap<>(Metric.class);
        counts.put(Metric.AT_RISK, report.atRisk());
        counts.put(Metric.PAST_PROMISE, report.pastPromise());
        counts.put(Metric.ROWS_RESCORED, (long) report.written());
        counts.put(Metric.ROWS_REMOVED, (long) report.removed());
        counts.put(Metric.UNREADABLE_ITEMS, (long) report.unreadableItems());
        counts.put(Metric.INTERNAL_ERRORS, (long) report.failedCouriers());
        if (report.cacheAge() != null) {
            counts.put(Metric.CACHE_AGE, report.cacheAge().toSeconds());
        }
        telemetry.finish(counts);
        return Metric.named(counts);
    }
}
