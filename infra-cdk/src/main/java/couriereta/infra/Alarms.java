package couriereta.infra;

import static couriereta.infra.Trigger.any;
import static couriereta.infra.Trigger.none;
import static couriereta.infra.Trigger.over;
import static couriereta.infra.Trigger.reaching;
import static software.amazon.awscdk.services.cloudwatch.Stats.AVERAGE;
import static software.amazon.awscdk.services.cloudwatch.Stats.MAXIMUM;
import static software.amazon.awscdk.services.cloudwatch.Stats.SUM;
import static software.amazon.awscdk.services.cloudwatch.TreatMissingData.BREACHING;
import static software.amazon.awscdk.services.cloudwatch.TreatMissingData.IGNORE;

import couriereta.estimate.RiskLevel;
import couriereta.lambda.telemetry.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.actions.SnsAction;
import software.amazon.awscdk.services.kinesisfirehose.IDeliveryStream;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.sns.ITopic;
import software.amazon.awscdk.services.sqs.IQueue;
import software.constructs.Construct;

/** Every alarm. Each has a section of the same name in docs/reference/alarms.md. */
final class Alarms extends Construct {
    private static final int MOST_DELAY_SECONDS = 30;
    private static final int MOST_CACHE_AGE_SECONDS = 300;
    private static final int MOST_STREAM_AGE_MILLIS = 60_000;
    private static final int MOST_ARCHIVE_AGE_SECONDS = 900;

    private static final int MOST_BACKLOG_AGE_SECONDS = 60;
    private static final int MOST_RETRIED_PERCENT = 10;
    private static final int MOST_RULE_DELAY_MILLIS = 60_000;

    /** Even one van that installs furniture finishes a stop in this time. */
    private static final int QUIET_ORDERS_MINUTES = 120;

    // Of the deliveries or couriers under way, for an alarm that was given no number.
    private static final int AT_RISK_PERCENT = 20;
    private static final int CRITICAL_PERCENT = 5;
    private static final int INCIDENTS_PERCENT = 30;

    /** Fewer are a dispatcher's ordinary work, whatever share of a small fleet they are. */
    private static final int FEWEST_INCIDENTS = 5;

    /** With fewer arrivals in a day, a few couriers' bad luck would pass for drift. */
    private static final int FEWEST_CHECKED = 100;

    private final List<Alarm> all = new ArrayList<>();
    private final Deployment deployment;
    private final Series series;
    private final SnsAction notify;

    Alarms(
            Construct scope,
            Deployment deployment,
            ITopic topic,
            Functions functions,
            ArchiveStreams streams,
            IBucket bucket,
            Notifications notifications,
            IQueue backlog) {
        super(scope, "Alarms");
        this.deployment = deployment;
        series = new Series(deployment.resources().stage());
        notify = new SnsAction(topic);
        watchDeliveries();
        watchFixes(functions.ingest);
        watchSchedules(functions.watch);
        watchModel();
        functions.all().forEach(this::watchFunction);
        watchArchive(streams, bucket, backlog);
        watchNotifications(functions.notify, notifications);
    }

    List<Alarm> all() {
        return List.copyOf(all);
    }

    /** These keep their state without data: a dead watch must not read as "all on time again". */
    private void watchDeliveries() {
        Deployment.Paging paging = deployment.paging();
        IMetric atRisk = series.max(Metric.AT_RISK);
        IMetric critical = series.where(Metric.DELIVERIES_BY_LEVEL, RiskLevel.CRITICAL.label(), MAXIMUM);
        IMetric incidents = series.max(Metric.OPEN_INCIDENTS);
        IMetric criticalIncidents = series.where(Metric.INCIDENTS_BY_LEVEL, RiskLevel.CRITICAL.label(), MAXIMUM);
        IMetric deliveries = series.max(Metric.DELIVERIES_UNDER_WAY);
        IMetric couriers = series.max(Metric.COURIERS_UNDER_WAY);
        add(
                "at-risk",
                tooMany(atRisk, paging.atRisk(), AT_RISK_PERCENT, deliveries, incidents),
                "Many deliveries are heading past their promise. Open the board and reassign, worst first.");
        add(
                "critical",
                tooMany(critical, paging.critical(), CRITICAL_PERCENT, deliveries, criticalIncidents),
                "Deliveries are heading far past their promise. Reassign the red ones or warn their clients.");
        add(
                "open-incidents",
                tooMany(incidents, paging.incidents(), INCIDENTS_PERCENT, couriers, incidents),
                "Many couriers are in trouble at once. Look for one cause behind it, such as missing fixes or the weather.");
    }

    /** The count that was given, or else a share of the fleet that is under way. */
    private static Trigger tooMany(
            IMetric gauge, Optional<Integer> given, int percent, IMetric underWay, IMetric incidents) {
        return given.map(count -> reaching(gauge, count))
                .orElseGet(() -> reaching(Series.percentOfFleet(gauge, underWay, incidents, FEWEST_INCIDENTS), percent))
                .inMinutes(2, 3)
                .withoutData(IGNORE);
    }

    private void watchFixes(PipelineFunction ingest) {
        Deployment.Paging paging = deployment.paging();
        add(
                "consumer-lag",
                reaching(Series.lambda(ingest, "OffsetLag", MAXIMUM), paging.lagRecords()),
                "Fixes are waiting in Kafka, so ETAs are old. Check ingest's errors and DynamoDB throttling.");
        // A mapping that cannot reach the brokers reports neither lag nor errors.
        add(
                "no-fixes",
                any(series.deliveriesWithout(Metric.FIXES)).inMinutes(8, 10),
                "Deliveries are under way but no fix arrives. Check the mapping's last result, then the producers.");
        add(
                "fix-delay",
                over(series.of(Metric.FIX_TO_ROW_DELAY, "p99"), MOST_DELAY_SECONDS),
                "Fixes take longer to reach their row than dispatchers wait. Check lag and ingest's duration.");
        add(
                "rejection-rate",
                reaching(series.rejectedPercent(), paging.rejectedPercent()),
                "An unusual share of fixes is rejected. Find the reason on the dashboard and read the quarantine.");
        add(
                "internal-errors",
                any(series.sum(Metric.INTERNAL_ERRORS)).inMinutes(1, 5),
                "A bug kept a courier from being advanced. Search the logs for: internal error. Their fixes are in quarantine.");
        add(
                "unreadable-items",
                any(series.sum(Metric.UNREADABLE_ITEMS)).inMinutes(1, 5),
                "Stored items could not be read and were rebuilt. Find out what else writes to the tables.");
    }

    private void watchSchedules(PipelineFunction watch) {
        IMetric heartbeat = series.where(Metric.HEARTBEAT, watch.name, SUM);
        IMetric cacheAge = series.max(Metric.CACHE_AGE);
        add(
                "watch-heartbeat",
                none(heartbeat).inMinutes(5, 5).withoutData(BREACHING),
                "Watch, or a shard of it, has stopped, so the at-risk alarms are blind. Check its schedule and its log.");
        // There is no age until refresh has succeeded once.
        add(
                "cache-age",
                reaching(cacheAge, MOST_CACHE_AGE_SECONDS).inMinutes(5, 5).withoutData(BREACHING),
                "New deliveries get no ETA and finished ones linger. Check refresh's log and the database.");
        add(
                "bad-delivery-rows",
                any(series.max(Metric.BAD_DELIVERY_ROWS)),
                "Some active deliveries cannot be read. Mend the rows that refresh's log names.");
    }

    /** One day of snow is no drift, and a weekend without deliveries is no recovery. */
    private void watchModel() {
        add(
                "model-drift",
                reaching(
                                series.outsideRangePercent(FEWEST_CHECKED),
                                deployment.paging().driftPercent())
                        .onDays(2, 4),
                "Far more arrivals miss the model's range than the one in five that should. Train a new model, or go back.");
        add(
                "model-failures",
                any(series.sum(Metric.MODEL_FAILURES)).inMinutes(2, 5),
                "A published model cannot be used, and the last good one is. Run: courier-eta model --stage NAME.");
    }

    private void watchFunction(PipelineFunction function) {
        add(
                function.name + "-errors",
                any(Series.lambda(function, "Errors", SUM)),
                "The function keeps failing. Read the exception in its log.");
        add(
                function.name + "-throttles",
                any(Series.lambda(function, "Throttles", SUM)),
                "Lambda refuses to run the function. Find what uses the account's concurrency, or raise the quota.");
    }

    void watchOrders(PipelineFunction orders, OrderOrigin.Topic topic) {
        add(
                "orders-lag",
                reaching(Series.lambda(orders, "OffsetLag", MAXIMUM), topic.lagRecords()),
                "Changes of orders are waiting in Kafka, so routes are old. Check the errors of orders and DynamoDB throttling.");
        // A mapping that cannot reach the brokers reports neither lag nor errors, and refresh goes on reading the
        // table.
        add(
                "no-orders",
                any(series.deliveriesWithout(Metric.ORDER_CHANGES))
                        .inMinutes(QUIET_ORDERS_MINUTES, QUIET_ORDERS_MINUTES),
                "Deliveries are under way but no order changes. Check the mapping's last result, then the producer.");
        add(
                "bad-order-records",
                any(series.sum(Metric.BAD_ORDER_RECORDS)).inMinutes(1, 5),
                "Records of the orders topic were skipped. Search the log of orders for: skipped a record.");
    }

    /** Its throttles are no fault: they keep the instances few. */
    void watchBoard(PipelineFunction board) {
        add(
                "board-errors",
                any(Series.lambda(board, "Errors", SUM)),
                "Dispatchers' screens are not live. Read the exception in the function's log.");
    }

    void watchTracking(PipelineFunction tracking) {
        add(
                "tracking-errors",
                any(Series.lambda(tracking, "Errors", SUM)),
                "Recipients' links do not load. Read the exception in the function's log.");
    }

    private void watchNotifications(PipelineFunction notifier, Notifications notifications) {
        add(
                "notify-age",
                over(Series.lambda(notifier, "IteratorAge", MAXIMUM), MOST_STREAM_AGE_MILLIS),
                "Notifications are over a minute late. Check notify's errors and its duration.");
        add(
                "notifications-skipped",
                any(series.sum(Metric.NOTIFICATIONS_SKIPPED)).inMinutes(1, 5),
                "Some changes were not announced. Search the log of notify or slack for \"skipped\".");
        notifications.deadLetters.forEach((name, queue) -> add(
                name + "-dead-letters",
                any(Series.waitingIn(queue)).inMinutes(1, 5).withoutData(IGNORE),
                "Notifications were given up on. Mend the cause, then empty the queue."));
        notifications.rules.forEach(this::watchRule);
    }

    /** A rule's dead letters come only after a day of retries, and not at all if their queue refuses them too. */
    private void watchRule(BusRule rule) {
        add(
                rule.target() + "-rule-retries",
                over(Series.retriedPercent(rule), MOST_RETRIED_PERCENT),
                "The target refuses events or does not answer, and the bus is retrying. Mend it within 24 hours.");
        add(
                rule.target() + "-rule-delay",
                over(Series.events(rule, "IngestionToInvocationSuccessLatency", AVERAGE), MOST_RULE_DELAY_MILLIS),
                "Events reach the target over a minute late. Check the rule's retries and its rate limit.");
        add(
                rule.target() + "-rule-failures",
                any(Series.events(rule, "FailedInvocations", SUM)).inMinutes(1, 5),
                "The bus gave up on events. Read the error on their dead letters.");
        add(
                rule.target() + "-rule-losses",
                any(Series.events(rule, "InvocationsFailedToBeSentToDlq", SUM)).inMinutes(1, 5),
                "Events reached neither the target nor its dead letters. Check the policies of the key and the queue.");
    }

    private void watchArchive(ArchiveStreams streams, IBucket bucket, IQueue backlog) {
        add(
                "archive-backlog",
                reaching(Series.oldestIn(backlog), MOST_BACKLOG_AGE_SECONDS).inMinutes(1, 5),
                "Firehose is not taking records. They wait in a queue for 14 days, and ETAs go on. Read restore's log.");
        watchDelivery("history", streams.history);
        watchDelivery("quarantine", streams.quarantine);
        watchDelivery("timeline", streams.timeline);
        watchConversion("history", streams.history);
        watchConversion("timeline", streams.timeline);
        // Firehose has no metric for records that it could not split or partition.
        add(
                "archive-errors",
                any(Series.writesToErrors(bucket)).inMinutes(1, 15),
                "Firehose set records aside. Read the error in the newest object under errors/.");
    }

    private void watchConversion(String name, IDeliveryStream stream) {
        add(
                name + "-conversion",
                any(Series.firehose(stream, "FailedConversion.Records", SUM)).inMinutes(1, 5),
                "Records do not fit the Glue table and are missing from the %s. Read them under errors/%s/."
                        .formatted(name, name));
    }

    private void watchDelivery(String name, IDeliveryStream stream) {
        IMetric age = Series.firehose(stream, "DeliveryToS3.DataFreshness", MAXIMUM);
        add(
                name + "-delivery",
                reaching(age, MOST_ARCHIVE_AGE_SECONDS).inMinutes(1, 5),
                "Firehose cannot write to the bucket, and drops data after 24 hours. Read the stream's log.");
    }

    private void add(String name, Trigger trigger, String advice) {
        Alarm alarm = Alarm.Builder.create(this, name)
                .alarmName(deployment.name(name))
                .alarmDescription(advice + " Runbook: docs/reference/alarms.md#" + name)
                .metric(trigger.metric())
                .comparisonOperator(trigger.comparison())
                .threshold(trigger.threshold())
                .datapointsToAlarm(trigger.periods())
                .evaluationPeriods(trigger.ofPeriods())
                .treatMissingData(trigger.missing())
                .build();
        alarm.addAlarmAction(notify);
        alarm.addOkAction(notify);
        all.add(alarm);
    }
}
