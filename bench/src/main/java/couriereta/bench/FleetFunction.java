package couriereta.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.OperatingSystemMXBean;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.board.BoardApi;
import couriereta.local.LocalContext;
import couriereta.memory.ManualClock;
import couriereta.route.DestinationStore;
import couriereta.settings.Resources;
import couriereta.settings.Settings;
import couriereta.watch.Shard;
import couriereta.watch.WatchReport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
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

    static final int RUNS_A_MINUTE = 6;

    private static final LocalContext CONTEXT = new LocalContext("bench", Duration.ofHours(1));

    private final int latencyScale;
    private final LongAdder calls = new LongAdder();
    private final ArrayNode invocations = Bench.JSON.createArrayNode();

    private final ManualClock clock;
    private final List<Cost> shards = new ArrayList<>();

    private record Cost(double seconds, double cpuSeconds, long calls) {}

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
                line -> {},
                context -> function::measureShards);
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
            case "index" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                while (platform.stores(platform.calls(Duration.ofMinutes(1)))
                                .destinations()
                                .marks()
                                .get(DestinationStore.Mark.REFRESHED)
                        == null) {
                    measure(() -> refresh.run(CONTEXT));
                }
            }
            case "refresh", "changes" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                measure(() -> refresh.run(CONTEXT));
            }
            case "minute" -> {
                RefreshHandler refresh = new RefreshHandler(platform);
                for (int run = 0; run < RUNS_A_MINUTE; run++) {
                    clock.set(clock.instant().plusSeconds(10));
                    execute(
                            platform,
                            "DELETE FROM active_deliveries WHERE delivery_id IN (SELECT delivery_id FROM closed_" + run
                                    + ")");
                    execute(platform, "INSERT INTO active_deliveries TABLE opened_" + run);
                    measure(() -> refresh.run(CONTEXT));
                }
            }
            case "watch", "outage" -> {
                WatchHandler watch = new WatchHandler(platform);
                measure(() -> watch.run(CONTEXT));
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

    private static void execute(Platform platform, String sql) {
        Resources.Database database = platform.settings().resources().database();
        platform.clients()
                .dataApi()
                .executeStatement(request -> request.resourceArn(database.clusterArn())
                        .secretArn(database.secretArn())
                        .database(database.name())
                        .sql(sql));
    }

    /** They run one after the other here. On Lambda they run at once, so a run takes its own time and that of its slowest shard. */
    private void measure(Supplier<Map<String, Long>> invocation) {
        ObjectNode figures = invocations.addObject();
        shards.clear();
        Cost all = costOf(() -> invocation.get().forEach(figures.putObject("answer")::put));
        double ownSeconds =
                all.seconds() - shards.stream().mapToDouble(Cost::seconds).sum();
        double ownCpuSeconds =
                all.cpuSeconds() - shards.stream().mapToDouble(Cost::cpuSeconds).sum();
        // An invocation takes at least its CPU time, since Lambda would give it no second core.
        double slowestShard = shards.stream()
                .mapToDouble(shard -> Math.max(shard.seconds(), shard.cpuSeconds()))
                .max()
                .orElse(0);
        figures.put("s", Math.max(ownSeconds, ownCpuSeconds) + slowestShard)
                .put("shards", shards.size())
                .put("cpu_s", all.cpuSeconds())
                .put("calls", all.calls());
    }

    private List<WatchReport> measureShards(List<Shard> all, Function<Shard, WatchReport> here) {
        List<WatchReport> reports = new ArrayList<>();
        all.forEach(shard -> shards.add(costOf(() -> reports.add(here.apply(shard)))));
        return reports;
    }

    private Cost costOf(Runnable work) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpuBefore = system.getProcessCpuTime();
        long callsBefore = calls.sum();
        double seconds = Bench.secondsOf(work);
        return new Cost(seconds, (system.getProcessCpuTime() - cpuBefore) / 1e9, calls.sum() - callsBefore);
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
