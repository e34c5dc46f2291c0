package couriereta.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.OperatingSystemMXBean;
import couriereta.cli.demo.LivePipeline;
import couriereta.cli.demo.RunningFleet;
import couriereta.lambda.IngestHandler;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.kafka.Batching;
import couriereta.local.kafka.LocalBroker;
import couriereta.simulator.FleetShape;
import couriereta.simulator.TrueCounts;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchRequest;

/** The fleet on the wall clock, through a real broker and the poller, with refresh and watch on their schedules. */
final class LiveBench implements LivePipeline.Observer, ExecutionInterceptor {
    private static final Duration WINDOW = Duration.ofSeconds(15);
    private static final int PARTITIONS = 6;
    private static final Pattern RECEIVED_AT = Pattern.compile("\"received_at\":(\\d+)");

    private final List<Double> delaySeconds = Collections.synchronizedList(new ArrayList<>());
    private final LongAdder accepted = new LongAdder();
    private final LongAdder fixes = new LongAdder();
    private final LongAdder failures = new LongAdder();

    static ObjectNode run() throws InterruptedException {
        ObjectNode result = Bench.object();
        result.set("peak", new LiveBench().measure(3000, 2, 5));
        result.set("tenfold", new LiveBench().measure(10_000, 1, 2));
        return result;
    }

    /** At the start the JIT compiler and the first write of every row compete for the cores, so it is timed apart. */
    private ObjectNode measure(int couriers, int startMinutes, int minutes) throws InterruptedException {
        Duration length = Duration.ofMinutes(minutes);
        ObjectNode result = Bench.object();
        try (LocalStack stack = LocalStack.start(Map.of());
                LocalBroker broker = LocalBroker.start(0, PARTITIONS)) {
            RunningFleet fleet =
                    new RunningFleet(new FleetShape(couriers, 5000.0 / couriers, 5, 1), stack, broker, this::failed);

            try (LivePipeline unused = new LivePipeline(
                    stack, broker.address(), new Batching(WINDOW, KafkaEvents.MAX_RECORDS, PARTITIONS), this, this)) {
                Thread.sleep(Duration.ofMinutes(startMinutes).toMillis());
                synchronized (delaySeconds) {
                    result.put("start_p99_s", Bench.round(Bench.percentile(delaySeconds, 0.99)));
                    delaySeconds.clear();
                }
                long sentBefore = fixesIn(fleet.trueCounts());
                long ownCpu = ownCpuMillis();
                long dynaliteCpu = dynaliteCpuMillis(stack);
                ArrayNode lags = result.putArray("most_lag_by_minute");
                for (int minute = 0; minute < length.toMinutes(); minute++) {
                    lags.add(mostLagInAMinute(broker));
                    System.err.println(couriers + " couriers: lag " + lags);
                }
                result.put("fixes_per_s", (fixesIn(fleet.trueCounts()) - sentBefore) / length.toSeconds());
                result.put("jvm_cores", Bench.round((ownCpuMillis() - ownCpu) / (double) length.toMillis()));
                result.put(
                        "dynalite_cores",
                        Bench.round((dynaliteCpuMillis(stack) - dynaliteCpu) / (double) length.toMillis()));
                fleet.close();
                awaitDrained(broker);
            }

            TrueCounts sent = fleet.trueCounts();

            long archived = (Long) stack.archive()
                    .history()
                    .query("SELECT count(DISTINCT (driver_id, delivery_id, event_time)) FROM history")
                    .get(0)
                    .get(0);
            return result.put("without_outcome", fixesIn(sent) - fixes.sum())
                    .put("missing_from_history", sent.outcomes().getOrDefault("accepted", 0L) - archived)
                    .put("accepted", accepted.sum())
                    .put("failed_invocations", failures.sum())
                    .put("p50_s", Bench.round(Bench.percentile(delaySeconds, 0.5)))
                    .put("p99_s", Bench.round(Bench.percentile(delaySeconds, 0.99)));
        }
    }

    /** A batch's history is sent right after its rows, so this times every accepted fix, not just those in a row. */
    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        if (context.request() instanceof PutRecordBatchRequest request
                && request.deliveryStreamName().endsWith("history")) {
            long now = System.currentTimeMillis();
            request.records()
                    .forEach(record -> RECEIVED_AT
                            .matcher(record.data().asUtf8String())
                            .results()
                            .forEach(match -> delaySeconds.add((now - Long.parseLong(match.group(1))) / 1000.0)));
        }
    }

    @Override
    public void ingested(IngestHandler.Report report) {
        fixes.add(report.fixes().fixes());
        accepted.add(report.fixes().accepted());
    }

    @Override
    public void watched(Map<String, Long> counts) {}

    @Override
    public void failed(String function, RuntimeException failure) {
        failures.increment();
        System.err.println(function + " failed: " + failure);
    }

    private static long fixesIn(TrueCounts counts) {
        return counts.outcomes().values().stream().mapToLong(Long::longValue).sum()
                - counts.outcomes().getOrDefault("empty", 0L);
    }

    private static long mostLagInAMinute(LocalBroker broker) throws InterruptedException {
        long most = 0;
        for (Instant end = Instant.now().plusSeconds(60); Instant.now().isBefore(end); Thread.sleep(1000)) {
            most = Math.max(most, broker.lag());
        }
        return most;
    }

    private static void awaitDrained(LocalBroker broker) throws InterruptedException {
        Instant giveUp = Instant.now().plus(Duration.ofMinutes(10));
        while (broker.lag() > 0 && Instant.now().isBefore(giveUp)) {
            Thread.sleep(1000);
        }
    }

    private static long ownCpuMillis() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime() / 1_000_000;
    }

    private static long dynaliteCpuMillis(LocalStack stack) {
        return stack.dynamo().process().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
