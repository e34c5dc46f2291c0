package couriereta.infra;

import static java.util.Objects.requireNonNull;

import couriereta.lambda.telemetry.Metric;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.MathExpression;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.cloudwatch.Stats;
import software.amazon.awscdk.services.kinesisfirehose.IDeliveryStream;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.sqs.IQueue;

/** The CloudWatch series of a stage, for its alarms and its dashboard. They go by the minute unless they say otherwise. */
record Series(String stage) {

    IMetric sum(Metric metric) {
        return of(metric, Stats.SUM);
    }

    /** For gauges, which two runs in one minute must not double. */
    IMetric max(Metric metric) {
        return of(metric, Stats.MAXIMUM);
    }

    IMetric of(Metric metric, String statistic) {
        String label = metric.metricName() + (statistic.startsWith("p") ? " " + statistic : "");
        return series(Metric.NAMESPACE, metric.metricName(), statistic, label, Map.of(Metric.STAGE, stage));
    }

    /** A metric with a dimension besides the stage, at one of its values. */
    IMetric where(Metric metric, String value, String statistic) {
        Map<String, String> dimensions = Map.of(Metric.STAGE, stage, requireNonNull(metric.dimension()), value);
        return series(Metric.NAMESPACE, metric.metricName(), statistic, value, dimensions);
    }

    /** Zero below 100 fixes a minute, where one bad phone would be the whole fleet. */
    IMetric rejectedPercent() {
        return math(
                "Rejected %",
                "IF(fixes >= 100, 100 * rejected / fixes, 0)",
                Map.of("fixes", sum(Metric.FIXES), "rejected", sum(Metric.REJECTED)));
    }

    /**
     * One gauge as a percentage of another, and zero while fewer than so many incidents are open. An incident is one courier's
     * trouble however long their route is, so no single van can make the figure.
     */
    static IMetric percentOfFleet(IMetric part, IMetric whole, IMetric incidents, int fewest) {
        // CloudWatch drops a point that is divided by zero, and orders can be at risk while no courier is under way.
        return math(
                "% of the fleet under way",
                "IF(incidents >= %s, 100 * part / IF(whole > 0, whole, 1), 0)".formatted(fewest),
                Map.of("part", part, "whole", whole, "incidents", incidents));
    }

    /** Of a metric that has a value for each finished stop, of which a minute has too few. */
    static IMetric hourly(String label, IMetric minutely) {
        return every(Duration.hours(1), label, minutely);
    }

    private static IMetric every(Duration period, String label, IMetric minutely) {
        return ((software.amazon.awscdk.services.cloudwatch.Metric) minutely)
                .with(MetricOptions.builder().period(period).label(label).build());
    }

    /** The share of a day's arrivals outside their model's range, and zero on a day with too few to tell. */
    IMetric outsideRangePercent(int fewest) {
        Duration day = Duration.days(1);
        return math(
                "% of arrivals outside the model's range",
                "IF(checked >= %s, 100 - inside, 0)".formatted(fewest),
                Map.of(
                        "checked",
                                every(
                                        day,
                                        "checked",
                                        where(Metric.FORECAST_IN_RANGE, Metric.WITH_MODEL, Stats.SAMPLE_COUNT)),
                        "inside",
                                every(
                                        day,
                                        "inside",
                                        where(Metric.FORECAST_IN_RANGE, Metric.WITH_MODEL, Stats.AVERAGE))),
                day);
    }

    /** The deliveries under way in minutes when these records were not counted, and zero in the others. */
    IMetric deliveriesWithout(Metric records) {
        return math(
                "Deliveries while no record arrives",
                "IF(FILL(records, 0) == 0, underway, 0)",
                Map.of("records", sum(records), "underway", max(Metric.DELIVERIES_UNDER_WAY)));
    }

    static IMetric lambda(PipelineFunction function, String metric, String statistic) {
        Map<String, String> dimensions = Map.of("FunctionName", function.function.getFunctionName());
        return series("AWS/Lambda", metric, statistic, function.name + " " + metric, dimensions);
    }

    static IMetric firehose(IDeliveryStream stream, String metric, String statistic) {
        Map<String, String> dimensions = Map.of("DeliveryStreamName", stream.getDeliveryStreamName());
        return series("AWS/Firehose", metric, statistic, stream.getNode().getId(), dimensions);
    }

    static IMetric events(BusRule rule, String metric, String statistic) {
        return series("AWS/Events", metric, statistic, rule.target() + " " + metric, rule.dimensions());
    }

    /** A share, because a busy webhook that is well still has a retry in most minutes. */
    static IMetric retriedPercent(BusRule rule) {
        return math(
                "Retried %",
                "100 * retries / attempts",
                Map.of(
                        "retries", events(rule, "RetryInvocationAttempts", Stats.SUM),
                        "attempts", events(rule, "InvocationAttempts", Stats.SUM)));
    }

    static IMetric waitingIn(IQueue queue) {
        return series(
                "AWS/SQS",
                "ApproximateNumberOfMessagesVisible",
                Stats.MAXIMUM,
                queue.getNode().getId(),
                Map.of("QueueName", queue.getQueueName()));
    }

    static IMetric oldestIn(IQueue queue) {
        return series(
                "AWS/SQS",
                "ApproximateAgeOfOldestMessage",
                Stats.MAXIMUM,
                "Seconds in the backlog",
                Map.of("QueueName", queue.getQueueName()));
    }

    static IMetric writesToErrors(IBucket bucket) {
        Map<String, String> dimensions =
                Map.of("BucketName", bucket.getBucketName(), "FilterId", ArchiveBucket.ERRORS_FILTER);
        return series("AWS/S3", "PutRequests", Stats.SUM, "Writes to " + ArchiveBucket.ERRORS, dimensions);
    }

    private static IMetric series(
            String namespace, String name, String statistic, String label, Map<String, String> dimensions) {
        return software.amazon.awscdk.services.cloudwatch.Metric.Builder.create()
                .namespace(namespace)
                .metricName(name)
                .dimensionsMap(dimensions)
                .statistic(statistic)
                .label(label)
                .period(Duration.minutes(1))
                .build();
    }

    private static IMetric math(String label, String expression, Map<String, IMetric> using) {
        return math(label, expression, using, Duration.minutes(1));
    }

    private static IMetric math(String label, String expression, Map<String, IMetric> using, Duration period) {
        return MathExpression.Builder.create()
                .label(label)
                .expression(expression)
                .usingMetrics(Shorthand.sorted(using))
                .period(period)
                .build();
    }
}
