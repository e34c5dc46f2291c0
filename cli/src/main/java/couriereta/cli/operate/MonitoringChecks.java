package couriereta.cli.operate;

import static java.util.Objects.requireNonNull;

import couriereta.archive.DeployedSettings;
import couriereta.fix.Reason;
import couriereta.lambda.telemetry.Metric;
import couriereta.text.Numbers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.cloudwatch.model.Datapoint;
import software.amazon.awssdk.services.cloudwatch.model.Dimension;
import software.amazon.awssdk.services.cloudwatch.model.MetricAlarm;
import software.amazon.awssdk.services.cloudwatch.model.StateValue;
import software.amazon.awssdk.services.cloudwatch.model.Statistic;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.Subscription;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/** The doctor's checks of metrics, alarms and queues. */
record MonitoringChecks(String stage, CloudWatchClient cloudWatch, SnsClient sns, SqsClient sqs, Clock clock) {
    private static final int REASONS_NAMED = 3;
    private static final int FEWEST_FIXES = 100;

    /** A stage has these only with a webhook, and with Slack. */
    private static final List<String> OPTIONAL_QUEUES = List.of("webhook-dead-letters", "slack-dead-letters");

    private static final List<String> QUEUES = Stream.concat(
                    Stream.of("notify-dead-letters", "archive-backlog"), OPTIONAL_QUEUES.stream())
            .toList();

    CheckResult lag() {
        OptionalDouble lag = values(
                        "AWS/Lambda",
                        "OffsetLag",
                        Map.of("FunctionName", DeployedSettings.nameIn(stage, "ingest")),
                        Duration.ofMinutes(5))
                .mapToDouble(Datapoint::maximum)
                .max();
        if (lag.isEmpty()) {
            return CheckResult.unchecked("Lambda has reported none in 5 minutes, as when nothing is read.");
        }
        String facts = "Up to %,.0f records waited in Kafka in the last 5 minutes.".formatted(lag.getAsDouble());
        return judge(
                lag.getAsDouble(),
                "consumer-lag",
                facts,
                "Look for errors and throttling in ingest's log; else add partitions.");
    }

    CheckResult rejections() {
        double fixes = lastHour(Metric.FIXES, Map.of(Metric.STAGE, stage));
        if (fixes == 0) {
            return CheckResult.unchecked("No fix has arrived in the last hour.");
        }
        Map<Reason, Double> percents = new EnumMap<>(Reason.class);
        for (Reason reason : Reason.values()) {
            percents.put(
                    reason,
                    100
                            * lastHour(
                                    Metric.REJECTED_BY_REASON,
                                    Map.of(
                                            Metric.STAGE,
                                            stage,
                                            requireNonNull(Metric.REJECTED_BY_REASON.dimension()),
                                            reason.label()))
                            / fixes);
        }
        double all = percents.values().stream().mapToDouble(Double::doubleValue).sum();
        String facts = "%s%% of %,.0f fixes in the last hour".formatted(Numbers.fixed(all, 1), fixes)
                + percents.entrySet().stream()
                        .filter(reason -> reason.getValue() > 0)
                        .sorted(Map.Entry.<Reason, Double>comparingByValue().reversed())
                        .limit(REASONS_NAMED)
                        .map(reason -> ", " + reason.getKey().label() + " " + Numbers.fixed(reason.getValue(), 1) + "%")
                        .collect(Collectors.joining())
                + ".";
        return fixes < FEWEST_FIXES
                ? CheckResult.well(facts)
                : judge(
                        all,
                        "rejection-rate",
                        facts,
                        "`courier-eta check` on the quarantine names the setting or mapping to correct; then `courier-eta redrive`.");
    }

    CheckResult ringing() {
        Map<String, MetricAlarm> alarms = alarms();
        if (alarms.isEmpty()) {
            return CheckResult.wrong("The stage has none. Deploy the stack again.");
        }
        List<String> ringing = alarms.entrySet().stream()
                .filter(alarm -> alarm.getValue().stateValue() == StateValue.ALARM)
                .map(alarm -> alarm.getKey() + " rings. " + alarm.getValue().alarmDescription())
                .toList();
        return ringing.isEmpty()
                ? CheckResult.well("None of " + alarms.size() + " rings.")
                : CheckResult.wrong(String.join("\n", ringing));
    }

    CheckResult subscribers() {
        Collection<MetricAlarm> alarms = alarms().values();
        List<String> muted = alarms.stream()
                .filter(alarm -> !alarm.actionsEnabled())
                .map(MetricAlarm::alarmName)
                .toList();
        if (!muted.isEmpty()) {
            return CheckResult.wrong("Some alarms are muted: aws cloudwatch enable-alarm-actions --alarm-names "
                    + String.join(" ", muted));
        }
        List<String> subscriptions = alarms.stream()
                .flatMap(alarm -> alarm.alarmActions().stream())
                .filter(action -> action.contains(":sns:"))
                .distinct()
                .flatMap(topic ->
                        sns
                                .listSubscriptionsByTopicPaginator(request -> request.topicArn(topic))
                                .subscriptions()
                                .stream())
                .map(Subscription::subscriptionArn)
                .toList();
        long confirmed =
                subscriptions.stream().filter(arn -> arn.startsWith("arn:")).count();
        return confirmed > 0
                ? CheckResult.well("The alarms' topic has " + confirmed + ".")
                : CheckResult.wrong("Nobody hears the alarms. "
                        + (subscriptions.isEmpty()
                                ? "Set alarmEmail, or subscribe to their topic."
                                : "Follow the link in the confirmation e-mail."));
    }

    CheckResult queues() {
        List<String> waiting = new ArrayList<>();
        List<String> unseen = new ArrayList<>();
        for (String name : QUEUES) {
            try {
                long messages = messagesIn(DeployedSettings.nameIn(stage, name));
                if (messages > 0) {
                    waiting.add(
                            "%,d messages wait in %s. See docs/reference/alarms.md#%2$s.".formatted(messages, name));
                }
            } catch (QueueDoesNotExistException absentOrHidden) {
                unseen.add(name);
            }
        }
        if (!waiting.isEmpty()) {
            return CheckResult.wrong(String.join("\n", waiting));
        }
        unseen.removeAll(OPTIONAL_QUEUES);
        return unseen.isEmpty()
                ? CheckResult.well("No dead letters, and no backlog.")
                : CheckResult.unchecked("SQS does not find " + String.join(" or ", unseen)
                        + ". It says the same to credentials that lack " + DoctorCheck.QUEUES.permissions + ".");
    }

    private long messagesIn(String queue) {
        String url = sqs.getQueueUrl(request -> request.queueName(queue)).queueUrl();
        return sqs
                .getQueueAttributes(request -> request.queueUrl(url)
                        .attributeNames(
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                .attributes()
                .values()
                .stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    /** By their short names. The prefix alone would also find those of a stage whose name starts like this one's. */
    private Map<String, MetricAlarm> alarms() {
        String prefix = DeployedSettings.nameIn(stage, "");
        Map<String, MetricAlarm> alarms = new TreeMap<>();
        cloudWatch
                .describeAlarmsPaginator(request -> request.alarmNamePrefix(prefix))
                .metricAlarms()
                .forEach(alarm -> alarms.put(alarm.alarmName().substring(prefix.length()), alarm));
        alarms.entrySet()
                .removeIf(alarm ->
                        !String.valueOf(alarm.getValue().alarmDescription()).endsWith("#" + alarm.getKey()));
        return alarms;
    }

    /** By the threshold of the stage's own alarm. */
    private CheckResult judge(double value, String alarmName, String facts, String cure) {
        MetricAlarm alarm = alarms().get(alarmName);
        if (alarm == null) {
            return CheckResult.wrong(
                    facts + " The alarm " + alarmName + " is missing. Restore it from the stack's template.");
        }
        return value < alarm.threshold() ? CheckResult.well(facts) : CheckResult.wrong(facts + " " + cure);
    }

    private double lastHour(Metric metric, Map<String, String> dimensions) {
        return values(Metric.NAMESPACE, metric.metricName(), dimensions, Duration.ofHours(1))
                .mapToDouble(Datapoint::sum)
                .sum();
    }

    private Stream<Datapoint> values(String namespace, String name, Map<String, String> dimensions, Duration period) {
        return cloudWatch
                .getMetricStatistics(request -> request.namespace(namespace)
                        .metricName(name)
                        .dimensions(dimensions.entrySet().stream()
                                .map(each -> Dimension.builder()
                                        .name(each.getKey())
                                        .value(each.getValue())
                                        .build())
                                .toList())
                        .startTime(clock.instant().minus(period))
                        .endTime(clock.instant())
                        .period((int) period.toSeconds())
                        .statistics(Statistic.SUM, Statistic.MAXIMUM))
                .datapoints()
                .stream();
    }
}
