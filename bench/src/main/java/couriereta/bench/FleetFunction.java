package couriereta.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.OperatingSystemMXBean;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.board.BoardApi;
import couriereta.memory.ManualClock;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.text.Shard;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.rdsdata.model.ExecuteStatementRequest;

/** One function's work for {@link FleetBench}, in a JVM of its own. Its arguments are the work's name, the time, the latency's scale and the file to write. */
final class FleetFunction implements ExecutionInterceptor {
    static final int CALL_MILLIS = 8;
    static final int PAGE_MILLIS = 60;
    static final int QUERY_MILLIS = 30;

    /** The readings of changes in a minute. The last has no time for a slice. */
    static final int TICKS = 5;

    private final int latencyScale;
    private final LongAdder calls = new LongAdder();
    private final ArrayNode invocations = Bench.JSON.createArrayNode();

    private final ManualClock clock;

    private FleetFunction(int latencyScale, Instant now) {
        clock = new ManualClock(now);
        this.latencyScale = latencyScale;
    }

    public static void main(String[] args) throws IOException {
        FleetFunction function = new FleetFunction(Integer.parseInt(args[2]), Instant.parse(args[1]));
        Platform platform = new Platform(
                Settings.from(System.getenv()),
                function.clock,
                new AwsClients((service, builder) -> {}, List.of(function)),
                line -> {});
        function.run(args[0], platform);
        String peakKb = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findAny()
                .orElseThrow()
                .replaceAll("\\D", "");
        Bench.JSON.writeValue(
                Path.of(args[3]).toFile(),
                Bench.object()
                        .put("memory_mb", Long.parseLong(peakKb) / 1024)
                        .set("invocations", function.invocations));
    }

    private void run(String work, Platform platform) {
        switch (work) {
            case "refresh" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                measure(() -> refresh.handleRequest(null, Bench.context()));
            }
            case "changes" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                measure(() -> readChanges(refresh, false));
            }
            case "minute" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                measure(() -> refresh.handleRequest(null, Bench.context()));
                for (int tick = 1; tick <= TICKS; tick++) {
                    clock.set(clock.instant().plusSeconds(10));
                    placeOrders(platform);
                    boolean timeForASlice = tick < TICKS;
                    measure(() -> readChanges(refresh, timeForASlice));
                }
            }
            case "watch" -> {
                WatchHandler watch = new WatchHandler(platform);
                int deliveries = platform.stores(platform.calls(Duration.ofMinutes(1)))
                        .destinations()
                        .notes()
                        .census()
                        .deliveries();
                for (Shard shard :
                        Shard.allFor(deliveries, platform.settings().scale().shardDeliveries())) {
                    measure(() -> watch.handleRequest(
                            Map.of("shard", shard.index(), "shards", shard.count()), Bench.context()));
                }
            }
            default -> {
                BoardApi board = new BoardApi(platform, BoardApi.Host.LAMBDA, "bench", null);
                measure(() -> {
                    BoardApi.Reply reply = board.get("/api/deliveries", Map.of(), null);
                    if (reply.status() != 200) {
                        throw new IllegalStateException(reply.body());
                    }
                    return Map.of("bytes", (long) reply.body().length());
                });
            }
        }
    }

    private static Map<String, Long> readChanges(RefreshHandler refresh, boolean timeForASlice) {
        refresh.readChanges(Bench.context(), timeForASlice);
        return Map.of();
    }

    private void placeOrders(Platform platform) {
        Resources.Database database = platform.settings().resources().database();
        platform.clients()
                .dataApi()
                .executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .database(database.name())
                        .sql("INSERT INTO active_deliveries SELECT * FROM upcoming WHERE updated_at = '"
                                + clock.instant() + "'"));
        calls.reset();
    }

    private void measure(Supplier<Map<String, Long>> invocation) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpuBefore = system.getProcessCpuTime();
        ObjectNode figures = invocations.addObject();
        double seconds = Bench.secondsOf(() -> invocation.get().forEach(figures.putObject("answer")::put));
        figures.put("s", seconds)
                .put("cpu_s", (system.getProcessCpuTime() - cpuBefore) / 1e9)
                .put("calls", calls.sumThenReset());
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        calls.increment();
        SdkRequest request = context.request();
        int millis = request instanceof ExecuteStatementRequest
                ? QUERY_MILLIS
                : latencyScale * (request instanceof ScanRequest ? PAGE_MILLIS : CALL_MILLIS);
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }
}
