package couriereta.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.advance.Stores;
import couriereta.lambda.Platform;
import couriereta.lambda.orders.OrderSources;
import couriereta.local.LocalStack;
import couriereta.memory.ManualClock;
import couriereta.memory.MemoryStores;
import couriereta.refresh.Refresh;
import couriereta.refresh.RefreshReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** What following the orders asks of PostgreSQL, with the view of docs/how-to/connect-your-orders.md, and how long a change waits. The stores are in memory. */
final class OrdersBench {
    private static final int STOPS_A_COURIER = 5;

    /** The usual fleet's 8,500 deliveries an hour. As many new ones come. */
    private static final double FINISHED_A_COURIER_SECOND = 8500.0 / 3600 / 1000;

    private static final int RUNS = 6;

    /** For which the view lists an order that has closed. */
    private static final int DOCUMENTED_MINUTES = 60;

    private static final String PLACE = """
            INSERT INTO orders (id, status, client, zone, dropoff_lat, dropoff_lon, deliver_by)
            SELECT n, 'assigned', 'client-' || n %% 40, 'zone-' || n %% 200, round(CAST(40.3 + random() / 4 AS numeric), 6),
                   round(CAST(-3.8 + random() / 4 AS numeric), 6), now() + interval '1 hour' FROM generate_series(%1$s, %2$s) n;
            INSERT INTO assignments (id, order_id, courier_id, vehicle, dropoff_position, assigned_at)
            SELECT n, n, 'courier-' || floor(random() * %3$s), 'bike', n, now() FROM generate_series(%1$s, %2$s) n""";

    private static final String CLOSE =
            "UPDATE orders SET status = 'delivered', closed_at = now() WHERE id BETWEEN %s AND %s";

    private static final String AGE =
            "UPDATE orders SET closed_at = now() - interval '1 day' WHERE id BETWEEN %s AND %s";

    private OrdersBench() {}

    static Result run() throws IOException, SQLException {
        ObjectNode usual = measure(1000, DOCUMENTED_MINUTES);
        ObjectNode middling = measure(20_000, DOCUMENTED_MINUTES);
        ObjectNode shortened = measure(100_000, 5);
        ObjectNode large = measure(100_000, DOCUMENTED_MINUTES);
        Result result = new Result()
                .atMost("usual_wait_s", usual.get("longest_wait_s").asDouble(), 15)
                .atMost("large_wait_s", large.get("longest_wait_s").asDouble(), 60)
                .atMost(
                        "removals_left_over",
                        usual.get("removals_left_over").asInt()
                                + large.get("removals_left_over").asInt(),
                        0);
        result.details.setAll(
                Map.of("1000", usual, "20000", middling, "100000_closed_for_5_minutes", shortened, "100000", large));
        return result;
    }

    private static ObjectNode measure(int couriers, int closedMinutes) throws IOException, SQLException {
        try (LocalStack stack = LocalStack.start(Map.of());
                Connection connection = stack.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("DROP TABLE active_deliveries");
            for (MatchResult block : Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                    .matcher(Files.readString(Path.of("docs/how-to/connect-your-orders.md")))
                    .results()
                    .toList()) {
                sql.execute(block.group(1));
            }
            int placed = couriers * STOPS_A_COURIER;
            sql.execute(PLACE.formatted(1, placed, couriers));
            int closed = (int) Math.round(couriers * FINISHED_A_COURIER_SECOND * closedMinutes * 60);
            sql.execute(PLACE.formatted(1 - closed, 0, couriers));
            sql.execute(CLOSE.formatted(1 - closed, 0));
            sql.execute("VACUUM ANALYZE");

            LongAdder queries = new LongAdder();
            ManualClock clock = new ManualClock(Instant.now());
            Platform platform = stack.platform(clock, line -> {}, new ExecutionInterceptor() {
                @Override
                public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
                    queries.increment();
                }
            });
            Stores stores = new MemoryStores().stores();
            Supplier<RefreshReport> refresh = () -> new Refresh(
                            OrderSources.of(stack.settings(), platform.clients(), clock)
                                    .open(platform.calls(Duration.ofHours(1))),
                            stores,
                            stack.settings(),
                            clock)
                    .run();
            DoubleSummaryStatistics firstLoad = new DoubleSummaryStatistics();
            AtomicBoolean loaded = new AtomicBoolean();
            while (!loaded.get()) {
                firstLoad.accept(Bench.secondsOf(() -> loaded.set(refresh.get().isComplete())));
            }
            queries.reset();

            ObjectNode result = Bench.object()
                    .put("runs_of_the_first_load", firstLoad.getCount())
                    .put("longest_of_them_s", Bench.round(firstLoad.getMax()));
            ArrayNode each = result.putArray("each_s");
            double every = stack.settings().changesEvery().toSeconds();
            double gap = every;
            double elapsed = 0;
            double longestWait = 0;
            double cpuBefore = databaseCpuSeconds(sql);
            double ownCpu = 0;
            int leftOver = 0;
            for (int run = 0; run < RUNS; run++) {
                int changes = (int) Math.round(couriers * FINISHED_A_COURIER_SECOND * gap);
                int finished = placed - couriers * STOPS_A_COURIER;
                double cpuAtStart = databaseCpuSeconds(sql);
                sql.execute(CLOSE.formatted(finished + 1, finished + changes));
                sql.execute(AGE.formatted(finished + 1 - closed, finished + changes - closed));
                sql.execute(PLACE.formatted(placed + 1, placed + changes, couriers));
                ownCpu += databaseCpuSeconds(sql) - cpuAtStart;
                placed += changes;
                clock.set(clock.instant().plusMillis((long) (gap * 1000)));
                List<RefreshReport> report = new ArrayList<>();
                double seconds = Bench.secondsOf(() -> report.add(refresh.get()));
                leftOver += changes - report.get(0).removed();
                each.add(Bench.round(seconds));
                // A change just after one run has begun is published at the end of the next.
                longestWait = Math.max(longestWait, gap + seconds);
                gap = Math.max(every, seconds);
                elapsed += gap;
            }
            double cpu = databaseCpuSeconds(sql) - cpuBefore - ownCpu;
            result.put("queries_a_run", Bench.round(queries.doubleValue() / RUNS))
                    .put("database_cpu_s_a_run", Bench.round(cpu / RUNS))
                    .put("database_cores", Bench.round(cpu / elapsed))
                    .put("removals_left_over", leftOver)
                    .put("longest_wait_s", Bench.round(longestWait));
            System.err.println(couriers + " couriers, closed for " + closedMinutes + " minutes: " + result);
            return result;
        }
    }

    /** Of the server and its sessions, with that of its workers that have ended. Linux counts it in hundredths of a second. */
    private static double databaseCpuSeconds(Statement sql) throws IOException, SQLException {
        try (ResultSet session = sql.executeQuery("SELECT pg_backend_pid()")) {
            session.next();
            ProcessHandle server = ProcessHandle.of(session.getLong(1))
                    .flatMap(ProcessHandle::parent)
                    .orElseThrow();
            String[] stat =
                    Files.readString(Path.of("/proc/" + server.pid() + "/stat")).split(" ", -1);
            return (Long.parseLong(stat[15]) + Long.parseLong(stat[16])) / 100.0
                    + server.children()
                                    .flatMap(child -> child.info().totalCpuDuration().stream())
                                    .mapToLong(Duration::toMillis)
                                    .sum()
                            / 1000.0;
        }
    }
}
