package couriereta.infra;

import static couriereta.infra.Shorthand.allow;

import couriereta.estimate.RiskLevel;
import couriereta.lambda.dynamo.Table;
import couriereta.lambda.events.Bus;
import couriereta.lambda.events.CloudEvent;
import couriereta.watch.Watch;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.SecretValue;
import software.amazon.awscdk.services.dynamodb.ITable;
import software.amazon.awscdk.services.events.ApiDestination;
import software.amazon.awscdk.services.events.Authorization;
import software.amazon.awscdk.services.events.Connection;
import software.amazon.awscdk.services.events.EventBus;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.IEventBus;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.targets.SqsQueue;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.lambda.EventSourceMapping;
import software.amazon.awscdk.services.lambda.StartingPosition;
import software.amazon.awscdk.services.lambda.eventsources.SqsDlq;
import software.amazon.awscdk.services.sqs.DeadLetterQueue;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.sqs.Queue;
import software.constructs.Construct;

/** The way from a change to people: the streams of rows, incidents and actions into notify, and the bus's rules. Each step has its dead letters. */
final class Notifications extends Construct {
    /** The stream keeps records for 24 hours. Giving up sooner leaves time to read those that the dead letters name. */
    private static final int STREAM_PATIENCE_HOURS = 20;

    private static final int STREAM_BATCH = 1000;

    private static final String EVENT_BRIDGE = "events.amazonaws.com";

    /** Slack gets a message for each batch, so this and the concurrency bound what a storm can post. */
    private static final int SLACK_WINDOW_SECONDS = 30;

    private static final int SLACK_BATCH = 10_000;
    private static final int LEAST_CONCURRENCY = 2;

    /** With the queue's visibility, about half an hour. An older warning is better read on the board. */
    private static final int SLACK_ATTEMPTS = 5;

    /** By what fails into them: notify, webhook or slack. */
    final Map<String, IQueue> deadLetters = new LinkedHashMap<>();

    final List<BusRule> rules = new ArrayList<>();

    private final Deployment deployment;
    private final IEventBus bus;

    Notifications(Construct scope, Deployment deployment, IEventBus bus, Tables tables, Functions functions) {
        super(scope, "Notifications");
        this.deployment = deployment;
        this.bus = bus;
        feed(functions.notify, tables);
        deployment.audience().webhook().ifPresent(this::postTo);
        deployment.audience().slack().ifPresent(channel -> postTo(channel, functions.slack.orElseThrow()));
    }

    static IEventBus busOf(Construct scope, Deployment deployment) {
        return deployment
                .audience()
                .busArn()
                .map(arn -> EventBus.fromEventBusArn(scope, "Bus", arn))
                .orElseGet(() -> {
                    EventBus own = EventBus.Builder.create(scope, "Bus")
                            .eventBusName(deployment.resources().eventBus())
                            .build();
                    Shorthand.pinLogicalId(own, "EventBus");
                    return own;
                });
    }

    /** The streams share their dead letters, each of which names its own. */
    private void feed(PipelineFunction notify, Tables tables) {
        IQueue failed = deadLettersOf("notify");
        mapStream("RowMapping", tables.get(Table.ETAS), notify, failed);
        mapStream("IncidentMapping", tables.get(Table.INCIDENTS), notify, failed);
        mapStream("ActionMapping", tables.get(Table.ACTIONS), notify, failed);
        notify.grant(allow(List.of("dynamodb:ListStreams"), "*"));
        notify.acceptAnyResource("Lambda's poller needs ListStreams, which takes no resource.");
        notify.keepSnapshot(Map.of("Records", List.of()));
    }

    private void mapStream(String id, ITable table, PipelineFunction notify, IQueue failed) {
        String streamArn = Objects.requireNonNull(table.getTableStreamArn());
        notify.grant(allow(
                List.of("dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator"), streamArn));
        EventSourceMapping mapping = EventSourceMapping.Builder.create(this, id)
                .target(notify.alias)
                .eventSourceArn(streamArn)
                .startingPosition(StartingPosition.TRIM_HORIZON)
                .batchSize(STREAM_BATCH)
                .maxBatchingWindow(Duration.seconds(1))
                .bisectBatchOnError(true)
                .maxRecordAge(Duration.hours(STREAM_PATIENCE_HOURS))
                .onFailure(new SqsDlq(failed))
                .build();
        Shorthand.pinLogicalId(mapping, id);
    }

    private void postTo(NotificationTargets.Webhook webhook) {
        Connection connection = Connection.Builder.create(this, "Connection")
                .authorization(Authorization.apiKey(webhook.header(), SecretValue.secretsManager(webhook.secretArn())))
                .build();
        ApiDestination destination = ApiDestination.Builder.create(this, "Webhook")
                .connection(connection)
                .endpoint(webhook.url())
                .rateLimitPerSecond(webhook.perSecond())
                .build();
        // With no list, it also gets the types that a later release adds.
        List<String> types = webhook.events().isAll() ? null : webhook.events().qualifiedNames();
        rule("WebhookRule", "webhook", EventPattern.builder().detailType(types))
                .addTarget(software.amazon.awscdk.services.events.targets.ApiDestination.Builder.create(destination)
                        .event(RuleTargetInput.fromEventPath("$.detail"))
                        .headerParameters(Map.of("Content-Type", CloudEvent.MEDIA_TYPE))
                        .deadLetterQueue(deadLettersOf("webhook"))
                        .eventRole(Shorthand.serviceRole(destination, "EventsRole", EVENT_BRIDGE))
                        .build());
    }

    private void postTo(NotificationTargets.Slack channel, PipelineFunction slack) {
        IQueue failed = deadLettersOf("slack");
        Queue queue = deployment
                .governance()
                .queue(this, "SlackQueue")
                .queueName(deployment.name("slack"))
                // As Lambda's guide asks, so that a throttled batch is not handed out twice.
                .visibilityTimeout(Duration.seconds(6 * Watch.TIMEOUT_SECONDS + SLACK_WINDOW_SECONDS))
                .deadLetterQueue(DeadLetterQueue.builder()
                        .queue(failed)
                        .maxReceiveCount(SLACK_ATTEMPTS)
                        .build())
                .build();
        Shorthand.pinLogicalId(queue, "SlackQueue");
        List<String> levels = EnumSet.range(channel.level(), RiskLevel.CRITICAL).stream()
                .map(RiskLevel::label)
                .toList();
        Rule rule = rule(
                "SlackRule",
                "slack",
                EventPattern.builder()
                        .detailType(NotificationTargets.Slack.EVENTS.qualifiedNames())
                        .detail(Map.of("data", Map.of("risk_level", levels))));
        sendTo(queue, rule, failed);

        slack.grant(allow(
                List.of("sqs:DeleteMessage", "sqs:GetQueueAttributes", "sqs:ReceiveMessage"), queue.getQueueArn()));
        Shorthand.pinLogicalId(
                EventSourceMapping.Builder.create(this, "SlackMapping")
                        .target(slack.alias)
                        .eventSourceArn(queue.getQueueArn())
                        .batchSize(SLACK_BATCH)
                        .maxBatchingWindow(Duration.seconds(SLACK_WINDOW_SECONDS))
                        .maxConcurrency(LEAST_CONCURRENCY)
                        .build(),
                "SlackMapping");
    }

    /** The target gets the queue by its ARN alone. Given one under a customer's key, the CDK would admit any account's rules. */
    private void sendTo(Queue queue, Rule rule, IQueue failed) {
        rule.addTarget(SqsQueue.Builder.create(Queue.fromQueueArn(rule, "Target", queue.getQueueArn()))
                .message(RuleTargetInput.fromEventPath("$.detail"))
                .deadLetterQueue(failed)
                .build());
        // From an ARN that is a token, the CDK cannot tell that the queue is in this stack.
        Annotations.of(rule).acknowledgeWarning("@aws-cdk/aws-events:ruleUnresolvedEnvironment");
        PolicyStatement fromRule = allow(List.of("sqs:SendMessage"), queue.getQueueArn());
        fromRule.addServicePrincipal(EVENT_BRIDGE);
        fromRule.addCondition("ArnEquals", Map.of("aws:SourceArn", rule.getRuleArn()));
        queue.addToResourcePolicy(fromRule);
    }

    private Rule rule(String id, String target, EventPattern.Builder pattern) {
        Rule rule = Rule.Builder.create(this, id)
                .eventBus(bus)
                .eventPattern(pattern.source(
                                List.of(Bus.sourceOf(deployment.resources().stage())))
                        .build())
                .build();
        Shorthand.pinLogicalId(rule, id);
        rules.add(new BusRule(target, bus, rule));
        return rule;
    }

    private IQueue deadLettersOf(String name) {
        Queue queue = deployment
                .governance()
                .queue(this, name + "DeadLetters")
                .queueName(deployment.name(name + "-dead-letters"))
                .retentionPeriod(Duration.days(14))
                .build();
        Shorthand.pinLogicalId(queue, name + "DeadLetters");
        Nag.accept(queue, "SQS3", "This is a dead-letter queue itself.");
        deadLetters.put(name, queue);
        return queue;
    }
}
