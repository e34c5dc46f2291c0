package couriereta.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.Endpoints;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.watch.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Refresh, each shard of watch and the board's read on large fleets, through the real SDK, with PostgreSQL behind the Data API. */
final class FleetBench {
    private static final double HALF_MEMORY_MB = 1769 / 2.0;
    private static final double HALF_TIMEOUT_SECONDS = Watch.TIMEOUT_SECONDS / 2.0;

    /** The HTTP API gives up before the function does. */
    private static final double HALF_BOARD_TIMEOUT_SECONDS = 30 / 2.0;

    /** A run of refresh must end before the next is due. */
    private static final double CHANGES_SECONDS = 10;

    private FleetBench() {}

    static Result run() throws IOException, InterruptedException, SQLException {
        ObjectNode small = measure(10_000, true);
        ObjectNode onDynalite = measure(10_000, false);
        ObjectNode large = measure(100_000, true);
        Result result = new Result();
        Map<String, Double> limits = new TreeMap<>(Map.of(
                "refresh",
                HALF_TIMEOUT_SECONDS,
                "minute",
                HALF_TIMEOUT_SECONDS,
                "changes",
                CHANGES_SECONDS,
                "watch",
                HALF_TIMEOUT_SECONDS,
                "outage",
                HALF_TIMEOUT_SECONDS,
                "board",
                HALF_BOARD_TIMEOUT_SECONDS));
        limits.forEach((work, limit) -> {
            ToDoubleFunction<String> worst = figure -> Math.max(
                    small.get(work).get(figure).asDouble(),
                    large.get(work).get(figure).asDouble());
            ToDoubleFunction<String> growth =
                    figure -> large.get(work).get(figure).asDouble()
                            / small.get(work).get(figure).asDouble();
            result.atMost(work + "_s", worst.applyAsDouble("longest_s"), limit)
                    .atMost(work + "_memory_mb", worst.applyAsDouble("memory_mb"), HALF_MEMORY_MB)
                    .atMost(
                            work + "_growth",
                            Math.max(growth.applyAsDouble("cpu_s"), growth.applyAsDouble("calls")),
                            Bench.ABOUT_TEN);
        });
        result.atMost("index_s", large.at("/index/longest_s").asDouble(), 2 * HALF_TIMEOUT_SECONDS);
        result.atMost("whole_minute_s", large.at("/minute/total_s").asDouble(), 60);
        int differences =
                (int) Stream.of("/refresh/DestinationsWritten", "/refresh/DestinationsRemoved", "/watch/RowsRescored")
                        .filter(figure -> small.requiredAt(figure).asLong()
                                != onDynalite.requiredAt(figure).asLong())
                        .count();
        result.atMost("differences_from_dynalite", differences, 0)
                .details
                .setAll(Map.of("10000", small, "10000_on_dynalite", onDynalite, "100000", large));
        return result;
    }

    private static ObjectNode measure(int couriers, boolean inMemory)
            throws IOException, InterruptedException, SQLException {
        try (LocalStack stack = LocalStack.start(Map.of());
                LocalServer memory = new LocalServer("tables", "127.0.0.1", 0, new MemoryDynamo())) {
            Endpoints local = stack.endpoints();
            Endpoints endpoints = inMemory
                    ? new Endpoints(memory.endpoint(), local.dataApi(), local.firehose(), local.eventBridge())
                    : local;
            FleetAtWork fleet;
            try (AwsClients clients = endpoints
                    .platform(stack.settings(), Clock.systemUTC(), line -> {})
                    .clients()) {
                fleet = new FleetAtWork(couriers, stack, clients.dynamoDb());
            }
            fleet.execute(" ANALYZE active_deliveries");
            ObjectNode result = Bench.object();
            for (String work : List.of("index", "watch", "board", "changes", "refresh", "minute", "outage")) {
                if (work.equals("changes") || work.equals("refresh")) {
                    fleet.changeOrders(work.equals("changes") ? 10 : 60);
                }
                // In the outage, every courier has been silent for long enough that each row changes.
                Instant start = fleet.now().plusSeconds(work.equals("outage") ? 300 : 0);
                if (work.equals("minute")) {
                    fleet.prepareAMinute();
                }
                Path figures = stack.scratch(work + ".json");
                // As on Lambda at this size: one CPU, the quick compiler and the serial collector.
                Bench.runJava(
                        // No fixes arrive meanwhile, and the live couriers must not turn stale for that.
                        endpoints.environment(
                                List.of("changes", "refresh", "minute").contains(work)
                                        ? Map.of("ETA_STALE_AFTER_SECONDS", "180")
                                        : Map.of()),
                        "-XX:ActiveProcessorCount=1",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx700m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FleetFunction.class.getName(),
                        work,
                        start.toString(),
                        inMemory ? "1" : "0",
                        figures.toString());
                result.set(work, summary(Bench.JSON.readTree(figures.toFile())));
                System.err.println(couriers + " couriers, " + work + ": " + result.get(work));
            }
            return result;
        }
    }

    private static ObjectNode summary(JsonNode figures) {
        List<JsonNode> invocations = figures.get("invocations").valueStream().toList();
        List<Double> seconds = invocations.stream()
                .map(one -> Bench.round(one.get("s").asDouble()))
                .toList();
        ObjectNode summary = Bench.object()
                .put("runs", invocations.size())
                .put("shards", invocations.get(0).get("shards").asInt())
                .put("longest_s", Collections.max(seconds))
                .put(
                        "total_s",
                        Bench.round(seconds.stream()
                                .mapToDouble(Double::doubleValue)
                                .sum()))
                .put("memory_mb", figures.get("memory_mb").asLong())
                .put(
                        "cpu_s",
                        Bench.round(invocations.stream()
                                .mapToDouble(one -> one.get("cpu_s").asDouble())
                                .sum()))
                .put(
                        "calls",
                        invocations.stream()
                                .mapToLong(one -> one.get("calls").asLong())
                                .sum());
        seconds.forEach(summary.putArray("each_s")::add);
        invocations.forEach(one -> one.get("answer").forEachEntry((name, count) -> {
            summary.put(name, summary.path(name).asLong() + count.asLong());
        }));
        return summary;
    }
}
