package couriereta.cli.demo;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.kafka.Batching;
import couriereta.local.kafka.EventSourceMapping;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** The functions on their triggers: ingest behind the poller, refresh and watch each minute, notify on the stream. */
public final class LivePipeline implements AutoCloseable {
    /** Called from the pollers' threads and the schedule's. */
    public interface Observer {
        default void ingesting(KafkaEvent event) {}

        void ingested(IngestHandler.Report report);

        /** Watch's counts, by metric name. */
        void watched(Map<String, Long> counts);

        void failed(String function, RuntimeException failure);
    }

    private static final Duration TIMEOUT = Duration.ofSeconds(50);
    private static final Duration STREAM_WINDOW = Duration.ofSeconds(1);
    private static final Duration PERIOD = Duration.ofMinutes(1);

    private final ThreadLocal<IngestHandler> ingest;
    private final RefreshHandler refresh;
    private final WatchHandler watch;
    private final Observer observer;
    private final Ticker schedule;
    private final Ticker streamPoller;
    private final EventSourceMapping mapping;

    /** Runs refresh and watch before the first batch, so put the deliveries in PostgreSQL first. */
    public LivePipeline(
            LocalStack stack,
            String brokerAddress,
            Batching batching,
            Observer observer,
            ExecutionInterceptor... interceptors) {
        this.observer = observer;
        LocalStream stream = new LocalStream(stack.settings().resources(), Clock.systemUTC());
        Platform platform = stack.platform(
                Clock.systemUTC(),
                line -> {},
                Stream.concat(Stream.of(stream), Stream.of(interceptors)).toArray(ExecutionInterceptor[]::new));
        NotifyHandler notify = new NotifyHandler(platform);

        // Lambda gives each concurrent invocation an instance of its own.
        ingest = ThreadLocal.withInitial(() -> new IngestHandler(platform));
        refresh = new RefreshHandler(platform);
        watch = new WatchHandler(platform);
        refresh.run(context("refresh"));
        watch.run(context("watch"));
        schedule = new Ticker(observer::failed);
        mapping = EventSourceMapping.start(
                brokerAddress, batching, this::ingest, failure -> observer.failed("ingest", failure));
        schedule.every("refresh", PERIOD, PERIOD, () -> refresh.run(context("refresh")));
        Duration changes = stack.settings().changesEvery();
        if (!changes.isZero()) {
            schedule.every("refresh", changes, changes, () -> refresh.runBetween(context("refresh")));
        }
        schedule.every("watch", PERIOD, PERIOD, this::watch);
        streamPoller = new Ticker(observer::failed);
        streamPoller.every(
                "notify",
                STREAM_WINDOW,
                STREAM_WINDOW,
                () -> stream.deliverTo(batch -> notify.run(batch, context("notify"))));
    }

    @Override
    public void close() {
        mapping.close();
        schedule.close();
        streamPoller.close();
    }

    private void ingest(KafkaEvent event) {
        observer.ingesting(event);
        observer.ingested(ingest.get().run(event, context("ingest")));
    }

    private void watch() {
        observer.watched(watch.run(context("watch")));
    }

    private static Context context(String function) {
        return new LocalContext(function, TIMEOUT);
    }
}
