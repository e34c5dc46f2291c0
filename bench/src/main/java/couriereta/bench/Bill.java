package couriereta.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.infra.Preset;
import couriereta.lambda.dynamo.Table;
import couriereta.local.Capacity;
import couriereta.settings.Resources;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A month's usage at US East list prices, in dollars. docs/reference/costs.md says what it leaves out. */
final class Bill {
    static final int HOURS = 730;

    private static final String TOTAL = "total_";

    static final double PER_MILLION_WRITES = 0.625;
    static final double PER_MILLION_READS = 0.125;
    private static final double PER_WRITE_CAPACITY_HOUR = 0.00065;
    private static final double PER_READ_CAPACITY_HOUR = 0.00013;

    static final double PER_GB_SECOND = 0.0000133334;
    static final double PER_MILLION_INVOCATIONS = 0.20;
    static final double FUNCTION_GB = 1769 / 1024.0;
    // Assumed, since nothing here runs on Lambda. The local runs are quicker.
    private static final double INGEST_SECONDS = 0.5;
    private static final double INGEST_SECONDS_A_FIX = 0.001;
    private static final double SCHEDULED_SECONDS = 3;
    private static final double CHANGES_SECONDS = 0.5;
    private static final double NOTIFY_SECONDS = 0.15;

    private static final double NOTIFY_GB = 1;
    static final double PER_MILLION_EVENTS = 1.00;

    /** Ingestion, conversion and partitioning. */
    private static final double PER_FIREHOSE_GB = 0.029 + 0.018 + 0.020;

    private static final double PER_METRIC = 0.30;
    static final double PER_LOG_GB = 0.50;

    private static final double PER_MILLION_QUERIES = 0.35;
    private static final double PER_MILLION_QUEUE_CALLS = 0.40;

    /** Lambda keeps five long polls open on each of the two queues. */
    private static final double IDLE_QUEUE_CALLS = 2 * 5 * HOURS * 3600.0 / 20;

    /** The metrics that the alarms read, the dashboard, and the 16 request metrics of the bucket's errors. */
    private static final double MONITORING = 38 * 0.10 + 3 + 16 * PER_METRIC;

    /** For three months of what Firehose takes in, of which Parquet leaves at most a fifth. */
    private static final double PER_STORED_GB = 3 * 0.023 / 5;

    private Bill() {}

    /** Of a month that is made of these periods, in equal parts. */
    static ObjectNode of(List<Usage.Monthly> periods, double deliveriesAnHour, Preset preset, Resources resources) {
        Map<String, Double> mean = new LinkedHashMap<>();
        periods.forEach(period -> items(period, preset, resources)
                .forEach((item, usd) -> mean.merge(item, usd / periods.size(), Double::sum)));
        ObjectNode json = Bench.object();
        ObjectNode monthly = json.putObject("monthly_usd");
        ObjectNode each = json.putObject("usd_per_1000_deliveries");
        mean.forEach((item, usd) -> {
            monthly.put(item, Math.round(usd));
            if (item.startsWith(TOTAL)) {
                each.put(item.substring(TOTAL.length()), Bench.round(usd / (deliveriesAnHour * HOURS / 1000)));
            }
        });
        return json;
    }

    private static double onDemand(Capacity aSecond) {
        return (aSecond.writeUnits() * PER_MILLION_WRITES + aSecond.readUnits() * PER_MILLION_READS)
                * HOURS
                * 3600
                / 1e6;
    }

    private static Map<String, Double> items(Usage.Monthly usage, Preset preset, Resources resources) {
        Capacity total = usage.unitsASecond().values().stream().reduce(Capacity.NONE, Capacity::plus);
        double onDemand = onDemand(total);
        double provisioned = provisioned(usage, Table.AT_RISK.name(), preset.indexFloor);
        // The measured stage reads a database, so it has no table of orders. Tracking links are priced apart.
        for (Table table : EnumSet.complementOf(EnumSet.of(Table.ORDERS, Table.TRACKING))) {
            Preset.Floor floor = preset.floorOf(table);
            provisioned += floor == null
                    ? onDemand(usage.unitsASecond().getOrDefault(table.nameIn(resources), Capacity.NONE))
                    : provisioned(usage, table.nameIn(resources), floor);
        }
        double seconds = Math.max(usage.ingests() * INGEST_SECONDS, usage.ingestedFixes() * INGEST_SECONDS_A_FIX)
                + usage.scheduledRuns() * SCHEDULED_SECONDS
                + usage.changeReadings() * CHANGES_SECONDS;
        double lambda = seconds * FUNCTION_GB * PER_GB_SECOND
                + (usage.ingests() + usage.scheduledRuns() + usage.changeReadings()) / 1e6 * PER_MILLION_INVOCATIONS;
        double small = (usage.queries() * PER_MILLION_QUERIES
                                + (IDLE_QUEUE_CALLS + 3 * usage.changeReadings()) * PER_MILLION_QUEUE_CALLS)
                        / 1e6
                + (usage.firehoseGb() + usage.timelineGb()) * PER_STORED_GB;
        double firehose = usage.firehoseGb() * PER_FIREHOSE_GB;
        double cloudWatch = usage.metrics() * PER_METRIC + usage.logGb() * PER_LOG_GB + MONITORING;
        // Lambda reads the stream for nothing, so its cost is that of running notify.
        double stream =
                usage.notifyRuns() * (NOTIFY_SECONDS * NOTIFY_GB * PER_GB_SECOND + PER_MILLION_INVOCATIONS / 1e6);
        double bus = usage.events() / 1e6 * PER_MILLION_EVENTS;
        double timeline = usage.timelineGb() * PER_FIREHOSE_GB;
        double rest = lambda + firehose + stream + bus + timeline + cloudWatch + small;
        Map<String, Double> items = new LinkedHashMap<>();
        items.put("dynamodb_on_demand", onDemand);
        items.put("dynamodb_provisioned", provisioned);
        items.put("lambda", lambda);
        items.put("firehose", firehose);
        items.put("stream_and_notify", stream);
        items.put("bus", bus);
        items.put("timeline", timeline);
        items.put("cloudwatch", cloudWatch);
        items.put("s3_sqs_and_data_api", small);
        items.put(TOTAL + "on_demand", onDemand + rest);
        items.put(TOTAL + "provisioned", provisioned + rest);
        return items;
    }

    /** Auto scaling holds the capacity above the mean load, and never under its floor. */
    private static double provisioned(Usage.Monthly usage, String table, Preset.Floor floor) {
        Capacity used = usage.unitsASecond().getOrDefault(table, Capacity.NONE);
        double headroom = 100.0 / Preset.TARGET_UTILIZATION_PERCENT;
        return HOURS
                * (Math.max(floor.writes(), used.writeUnits() * headroom) * PER_WRITE_CAPACITY_HOUR
                        + Math.max(floor.reads(), used.readUnits() * headroom) * PER_READ_CAPACITY_HOUR);
    }
}
