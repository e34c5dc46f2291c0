package couriereta.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.infra.Preset;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** What the functions consume at the usual load, on a simulated clock, and the monthly bill that follows. */
final class CostBench {
    /** Long enough for the states to fill and the first write of every row to be over. */
    private static final int SETTLING_SECONDS = 300;

    private static final int MEASURED_SECONDS = 300;

    /** An on-demand table starts with four partitions, and its stream has a shard for each. */
    private static final int SHARDS = 4;

    private static final int PARTITIONS = 6;

    /** For what a shorter or a longer wait is worth. */
    private static final List<Integer> OTHER_WINDOWS = List.of(5, 12);

    private CostBench() {}

    /** Each poller makes its own invocations, so one for each partition is the dearest way to be invoked. */
    static Result run() {
        ObjectNode fresh = measure(Preset.FRESH, Preset.FRESH.windowSeconds, PARTITIONS);
        JsonNode bill = fresh.get("monthly_usd");
        Result result = new Result()
                .atMost(
                        "fresh_monthly_usd",
                        Math.min(
                                bill.get("total_on_demand").asDouble(),
                                bill.get("total_provisioned").asDouble()),
                        315);
        System.err.println(result.details.set("fresh", fresh).toString());
        for (int window : OTHER_WINDOWS) {
            System.err.println(result.details
                    .set("fresh_window_" + window, measure(Preset.FRESH, window, PARTITIONS))
                    .toString());
        }

        result.details.set("standard", measure(Preset.STANDARD, Preset.STANDARD.windowSeconds, PARTITIONS));
        return result;
    }

    private static ObjectNode measure(Preset preset, int window, int pollers) {
        Workload workload = new Workload(Workload.USUAL_LOAD, SETTLING_SECONDS + MEASURED_SECONDS);
        ManualClock clock = new ManualClock(workload.at(0));
        try (LocalStack stack = LocalStack.start(preset.variables())) {
            Usage usage = new Usage(stack.settings().resources());
            LocalStream stream = new LocalStream(stack.settings().resources(), clock);
            Platform platform = stack.platform(clock, usage::log, usage, usage.capacity(), stream);
            NotifyHandler notify = new NotifyHandler(platform);
            Runnable announce = () -> announce(stream, notify, usage);
            IngestHandler ingest = new IngestHandler(platform);
            RefreshHandler refresh = new RefreshHandler(platform);
            WatchHandler watch = new WatchHandler(platform);

            for (int second = 0; second <= SETTLING_SECONDS + MEASURED_SECONDS; second++) {
                clock.set(workload.at(second));
                if (second % window == 0) {
                    for (List<TopicRecord> partition : workload.received(second - window, second).stream()
                            .collect(Collectors.groupingBy(record -> record.partition() % pollers))
                            .values()) {
                        usage.ingested(ingest.run(KafkaEvents.of(partition), Bench.context())
                                .fixes()
                                .fixes());
                        announce.run();
                    }
                }
                if (second % 60 == 0) {
                    workload.placeOrders(stack, second);
                    usage.scheduled("refresh", () -> refresh.run(Bench.context()));
                    usage.scheduled("watch", () -> watch.run(Bench.context()));
                    announce.run();
                } else if (second % stack.settings().changesEvery().toSeconds() == 0) {
                    workload.placeOrders(stack, second);
                    usage.readChanges(() -> refresh.runBetween(Bench.context()));
                    announce.run();
                }
                if (second == SETTLING_SECONDS) {
                    usage.startOver();
                }
            }
            Usage.Monthly monthly = usage.monthly(Duration.ofSeconds(MEASURED_SECONDS));
            ObjectNode result = usage.describe(Duration.ofSeconds(MEASURED_SECONDS));
            return result.set(
                    "monthly_usd", Bill.of(monthly, preset, stack.settings().resources()));
        }
    }

    /** Each burst of writes invokes notify once for each shard. */
    private static void announce(LocalStream stream, NotifyHandler notify, Usage usage) {
        stream.deliverTo(burst -> burst.stream()
                .collect(Collectors.groupingBy(record ->
                        Math.floorMod(record.json().findValue("delivery_id").hashCode(), SHARDS)))
                .values()
                .forEach(shard -> {
                    notify.run(shard, Bench.context());
                    usage.notified(shard.size());
                }));
    }
}
