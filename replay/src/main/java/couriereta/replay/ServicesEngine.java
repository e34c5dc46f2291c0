package couriereta.replay;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.Context;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.dynamo.FlatItem;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.telemetry.Metric;
import couriereta.local.CapacityMeter;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.recording.DeliverySchedule;
import couriereta.settings.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.interceptor.Context.AfterExecution;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;

/** The real handlers, through the AWS SDK, on a local stack. */
final class ServicesEngine implements Engine {
    private static final Duration TIMEOUT = Duration.ofMinutes(14);

    private final LocalStack stack;
    private final RowLog rows;
    private final NotificationLog notifications;
    private final LocalStream stream;
    private final NotifyHandler notify;
    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final CapacityMeter meter;
    private final IngestHandler ingest;
    private final RefreshHandler refresh;
    private final WatchHandler watch;

    private IngestHandler.Report total = IngestHandler.Report.NONE;
    private boolean started;
    private Instant nextSweep = Instant.MIN;

    ServicesEngine(Map<String, String> variables, RowLog rows, NotificationLog notifications) {
        this.rows = rows;
        this.notifications = notifications;
        stack = LocalStack.start(variables);
        Resources resources = stack.settings().resources();
        meter = new CapacityMeter(resources);
        stream = stack.dynamo().stream();
        stack.bus().listen(notifications::add);
        Platform platform = stack.platform(clock, line -> {}, meter, new RowTap(Table.ETAS.nameIn(resources), rows));
        ingest = new IngestHandler(platform);
        refresh = new RefreshHandler(platform);
        watch = new WatchHandler(platform);
        notify = new NotifyHandler(platform);
    }

    /** Gets each row that DynamoDB accepts. */
    private record RowTap(String table, RowLog rows) implements ExecutionInterceptor {
        @Override
        public void afterExecution(AfterExecution context, ExecutionAttributes attributes) {
            if (context.request() instanceof PutItemRequest put
                    && put.tableName().equals(table)) {
                rows.add(FlatItem.of(put.item()));
            }
        }
    }

    @Override
    public boolean refresh(Instant now, DeliverySchedule.Changes orders) {
        stack.deliveries().remove(orders.removed());
        stack.deliveries().put(orders.put());
        if (!started) {
            started = true;
            return refresh.load(invocation("refresh", now)).doubted() > 0;
        }
        Map<String, Long> counts = refresh.run(invocation("refresh", now));
        endInvocation();
        return requireNonNull(counts.get(Metric.REMOVALS_IN_DOUBT.metricName())) > 0;
    }

    @Override
    public void watch(Instant now) {
        watch.run(invocation("watch", now));
        endInvocation();
        if (!now.isBefore(nextSweep)) {
            stack.dynamo().sweepExpired(now);
            nextSweep = now.plus(SWEEP_EVERY);
        }
    }

    @Override
    public void ingest(Instant now, List<TopicRecord> batch) {
        total = total.plusCountsOf(ingest.run(KafkaEvents.of(batch), invocation("ingest", now)));
        endInvocation();
    }

    private void endInvocation() {
        rows.flush();
        stream.deliverTo(clock, batch -> notify.run(batch, new LocalContext("notify", TIMEOUT)));
        notifications.flush();
    }

    private Context invocation(String function, Instant now) {
        clock.set(now);
        return new LocalContext(function, TIMEOUT);
    }

    @Override
    public Outcome finish() {
        return new Outcome(total, stack.dynamo().rows(), meter.total(), stack.archive());
    }

    @Override
    public void close() {
        stack.close();
    }
}
