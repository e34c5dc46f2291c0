package couriereta.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A month's usage at US East list prices, in dollars. docs/performance.md says what it leaves out. */
final class Bill {
    static final int HOURS = 730;

    private static final double PER_MILLION_WRITES = 0.625;
    private static final double PER_MILLION_READS = 0.125;
    private static final double PER_WRITE_CAPACITY_HOUR = 0.00065;
    private static final double PER_READ_CAPACITY_HOUR = 0.00013;
    private static final double TARGET_UTILIZATION = 0.7;

    private static final double PER_GB_SECOND = 0.0000133334;
    private static final double PER_MILLION_INVOCATIONS = 0.20;
    private static final double FUNCTION_GB = 1769 / 1024.0;
    // Assumed, since nothing here runs on Lambda. The local runs are quicker.
    private static final double INGEST_SECONDS = 0.5;
    private static final double SCHEDULED_SECONDS = 3;
    private static final double NOTIFY_SECONDS = 0.15;

    private static final double NOTIFY_GB = 1;
    private static final double PER_MILLION_EVENTS = 1.00;

    /** Ingestion, conversion and partitioning. */
    private static final double PER_FIREHOSE_GB = 0.029 + 0.018 + 0.020;

    private static final double PER_METRIC = 0.30;
    private static final double PER_LOG_GB = 0.50;

    private Bill() {}

    static ObjectNode of(Usage.Monthly usage) {
        double onDemand = (usage.writeUnits() * PER_MILLION_WRITES + usage.readUnits() * PER_MILLION_READS) / 1e6;
        double provisioned = (usage.writeUnits() * PER_WRITE_CAPACITY_HOUR + usage.readUnits() * PER_READ_CAPACITY_HOUR)
                / 3600
                / TARGET_UTILIZATION;
        double lambda = (usage.ingests() * INGEST_SECONDS + usage.scheduledRuns() * SCHEDULED_SECONDS)
                        * FUNCTION_GB
                        * PER_GB_SECOND
                + (usage.ingests() + usage.scheduledRuns()) / 1e6 * PER_MILLION_INVOCATIONS;
        double firehose = usage.firehoseGb() * PER_FIREHOSE_GB;
        double cloudWatch = usage.metrics() * PER_METRIC + usage.logGb() * PER_LOG_GB;
        // Lambda reads the stream for nothing, so its cost is that of running notify.
        double stream =
                usage.notifyRuns() * (NOTIFY_SECONDS * NOTIFY_GB * PER_GB_SECOND + PER_MILLION_INVOCATIONS / 1e6);
        double bus = usage.events() / 1e6 * PER_MILLION_EVENTS;
        double timeline = usage.timelineGb() * PER_FIREHOSE_GB;
        double rest = lambda + firehose + stream + bus + timeline + cloudWatch;
        return Bench.object()
                .put("dynamodb_on_demand", Math.round(onDemand))
                .put("dynamodb_provisioned", Math.round(provisioned))
                .put("lambda", Math.round(lambda))
                .put("firehose", Math.round(firehose))
                .put("stream_and_notify", Math.round(stream))
                .put("bus", Math.round(bus))
                .put("timeline", Math.round(timeline))
                .put("cloudwatch", Math.round(cloudWatch))
                .put("total_on_demand", Math.round(onDemand + rest))
                .put("total_provisioned", Math.round(provisioned + rest));
    }
}
