package couriereta.infra;

import static software.amazon.awscdk.services.cloudwatch.Stats.MAXIMUM;
import static software.amazon.awscdk.services.cloudwatch.Stats.SUM;

import couriereta.estimate.Problem;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.fix.Reason;
import couriereta.lambda.telemetry.Metric;
import couriereta.text.Labelled;
import java.util.stream.Stream;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.cloudwatch.AlarmStatusWidget;
import software.amazon.awscdk.services.cloudwatch.Dashboard;
import software.amazon.awscdk.services.cloudwatch.GraphWidget;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.cloudwatch.Stats;
import software.constructs.Construct;

/** One page, from what dispatchers feel down to what causes it: alarms, incidents, deliveries, accuracy, freshness, fixes, orders, notifications, AWS. */
final class FleetDashboard extends Construct {
    private static final int PAGE_WIDTH = 24;

    private final Series series;

    FleetDashboard(
            Construct scope,
            Deployment deployment,
            Alarms alarms,
            Functions functions,
            Tables tables,
            ArchiveStreams streams) {
        super(scope, "Dashboard");
        series = new Series(deployment.resources().stage());
        Dashboard page = Dashboard.Builder.create(this, "Dashboard")
                // A dashboard's name is unique in an account, across regions.
                .dashboardName(deployment.name(Stack.of(this).getRegion()))
                .defaultInterval(Duration.hours(3))
                .build();
        Shorthand.pinLogicalId(page, "Dashboard");
        page.addWidgets(AlarmStatusWidget.Builder.create()
                .alarms(alarms.all())
                .width(PAGE_WIDTH)
                .height(4)
                .build());
        page.addWidgets(
                graph(
                        "Open incidents and couriers under way",
                        Stream.of(Metric.OPEN_INCIDENTS, Metric.COURIERS_UNDER_WAY)
                                .map(series::max)),
                graph("Incidents by level", split(Metric.INCIDENTS_BY_LEVEL, RiskLevel.values(), MAXIMUM)));
        page.addWidgets(
                graph(
                        "Deliveries",
                        Stream.of(
                                        Metric.ACTIVE_DELIVERIES,
                                        Metric.DELIVERIES_UNDER_WAY,
                                        Metric.PLANNED_DELIVERIES,
                                        Metric.AT_RISK,
                                        Metric.PAST_PROMISE)
                                .map(series::max)),
                graph("Deliveries by risk", split(Metric.DELIVERIES_BY_LEVEL, RiskLevel.values(), MAXIMUM)),
                graph("Deliveries by signal", split(Metric.DELIVERIES_BY_SIGNAL, Signal.values(), MAXIMUM)),
                graph("Deliveries with a problem", split(Metric.DELIVERIES_BY_PROBLEM, Problem.values(), MAXIMUM)));
        page.addWidgets(
                graph(
                        "Seconds by which ETAs missed, made 10 to 30 minutes ahead",
                        Stream.of(
                                Series.hourly("mean", series.of(Metric.FORECAST_ERROR, Stats.AVERAGE)),
                                Series.hourly("median", series.of(Metric.FORECAST_ERROR, "p50")))),
                graph(
                        "% of arrivals in the ETA's range; 80 is right",
                        Stream.of(
                                Series.hourly(
                                        "with a model",
                                        series.where(Metric.FORECAST_IN_RANGE, Metric.WITH_MODEL, Stats.AVERAGE)),
                                Series.hourly(
                                        "without",
                                        series.where(Metric.FORECAST_IN_RANGE, Metric.WITHOUT_MODEL, Stats.AVERAGE)))),
                graph(
                        "Arrivals checked an hour",
                        Stream.of(Series.hourly("arrivals", series.of(Metric.FORECAST_ERROR, Stats.SAMPLE_COUNT)))));
        page.addWidgets(
                graph(
                        "Seconds from fix to row",
                        Stream.of("p50", "p99").map(rank -> series.of(Metric.FIX_TO_ROW_DELAY, rank))),
                graph("Records waiting in Kafka", Stream.of(Series.lambda(functions.ingest, "OffsetLag", MAXIMUM))),
                graph("Seconds since deliveries were refreshed", Stream.of(series.max(Metric.CACHE_AGE))));
        page.addWidgets(
                graph(
                        "Fixes a minute",
                        Stream.of(Metric.ACCEPTED, Metric.DUPLICATE, Metric.IDLE, Metric.REJECTED, Metric.IGNORED)
                                .map(series::sum)),
                graph("Rejections by reason", split(Metric.REJECTED_BY_REASON, Reason.values(), SUM)),
                graph(
                        "Late, unmatched and faulty",
                        Stream.of(Metric.LATE, Metric.UNMATCHED, Metric.WRONG_COURIER, Metric.BREAKERS_OPENED)
                                .map(series::sum)));
        functions.orders.ifPresent(orders -> page.addWidgets(
                graph(
                        "Records of orders a minute",
                        Stream.of(Metric.ORDER_CHANGES, Metric.BAD_ORDER_RECORDS)
                                .map(series::sum)),
                graph("Orders waiting in Kafka", Stream.of(Series.lambda(orders, "OffsetLag", MAXIMUM)))));
        page.addWidgets(
                graph(
                        "Notifications a minute",
                        Stream.of(
                                        Metric.NOTIFICATIONS,
                                        Metric.ESCALATIONS,
                                        Metric.NOTIFICATIONS_SKIPPED,
                                        Metric.ROWS_EXPIRED)
                                .map(series::sum)),
                graph(
                        "Milliseconds from row to notify",
                        Stream.of(Series.lambda(functions.notify, "IteratorAge", MAXIMUM))));
        page.addWidgets(
                graph("Longest run, in milliseconds", each(functions, "Duration", MAXIMUM)),
                graph(
                        "Function errors and throttles",
                        Stream.concat(each(functions, "Errors", SUM), each(functions, "Throttles", SUM))),
                graph("DynamoDB throttling", throttling(tables)),
                graph(
                        "Seconds until archived",
                        Stream.of(streams.history, streams.timeline, streams.quarantine)
                                .map(stream -> Series.firehose(stream, "DeliveryToS3.DataFreshness", MAXIMUM))));
    }

    private Stream<IMetric> split(Metric metric, Labelled[] values, String statistic) {
        return Stream.of(values).map(value -> series.where(metric, value.label(), statistic));
    }

    private static Stream<IMetric> each(Functions functions, String metric, String statistic) {
        return functions.all().stream().map(function -> Series.lambda(function, metric, statistic));
    }

    private static Stream<IMetric> throttling(Tables tables) {
        MetricOptions summed = MetricOptions.builder().statistic(SUM).build();
        return tables.all().stream()
                .flatMap(table -> Stream.of(
                        table.metric("ReadThrottleEvents", summed), table.metric("WriteThrottleEvents", summed)));
    }

    private static GraphWidget graph(String title, Stream<IMetric> lines) {
        return GraphWidget.Builder.create()
                .title(title)
                .left(lines.toList())
                .width(PAGE_WIDTH / 3)
                .build();
    }
}
