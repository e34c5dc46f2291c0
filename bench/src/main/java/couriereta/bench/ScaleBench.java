package couriereta.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.cli.CourierEta;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.ScratchFolder;
import couriereta.memory.ManualClock;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Simulation;
import couriereta.simulator.TrueCounts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Replay with ten times the fixes, and the scheduled functions with ten times the deliveries. */
final class ScaleBench {
    private static final String HEAP = "-Xmx256m";

    private ScaleBench() {}

    static ObjectNode run() throws IOException, InterruptedException {
        ObjectNode result = scheduledFunctions();
        double once = replay(Duration.ofMinutes(15), "short", result);
        double tenTimes = replay(Duration.ofMinutes(150), "long", result);
        return result.put("ratio", Bench.round(tenTimes / once));
    }

    private static double replay(Duration length, String name, ObjectNode result)
            throws IOException, InterruptedException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Simulation files = Simulation.in(scratch.resolve("."));
            TrueCounts counts =
                    files.write(new FleetShape(150, 5, 5, 1), Instant.parse("2026-05-05T10:00:00Z"), length);
            double seconds = Bench.runJava(
                    Map.of("PATH", System.getenv("PATH")),
                    HEAP,
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    CourierEta.class.getName(),
                    "replay",
                    files.events().toString(),
                    "--deliveries",
                    files.deliveries().toString(),
                    "--engine=services",
                    "--out",
                    scratch.resolve("out").toString());
            result.put(name + "_replay_records", counts.records()).put(name + "_replay_s", Bench.round(seconds));
            return seconds;
        }
    }

    /** The first runs write every delivery; those a minute later write what changed. */
    private static ObjectNode scheduledFunctions() {
        Workload workload = new Workload(new FleetShape(10_000, 5, 5, 1), 75);
        ManualClock clock = new ManualClock(workload.at(0));
        ObjectNode result = Bench.object();
        try (LocalStack stack = LocalStack.start(Map.of())) {
            Platform platform = stack.platform(clock, line -> {});
            for (int second : new int[] {15, 75}) {
                String run = second == 15 ? "first_" : "next_";
                clock.set(workload.at(second));
                workload.placeOrders(stack, second);
                result.put(
                        run + "refresh_s",
                        Bench.round(Bench.secondsOf(() -> result.put(
                                "deliveries",
                                new RefreshHandler(platform)
                                        .handleRequest(null, Bench.context())
                                        .get("ActiveDeliveries")))));
                new IngestHandler(platform)
                        .run(KafkaEvents.of(workload.received(second - 15, second)), Bench.context());
                result.put(
                        run + "watch_s",
                        Bench.round(Bench.secondsOf(() -> result.put(
                                run + "watch_rows",
                                new WatchHandler(platform)
                                        .handleRequest(null, Bench.context())
                                        .get("RowsRescored")))));
            }
        }
        System.err.println(result);
        return result;
    }
}
