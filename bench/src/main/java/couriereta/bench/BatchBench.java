package couriereta.bench;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import couriereta.simulator.FleetShape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Batches of about 1,500 records from 500 couriers, with 10 ms added to each AWS call: side by side, and in series. */
final class BatchBench {
    private static final int WINDOW_SECONDS = 15;
    private static final int WARM_BATCHES = 20;
    private static final int PARALLEL_BATCHES = 9;
    private static final int SERIAL_BATCHES = 3;

    private static final class Latency implements ExecutionInterceptor {
        final AtomicInteger calls = new AtomicInteger();

        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            calls.incrementAndGet();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    private final Workload workload;
    private final ManualClock clock;
    private final Latency latency = new Latency();
    private int seconds;
    private int records;

    private BatchBench() {
        workload = new Workload(
                new FleetShape(500, 5, 5, 1), WINDOW_SECONDS * (WARM_BATCHES + PARALLEL_BATCHES + SERIAL_BATCHES));
        clock = new ManualClock(workload.at(0));
    }

    static ObjectNode run() {
        return new BatchBench().measure();
    }

    private ObjectNode measure() {
        try (LocalStack stack = LocalStack.start(Map.of())) {
            Platform platform = stack.platform(clock, line -> {}, latency);
            stack.deliveries().put(workload.allDeliveries());
            new RefreshHandler(platform).handleRequest(null, Bench.context());
            IngestHandler parallel = new IngestHandler(platform);
            Settings oneAtATime = Settings.from(Map.of(Setting.PARALLELISM.variable(), "1"));

            medianSeconds(parallel, WARM_BATCHES);
            double parallelSeconds = medianSeconds(parallel, PARALLEL_BATCHES);
            double serialSeconds = medianSeconds(
                    new IngestHandler(new Platform(oneAtATime, clock, platform.clients(), platform.log())),
                    SERIAL_BATCHES);
            return Bench.object()
                    .put("records", records)
                    .put("calls", latency.calls.get())
                    .put("parallel_s", Bench.round(parallelSeconds))
                    .put("serial_s", Bench.round(serialSeconds))
                    .put("ratio", Bench.round(serialSeconds / parallelSeconds));
        }
    }

    private double medianSeconds(IngestHandler handler, int batches) {
        List<Double> times = new ArrayList<>();
        for (int batch = 0; batch < batches; batch++) {
            List<TopicRecord> received = workload.received(seconds, seconds + WINDOW_SECONDS);
            KafkaEvent event = KafkaEvents.of(received);
            seconds += WINDOW_SECONDS;
            records = received.size();
            clock.set(workload.at(seconds));
            latency.calls.set(0);
            times.add(Bench.secondsOf(() -> handler.run(event, Bench.context())));
        }
        return Bench.percentile(times, 0.5);
    }
}
