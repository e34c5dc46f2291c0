package couriereta.cli.live;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.OrdersHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.orders.OrderSources;
import couriereta.lambda.orders.OrderTable;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.kafka.Batching;
import couriereta.local.kafka.EventSourceMapping;
import couriereta.local.kafka.Subscription;
import couriereta.route.DestinationStore;
import couriereta.tracking.TrackedDelivery;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions on their triggers: ingest and orders behind pollers, refresh and watch on a schedule, notify on the stream. */
public final class LivePipeline implements AutoCloseable {
    /** Called from the pollers' threads and the schedule's. */
    public interface Observer {
        default void ingesting(KafkaEvent event) {}

        default void ingested(IngestHandler.Report report) {}

        /** Watch's counts, by metric name. */
        default void watched(Map<String, Long> counts) {}

        /** Once a minute, while ingest has a backlog. */
        default void behind() {}

        /** A line of a function's log, which is JSON. */
        default void logged(String line) {}

        default void failed(String function, RuntimeException failure) {}
    }

    /**
     * Where the fixes and the orders come from.
     *
     * @param database null for the orders that the stack's settings name: its own PostgreSQL's, or a topic's
     * @param ordersTopic the topic that those settings name, if they do
     */
    public record Sources(
            Subscription fixes,
            @Nullable OrderSources database,
            @Nullable Subscription ordersTopic) {
        /** With the orders in the stack's own PostgreSQL. */
        public Sources(Subscription fixes) {
            this(fixes, null, null);
        }
    }

    /** Of refresh, which waits for a database. Its first run copies every order, and gets longer. */
    private static final Duration REFRESH_TIMEOUT = Duration.ofSeconds(50);

    /**
     * For the calls that only wait for this machine. It cannot add instances as Lambda does, so a batch that ran out of time would
     * run out again on every retry.
     */
    private static final Duration LOCAL_TIMEOUT = Duration.ofMinutes(10);

    /** Runs of watch that may be left out in a row. */
    private static final int MOST_WATCHES_SKIPPED = 4;

    private static final Duration STREAM_WINDOW = Duration.ofSeconds(1);
    private static final Duration PERIOD = Duration.ofMinutes(1);
    private static final Batching ORDERS = new Batching(Duration.ofSeconds(1), KafkaEvents.MAX_RECORDS / 10, 1);

    private final Platform platform;
    private final List<Observer> observers;
    private final Deque<Runnable> stops = new ArrayDeque<>();

    private LivePipeline(LocalStack stack, List<Observer> observers) {
        this.observers = observers;
        platform = stack.platform(Clock.systemUTC(), line -> observers.forEach(observer -> observer.logged(line)));
    }

    /** Returns once the orders are loaded and the fixes are being read. */
    public static LivePipeline start(LocalStack stack, Sources sources, Batching batching, Observer... observers) {
        return start(stack, sources, batching, null, List.of(observers));
    }

    /** {@code linkOf} gives the events their tracking links. */
    public static LivePipeline start(
            LocalStack stack,
            Sources sources,
            Batching batching,
            @Nullable Function<TrackedDelivery, String> linkOf,
            List<Observer> observers) {
        LivePipeline pipeline = new LivePipeline(stack, observers);
        try {
            pipeline.startNotify(stack.dynamo().stream(), linkOf);
            if (sources.ordersTopic() != null) {
                pipeline.startOrders(sources.ordersTopic(), stack.dynamo().process());
            }
            pipeline.startRefresh(sources.database());
            pipeline.startWatch(pipeline.startIngest(sources.fixes(), batching));
            return pipeline;
        } catch (RuntimeException e) {
            pipeline.close();
            throw e;
        }
    }

    private void startNotify(LocalStream stream, @Nullable Function<TrackedDelivery, String> linkOf) {
        NotifyHandler notify = new NotifyHandler(platform, linkOf);
        newTicker()
                .every(
                        "notify",
                        STREAM_WINDOW,
                        STREAM_WINDOW,
                        () -> stream.deliverTo(batch -> notify.run(batch, context("notify"))));
    }

    /** Returns once it has caught up: a refresh that met half of the topic would publish stops that ended long ago. */
    private void startOrders(Subscription topic, ProcessHandle tables) {
        OrdersHandler orders = new OrdersHandler(platform);
        EventSourceMapping mapping = EventSourceMapping.start(
                topic, ORDERS, event -> orders.run(event, context("orders")), failure -> failed("orders", failure));
        stops.push(mapping::close);
        // Ctrl-C ends the tables, and the next call then ends the start.
        CompletableFuture.anyOf(mapping.caughtUp(), tables.onExit()).join();
        OrderTable.of(platform.clients(), platform.settings().resources(), platform.calls(LOCAL_TIMEOUT))
                .endBacklog();
    }

    private void startRefresh(@Nullable OrderSources database) {
        RefreshHandler refresh =
                database == null ? new RefreshHandler(platform) : new RefreshHandler(platform, database);
        // No other refresh runs on these tables, so a lease is one that a killed run has left.
        platform.stores(platform.calls(LOCAL_TIMEOUT)).destinations().unmark(DestinationStore.Mark.LEASED);
        refresh.run(context("refresh"));
        Ticker schedule = newTicker();
        schedule.every("refresh", PERIOD, PERIOD, () -> refresh.run(new LocalContext("refresh", REFRESH_TIMEOUT)));
        Duration changes = platform.settings().changesEvery();
        if (!changes.isZero()) {
            schedule.every(
                    "refresh",
                    changes,
                    changes,
                    () -> refresh.runBetween(new LocalContext("refresh", REFRESH_TIMEOUT)));
        }
    }

    private EventSourceMapping startIngest(Subscription fixes, Batching batching) {
        // Lambda gives each concurrent invocation an instance of its own.
        ThreadLocal<IngestHandler> ingest = ThreadLocal.withInitial(() -> new IngestHandler(platform));
        EventSourceMapping mapping = EventSourceMapping.start(
                fixes,
                batching,
                event -> {
                    observers.forEach(observer -> observer.ingesting(event));
                    IngestHandler.Report report = ingest.get().run(event, context("ingest"));
                    observers.forEach(observer -> observer.ingested(report));
                },
                failure -> failed("ingest", failure));
        stops.push(mapping::close);
        return mapping;
    }

    /** It gives way to a backlog for a while: a courier whose fixes are in the topic is not lost, and saying so would slow their reading. */
    @SuppressWarnings("FutureReturnValueIgnored") // the ticker reports failures
    private void startWatch(EventSourceMapping ingest) {
        WatchHandler watch = new WatchHandler(platform);
        Ticker schedule = newTicker();
        ingest.caughtUp().thenRun(() -> schedule.once("watch", () -> watch.run(context("watch"))));
        AtomicInteger skipped = new AtomicInteger();
        schedule.every("watch", PERIOD, PERIOD, () -> {
            if (ingest.isBehind()) {
                observers.forEach(Observer::behind);
                if (skipped.incrementAndGet() <= MOST_WATCHES_SKIPPED) {
                    return;
                }
            }
            skipped.set(0);
            Map<String, Long> counts = watch.run(context("watch"));
            observers.forEach(observer -> observer.watched(counts));
        });
    }

    private Ticker newTicker() {
        Ticker ticker = new Ticker(this::failed);
        stops.push(ticker::close);
        return ticker;
    }

    private void failed(String function, RuntimeException failure) {
        observers.forEach(observer -> observer.failed(function, failure));
    }

    @Override
    public void close() {
        stops.forEach(Runnable::run);
    }

    private static Context context(String function) {
        return new LocalContext(function, LOCAL_TIMEOUT);
    }
}
