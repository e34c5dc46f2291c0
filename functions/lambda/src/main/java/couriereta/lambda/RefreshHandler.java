package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.estimate.Scorer;
import couriereta.lambda.aurora.DataApiDeliverySource;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.pipeline.PartialRefresh;
import couriereta.pipeline.Refresh;
import couriereta.pipeline.RefreshReport;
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
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Copies the active deliveries from Aurora to the destinations cache. The event is the schedule's, or a {@link ChangeTick}. */
public final class RefreshHandler implements RequestHandler<Object, Map<String, Long>> {
    private static final int MOST_BAD_ROWS_LOGGED = 10;

    /** With less left, a slice might be cut off. */
    private static final Duration SLICE_TIME = Duration.ofSeconds(10);

    private final Platform platform;
    private final Scorer scorer;
    private final Primer primer;

    public RefreshHandler() {
        this(Platform.fromEnvironment());
        primer.start();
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
            RefreshReport report = useCase(calls).run(changes -> takeChanges(changes, context, calls));
            Telemetry telemetry = platform.telemetry("refresh", context);
            Map<Metric, Long> counts = describe(report, telemetry);
            counts.put(Metric.ACTIVE_DELIVERIES, (long) report.active());
            telemetry.finish(counts);
            follow(report, context, calls);
            if (report.readsChanges()) {
                ChangeTick.first(now).sendNext(platform, calls);
            }
            return Metric.named(counts);
        }
        // SQS may deliver a message twice, and late.
        if (tick.hasTime(now)
                && platform.stores(calls).destinations().markIfLater(DestinationStore.Mark.CHANGES_DUE, tick.due())) {
            Calls limited = calls.within(Duration.between(now, tick.until()));
            if (readChanges(context, limited, () -> limited.have(SLICE_TIME))) {
                tick.sendNext(platform, calls);
            }
        }
        return Map.of();
    }

    /** What a {@link ChangeTick} does, for a caller with a timer of its own. */
    public void readChanges(Context context, boolean timeForASlice) {
        readChanges(context, platform.calls(context), () -> timeForASlice);
    }

    /** Returns whether there is still an {@code updated_at} to read them by. */
    private boolean readChanges(Context context, Calls calls, BooleanSupplier timeForASlice) {
        PartialRefresh parts = useCase(calls).inParts().orElse(null);
        if (parts == null) {
            return false;
        }
        takeChanges(parts.readChanges(), context, calls);
        if (timeForASlice.getAsBoolean()) {
            parts.continueRound().ifPresent(slice -> {
                Telemetry telemetry = platform.telemetry("refresh", context);
                telemetry.publish(describe(slice, telemetry));
                follow(slice, context, calls);
            });
        }
        return true;
    }

    private void takeChanges(RefreshReport changes, Context context, Calls calls) {
        if (changes.written() > 0) {
            platform.telemetry("refresh", context)
                    .publish(Map.of(Metric.DESTINATIONS_WRITTEN, (long) changes.written()));
        }
        follow(changes, context, calls);
    }

    /** Takes changes to the rows, unless nothing is gained because watch is about to read everything. */
    private void follow(RefreshReport report, Context context, Calls calls) {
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
    }

    private Refresh useCase(Calls calls) {
        Settings settings = platform.settings();
        DeliverySource source = new DataApiDeliverySource(
                platform.clients().dataApi(), settings.resources().database(), settings.timeZone(), calls);
        return new Refresh(source, platform.stores(calls).destinations(), settings, platform.clock());
    }

    /** Logs what is wrong with the rows, and returns the counts. */
    private static Map<Metric, Long> describe(RefreshReport report, Telemetry telemetry) {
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
        return new EnumMap<>(Map.of(
                Metric.DESTINATIONS_WRITTEN,
                (long) report.written(),
                Metric.DESTINATIONS_REMOVED,
                (long) report.removed(),
                Metric.BAD_DELIVERY_ROWS,
                (long) report.badRows(),
                Metric.UNKNOWN_DELIVERY_VALUES,
                (long) listing.unknownValues().size(),
                Metric.REMOVALS_IN_DOUBT,
                (long) report.doubted(),
                Metric.STOPS_OFF_ROUTE,
                (long) report.offRoute(),
                Metric.UNREADABLE_ITEMS,
                (long) report.unreadableItems()));
    }
}
