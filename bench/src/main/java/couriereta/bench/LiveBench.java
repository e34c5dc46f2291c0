package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.cli.demo.RunningFleet;
import couriereta.cli.live.LivePipeline;
import couriereta.infra.Preset;
import couriereta.lambda.IngestHandler;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.kafka.Batching;
import couriereta.local.kafka.LocalBroker;
import couriereta.notify.EventType;
import couriereta.simulator.FleetShape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** The fleet on the wall clock with the fresh preset: through a real broker, one poller and every function, to the bus. */
final class LiveBench implements LivePipeline.Observer {
    private static final int AIM_SECONDS = 10;
    private static final int PARTITIONS = 6;
    private static final int LEAST_MINUTES = 5;
    private static final int MOST_MINUTES = 45;

    /** After the first minute, for a p99 that means something. */
    private static final int LEAST_CHANGES = 1000;

    /** The most records that wait in a minute vary by about this much while the lag is flat. */
    private static final double LAG_NOISE = 1.25;

    /** An invocation of ingest, with the receipt of each courier's first record in it. */
    private record Batch(Map<String, Long> firstReceipts, AtomicLong endedAt) {}

    private record Delay(long receivedAt, double seconds) {}

    private final ConcurrentNavigableMap<Long, Batch> batchesByStart = new ConcurrentSkipListMap<>();
    private final List<Delay> delays = new CopyOnWriteArrayList<>();
    private final LongAdder failures = new LongAdder();

    static Result run() throws InterruptedException {
        ObjectNode usual = new LiveBench().measure(1000, LEAST_CHANGES);
        System.err.println(usual);
        ObjectNode peak = new LiveBench().measure(3000, 0);
        JsonNode lags = peak.get("most_lag_by_minute");
        Result result = new Result()
                .atMost(
                        "p99_once_running_s",
                        usual.get("p99_after_the_first_minute_s").asDouble(),
                        AIM_SECONDS)
                .atMost(
                        "level_changes_lacking",
                        Math.max(
                                0,
                                LEAST_CHANGES
                                        - usual.get("level_changes_after_the_first_minute")
                                                .asInt()),
                        0)
                .atMost(
                        "peak_lag_last_over_second_minute",
                        lags.get(LEAST_MINUTES - 1).asDouble() / lags.get(1).asDouble(),
                        LAG_NOISE)
                .atMost(
                        "missing_from_history",
                        usual.get("missing_from_history").asDouble()
                                + peak.get("missing_from_history").asDouble(),
                        0);
        result.details.set("usual", usual);
        result.details.set("peak", peak);
        return result;
    }

    private ObjectNode measure(int couriers, int leastChanges) throws InterruptedException {
        ObjectNode result = Bench.object();
        try (LocalStack stack = LocalStack.start(Preset.FRESH.variables());
                LocalBroker broker = LocalBroker.start(0, PARTITIONS)) {
            stack.bus().listen(this::announced);
            RunningFleet fleet =
                    new RunningFleet(new FleetShape(couriers, 5000.0 / couriers, 5, 1), stack, broker, this::failed);
            Batching batching =
                    new Batching(Duration.ofSeconds(Preset.FRESH.windowSeconds), KafkaEvents.MAX_RECORDS, 1);
            try (LivePipeline unused = LivePipeline.start(
                    stack, new LivePipeline.Sources(LocalBroker.fixesAt(broker.address())), batching, this)) {
                long start = System.currentTimeMillis();
                long sentBefore = fleet.trueCounts().records();
                ArrayNode lags = result.putArray("most_lag_by_minute");
                while (lags.size() < LEAST_MINUTES
                        || (lags.size() < MOST_MINUTES && onceRunning(start).size() < leastChanges)) {
                    lags.add(mostLagInAMinute(broker));
                    List<Double> soFar = onceRunning(start);
                    System.err.printf(
                            "%d couriers, minute %d: %d changes of level, %d of them over the aim%n",
                            couriers,
                            lags.size(),
                            soFar.size(),
                            soFar.stream().filter(delay -> delay > AIM_SECONDS).count());
                }
                result.put("records_per_s", (fleet.trueCounts().records() - sentBefore) / (60L * lags.size()));
                fleet.close();
                // Nothing can be asked of a poller before it runs.
                List<Double> first = delays.stream()
                        .filter(delay -> delay.receivedAt() <= start + 60_000)
                        .map(delay -> delay.seconds() - Math.max(0, start - delay.receivedAt()) / 1000.0)
                        .toList();
                List<Double> later = onceRunning(start);
                return result.put("level_changes_at_the_start", first.size())
                        .put("p50_at_the_start_s", Bench.round(Bench.percentile(first, 0.5)))
                        .put("p99_at_the_start_s", Bench.round(Bench.percentile(first, 0.99)))
                        .put("level_changes_after_the_first_minute", later.size())
                        .put("p50_after_the_first_minute_s", Bench.round(Bench.percentile(later, 0.5)))
                        .put("p99_after_the_first_minute_s", Bench.round(Bench.percentile(later, 0.99)))
                        .put(
                                "missing_from_history",
                                missingInTheEnd(
                                        stack, fleet.trueCounts().outcomes().getOrDefault("accepted", 0L)))
                        .put("failed_invocations", failures.sum());
            }
        }
    }

    private List<Double> onceRunning(long start) {
        return delays.stream()
                .filter(delay -> delay.receivedAt() > start + 60_000)
                .map(Delay::seconds)
                .toList();
    }

    @Override
    public void ingesting(KafkaEvent event) {
        Map<String, Long> receipts = new HashMap<>();
        event.getRecords()
                .values()
                .forEach(partition -> partition.forEach(record -> receipts.merge(
                        new String(Base64.getDecoder().decode(record.getKey()), UTF_8),
                        record.getTimestamp(),
                        Math::min)));
        batchesByStart.put(System.currentTimeMillis(), new Batch(receipts, new AtomicLong(Long.MAX_VALUE)));
    }

    @Override
    public void ingested(IngestHandler.Report report) {
        batchesByStart.lastEntry().getValue().endedAt().set(System.currentTimeMillis());
    }

    /** A level that changed during a batch is put down to its courier's first record there. Any other was the clock's or an order's. */
    private void announced(String json) {
        long now = System.currentTimeMillis();
        JsonNode event;
        try {
            event = Bench.JSON.readTree(json);
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
        long changedAt = Instant.parse(event.required("time").asText()).toEpochMilli();
        Map.Entry<Long, Batch> batch = batchesByStart.floorEntry(changedAt);
        if (event.path("type").asText().equals(EventType.RISK_CHANGED.qualifiedName())
                && batch != null
                && changedAt <= batch.getValue().endedAt().get()) {
            Long receivedAt = batch.getValue()
                    .firstReceipts()
                    .get(event.at("/data/driver_id").asText());
            if (receivedAt != null) {
                delays.add(new Delay(receivedAt, (now - receivedAt) / 1000.0));
            }
        }
    }

    @Override
    public void failed(String function, RuntimeException failure) {
        failures.increment();
        System.err.println(function + " failed: " + failure);
    }

    private static long mostLagInAMinute(LocalBroker broker) throws InterruptedException {
        long most = 0;
        for (Instant end = Instant.now().plusSeconds(60); Instant.now().isBefore(end); Thread.sleep(500)) {
            most = Math.max(most, broker.lag());
        }
        return most;
    }

    private static long missingInTheEnd(LocalStack stack, long accepted) throws InterruptedException {
        long missing = accepted;
        for (Instant end = Instant.now().plusSeconds(150);
                missing > 0 && Instant.now().isBefore(end); ) {
            Thread.sleep(10_000);
            missing = accepted
                    - (Long) stack.archive()
                            .history()
                            .query("SELECT count(DISTINCT (driver_id, delivery_id, event_time)) FROM history")
                            .get(0)
                            .get(0);
        }
        return missing;
    }
}
