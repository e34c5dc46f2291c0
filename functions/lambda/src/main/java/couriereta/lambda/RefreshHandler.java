package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import couriereta.advance.Faults;
import couriereta.advance.Stores;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.orders.OrderSources;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.refresh.Refresh;
import couriereta.refresh.RefreshReport;
import couriereta.route.DestinationStore;
import couriereta.route.RouteIndex;
import couriereta.watch.WatchReport;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the fleet's orders. The event is the schedule's, a {@link RefreshTick} or a shard's. */
public final class RefreshHandler implements RequestHandler<Object, Object> {
    private static final int MOST_BAD_ROWS_LOGGED = 10;

    private final Platform platform;
    private final OrderSources orders;
    private final CurrentModel model;
    private final Primer primer;

    public RefreshHandler() {
        this(Platform.fromEnvironment());
        primer.start();
    }

    public RefreshHandler(Platform platform) {
        this(platform, OrderSources.of(platform.settings(), platform.clients(), platform.clock()));
    }

    public RefreshHandler(Platform platform, OrderSources orders) {
        this.platform = platform;
        this.orders = orders;
        model = new CurrentModel(platform);
        primer = Primer.ofTables(platform);
    }

    @Override
    public Object handleRequest(@Nullable Object event, Context context) {
        RefreshTick tick = RefreshTick.of(event);
        return ShardInvocations.answer(
                event,
                () -> platform.watch("refresh", model, context),
                () -> tick == null ? run(context) : run(tick, context));
    }

    /** The scheduled run. Returns its counts by metric, or none if another run had the lease. */
    public Map<String, Long> run(Context context) {
        Instant now = platform.clock().instant();
        Map<String, Long> counts = refresh(now.plusMillis(1), context);
        new RefreshTick(now, now).sendNext(platform, platform.calls(context));
        return counts;
    }

    /** Publishes the orders and writes no row, for a local run that starts in the middle of a shift: its first fixes are to come. */
    public RefreshReport load(Context context) {
        return publish(platform.calls(context));
    }

    private RefreshReport publish(Calls calls) {
        return new Refresh(orders.open(calls), platform.stores(calls), platform.settings(), platform.clock()).run();
    }

    /** What a {@link RefreshTick} does, for a caller with a timer of its own. */
    public Map<String, Long> runBetween(Context context) {
        return refresh(platform.clock().instant().plusMillis(1), context);
    }

    /** SQS may deliver a message twice, and late. A repeat gets no lease, since that of the first ended after it was due. */
    private Map<String, Long> run(RefreshTick tick, Context context) {
        Map<String, Long> counts =
                tick.isOver(platform.clock().instant().minusSeconds(2)) ? Map.of() : refresh(tick.due(), context);
        if (!counts.isEmpty()) {
            tick.sendNext(platform, platform.calls(context));
        }
        return counts;
    }

    private Map<String, Long> refresh(Instant due, Context context) {
        Calls calls = platform.calls(context);
        Stores stores = platform.stores(calls);
        if (!stores.destinations()
                .lease(due, platform.clock().instant().plusMillis(context.getRemainingTimeInMillis()))) {
            return Map.of();
        }
        RefreshReport report;
        try {
            report = publish(calls);
        } finally {
            stores.destinations()
                    .mark(DestinationStore.Mark.LEASED, platform.clock().instant());
        }
        Telemetry telemetry = platform.telemetry("refresh", context);
        warnOf(report, telemetry);
        WatchReport rows = platform.watch("refresh", model, context).follow(report.index(), report.holders());
        Faults faults = report.faults().plus(rows.faults());
        telemetry.logBugs(faults.bugs());

        Map<Metric, Long> counts = new EnumMap<>(Metric.class);
        counts.put(Metric.DESTINATIONS_WRITTEN, (long) report.written());
        counts.put(Metric.DESTINATIONS_REMOVED, (long) report.removed());
        counts.put(Metric.ROWS_RESCORED, (long) rows.written());
        counts.put(Metric.ROWS_REMOVED, (long) report.rowsRemoved() + rows.removed());
        counts.put(Metric.UNREADABLE_ITEMS, (long) faults.unreadableItems());
        counts.put(Metric.INTERNAL_ERRORS, (long) faults.bugs().size());

        counts.put(Metric.ACTIVE_DELIVERIES, (long) report.active());
        counts.put(Metric.REMOVALS_IN_DOUBT, (long) report.doubted());
        counts.put(Metric.BAD_DELIVERY_ROWS, (long) report.index().total(RouteIndex.Entry::badRows));
        counts.put(Metric.UNKNOWN_DELIVERY_VALUES, (long) report.index().total(RouteIndex.Entry::unknownValues));
        counts.put(Metric.STOPS_OFF_ROUTE, (long) report.index().total(RouteIndex.Entry::offRoute));
        telemetry.finish(counts);
        return Metric.named(counts);
    }

    private static void warnOf(RefreshReport report, Telemetry telemetry) {
        report.rows().stream()
                .filter(row -> row.problem() != null)
                .limit(MOST_BAD_ROWS_LOGGED)
                .forEach(row -> telemetry.warn(
                        "skipped a row", Map.of("delivery_id", row.id(), "problem", String.valueOf(row.problem()))));
        report.rows().stream()
                .flatMap(row -> row.unknownValues().stream())
                .limit(MOST_BAD_ROWS_LOGGED)
                .forEach(odd -> telemetry.warn(
                        "used a column's default",
                        Map.of("delivery_id", odd.id(), "column", odd.column(), "value", odd.value())));
        if (report.doubted() > 0) {
            telemetry.warn("most deliveries have left the table at once; they are kept for now", Map.of());
        }
    }
}
