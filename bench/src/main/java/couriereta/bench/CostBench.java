package couriereta.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.infra.Preset;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.NotifyHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.WatchHandler;
import couriereta.lambda.dynamo.StreamRecord;
import couriereta.lambda.dynamo.Table;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.LocalStream;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** What the functions consume for each fleet, on a simulated clock, and the monthly bill that follows. */
final class CostBench {
    /** Long enough for the states to fill and the first write of every row to be over. */
    private static final int SETTLING_SECONDS = 300;

    private static final int MEASURED_SECONDS = 300;

    /** An on-demand table starts with four partitions, and its stream has a shard for each. */
    static final int SHARDS = 4;

    /** Each poller makes its own invocations, so one for each partition is the dearest way to be invoked. */
    static final int PARTITIONS = 6;

    /** For what a shorter or a longer wait is worth. */
    private static final List<Integer> OTHER_WINDOWS = List.of(5, 12);

    private CostBench() {}

    private record Measured(ObjectNode json, Usage.Monthly usage) {}

    static Result run() {
        Result result = new Result();
        for (Preset preset : List.of(Preset.FRESH, Preset.STANDARD)) {
            Measured fleet = measure(preset, preset.windowSeconds);
            add(result, preset.label(), fleet.json());
            add(result, "parcels_" + preset.label(), ParcelCost.measure(preset, fleet.usage()));
        }
        double mixed = provisioned(result, Preset.STANDARD.label());
        return result.atMost("provisioned_monthly_usd", mixed, 270)
                .atMost("parcels_over_mixed", provisioned(result, "parcels_" + Preset.STANDARD.label()) / mixed, 1.25);
    }

    private static double provisioned(Result result, String name) {
        return result.details
                .required(name)
                .requiredAt("/monthly_usd/total_provisioned")
                .asDouble();
    }

    /** The mixed fleet with the fresh preset and other batch windows. It has no aim. */
    static Result runWindows() {
        Result result = new Result();
        OTHER_WINDOWS.forEach(window -> add(
                result, "fresh_window_" + window, measure(Preset.FRESH, window).json()));
        return result;
    }

    private static void add(Result result, String name, ObjectNode figures) {
        System.err.println(name + ": " + figures);
        result.details.set(name, figures);
    }

    private static Measured measure(Preset preset, int window) {
        Workload workload = new Workload(Workload.USUAL_LOAD, SETTLING_SECONDS + MEASURED_SECONDS);
        ManualClock clock = new ManualClock(workload.at(0));
        try (LocalStack stack = LocalStack.start(preset.variables())) {
            Usage usage = new Usage(stack.settings().resources());
            LocalStream stream = stack.dynamo().stream();
            Platform platform = stack.platform(clock, usage::log, usage, usage.capacity());
            NotifyHandler notify = new NotifyHandler(platform);
            Runnable announce = () -> announce(stream, clock, notify, usage);
            IngestHandler ingest = new IngestHandler(platform);
            RefreshHandler refresh = new RefreshHandler(platform);
            WatchHandler watch = new WatchHandler(platform);

            for (int second = 0; second <= SETTLING_SECONDS + MEASURED_SECONDS; second++) {
                clock.set(workload.at(second));
                if (second % window == 0) {
                    for (List<TopicRecord> partition : workload.received(second - window, second).stream()
                            .collect(Collectors.groupingBy(TopicRecord::partition))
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
            double deliveriesAnHour = workload.deliveredBetween(SETTLING_SECONDS, SETTLING_SECONDS + MEASURED_SECONDS)
                    * 3600.0
                    / MEASURED_SECONDS;
            result.put("delivered_per_hour", Math.round(deliveriesAnHour));
            result.setAll(Bill.of(
                    List.of(monthly), deliveriesAnHour, preset, stack.settings().resources()));
            return new Measured(result, monthly);
        }
    }

    /** Each burst of writes invokes notify once for each shard of each table's stream. */
    private static void announce(LocalStream stream, ManualClock clock, NotifyHandler notify, Usage usage) {
        stream.deliverTo(
                clock,
                burst -> burst.stream()
                        .collect(Collectors.groupingBy(CostBench::shardOf))
                        .values()
                        .forEach(shard -> {
                            notify.run(shard, Bench.context());
                            usage.notified(shard.size());
                        }));
    }

    private static int shardOf(StreamRecord record) {
        JsonNode row = record.json().findValue(Table.ETAS.partitionKey());
        return row == null
                ? SHARDS
                        + Math.floorMod(
                                record.json()
                                        .findPath(Table.INCIDENTS.partitionKey())
                                        .hashCode(),
                                SHARDS)
                : Math.floorMod(row.hashCode(), SHARDS);
    }
}
