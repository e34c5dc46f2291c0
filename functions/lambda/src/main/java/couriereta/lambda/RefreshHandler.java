package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.estimate.Scorer;
import couriereta.lambda.aurora.DataApiDeliverySource;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.pipeline.Refresh;
import couriereta.pipeline.Watch;
import couriereta.pipeline.WatchReport;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies the active deliveries from Aurora to the destinations cache. The event is the schedule's, or a {@link ChangeTick}. */
public final class RefreshHandler implements RequestHandler<Object, Map<String, Long>> {
    private static final int MOST_BAD_ROWS_LOGGED = 10;

    private final Platform platform;
    private final Scorer scorer;
    private final Primer primer;

    public RefreshHandler() {
        this(Platform.fromEnvironment());
        primer.register();
    }

    public RefreshHandler(Platform platform) {
        Resources.Database database = platform.settings().resources().database();
        require(Setting.DB_CLUSTER_ARN, database.clusterArn());
        require(Setting.DB_SECRET_ARN, database.secretArn());
        this.platform = platform;
        scorer = platform.scorer();
        primer = Primer.ofTables(platform);
    }

    private static void require(Setting setting, String value) {
        if (value.isEmpty()) {
            throw new InvalidSettingException(setting.variable() + " is not set, and refresh needs it to reach Aurora");
        }
    }

    @Override
    public Map<String, Long> handleRequest(@Nullable Object event, Context context) {
        Instant now = platform.clock().instant();
        ChangeTick tick = ChangeTick.of(event);
        Calls calls = platform.calls(context);
        if (tick == null) {
            Refresh.Report report = useCase(calls).run();
            Map<String, Long> counts = publish(report, platform.telemetry("refresh", context));
            if (follow(report, context, calls)) {
                ChangeTick.first(now).sendNext(platform, calls);
            }
            return counts;
        }
        // SQS may deliver a message twice, and late.
        if (tick.hasTime(now)
                && platform.stores(calls).destinations().markIfLater(DestinationStore.Mark.CHANGES_DUE, tick.due())
                && readChanges(context, calls.within(Duration.between(now, tick.until())))) {
            tick.sendNext(platform, calls);
        }
        return Map.of();
    }

    /** What a {@link ChangeTick} does, for a caller with a timer of its own. */
    public void readChanges(Context context) {
        readChanges(context, platform.calls(context));
    }

    private boolean readChanges(Context context, Calls calls) {
        Refresh.Report report = useCase(calls).readChanges();
        if (report.written() > 0) {
            platform.telemetry("refresh", context)
                    .publish(Map.of(Metric.DESTINATIONS_WRITTEN, (long) report.written()));
        }
        return follow(report, context, calls);
    }

    /** Takes changes to the rows, unless nothing is gained because watch is about to read everything. Returns whether changes are read. */
    private boolean follow(Refresh.Report report, Context context, Calls calls) {
        boolean sharded =
                report.active() + report.removed() > platform.settings().scale().shardDeliveries();
        if ((report.readsChanges() || sharded) && report.written() + report.removed() > 0) {
            WatchReport rows =
                    new Watch(platform.settings(), scorer, platform.stores(calls), platform.clock()).follow(report);
            platform.telemetry("refresh", context)
                    .publish(Map.of(
                            Metric.ROWS_RESCORED,
                            (long) rows.written(),
                            Metric.ROWS_REMOVED,
                            (long) rows.removed(),
                            Metric.INTERNAL_ERRORS,
                            (long) rows.failedCouriers()));
        }
        return report.readsChanges();
    }

    private Refresh useCase(Calls calls) {
        Settings settings = platform.settings();
        DeliverySource source = new DataApiDeliverySource(
                platform.clients().dataApi(), settings.resources().database(), settings.timeZone(), calls);
        return new Refresh(source, platform.stores(calls).destinations(), settings, platform.clock());
    }

    private static Map<String, Long> publish(Refresh.Report report, Telemetry telemetry) {
        DeliverySource.Listing listing = report.listing();
        listing.badRows().stream()
                .limit(MOST_BAD_ROWS_LOGGED)
                .forEach(row ->
                        telemetry.warn("skipped a row", Map.of("delivery_id", row.id(), "problem", row.problem())));
        listing.unknownValues().stream()
                .limit(MOST_BAD_ROWS_LOGGED)
                .forEach(odd -> telemetry.warn(
                        "used a column's default",
                        Map.of("delivery_id", odd.id(), "column", odd.column(), "value", odd.value())));
        if (report.doubted() > 0) {
            telemetry.warn("most deliveries have left the table at once; they are kept for now", Map.of());
        }
        Map<Metric, Long> counts = Map.of(
                Metric.ACTIVE_DELIVERIES,
                (long) report.active(),
                Metric.DESTINATIONS_WRITTEN,
                (long) report.written(),
                Metric.DESTINATIONS_REMOVED,
                (long) report.removed(),
                Metric.BAD_DELIVERY_ROWS,
                (long) listing.badRows().size(),
                Metric.UNKNOWN_DELIVERY_VALUES,
                (long) listing.unknownValues().size(),
                Metric.REMOVALS_IN_DOUBT,
                (long) report.doubted(),
                Metric.STOPS_OFF_ROUTE,
                (long) report.offRoute(),
                Metric.UNREADABLE_ITEMS,
                (long) report.unreadableItems());
        telemetry.finish(counts);
        return Metric.named(counts);
    }
}
