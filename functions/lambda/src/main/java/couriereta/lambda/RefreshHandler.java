package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.lambda.aurora.DataApiDeliverySource;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.pipeline.Refresh;
import couriereta.route.DeliverySource;
import couriereta.settings.InvalidSettingException;
import couriereta.settings.Resources;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies the active deliveries from Aurora to the destinations cache. The scheduled event says nothing it needs. */
public final class RefreshHandler implements RequestHandler<Object, Map<String, Long>> {
    private static final int MOST_BAD_ROWS_LOGGED = 10;

    private final Platform platform;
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
        primer = Primer.ofTables(platform);
    }

    private static void require(Setting setting, String value) {
        if (value.isEmpty()) {
            throw new InvalidSettingException(setting.variable() + " is not set, and refresh needs it to reach Aurora");
        }
    }

    @Override
    public Map<String, Long> handleRequest(@Nullable Object event, Context context) {
        Settings settings = platform.settings();
        Calls calls = platform.calls(context);
        DeliverySource source = new DataApiDeliverySource(
                platform.clients().dataApi(), settings.resources().database(), settings.timeZone(), calls);

        Refresh.Report report = new Refresh(
                        source, platform.stores(calls).destinations(), settings.massRemovalDoubt(), platform.clock())
                .run();

        Telemetry telemetry = platform.telemetry("refresh", context);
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
                (long) listing.deliveries().size(),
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
