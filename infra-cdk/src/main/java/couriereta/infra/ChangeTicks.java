package couriereta.infra;

import static couriereta.infra.Shorthand.allow;

import couriereta.settings.Setting;
import java.util.List;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.lambda.EventSourceMapping;
import software.amazon.awscdk.services.sqs.Queue;
import software.constructs.Construct;

/** The queue through which refresh calls itself between two scheduled runs.  */
final class ChangeTicks extends Construct {
    ChangeTicks(Construct scope, Deployment deployment, PipelineFunction refresh) {
        super(scope, "ChangeTicks");
        Queue queue = deployment
                .governance()
                .queue(this, "Queue")
                .queueName(deployment.name("changes"))
                .retentionPeriod(Duration.minutes(1))
                .visibilityTimeout(Duration.minutes(1))
                .build();
        Shorthand.pinLogicalId(queue, "ChangesQueue");
        Nag.accept(
                queue,
                "SQS3",
                "A message is only a timer, and worthless after a minute: the next scheduled run does its work.");
        refresh.function.addEnvironment(Setting.CHANGES_QUEUE_URL.variable(), queue.getQueueUrl());
        refresh.grant(allow(
                List.of("sqs:DeleteMessage", "sqs:GetQueueAttributes", "sqs:ReceiveMessage", "sqs:SendMessage"),
                queue.getQueueArn()));
        Shorthand.pinLogicalId(
                EventSourceMapping.Builder.create(this, "Mapping")
                        .target(refresh.alias)
                        .eventSourceArn(queue.getQueueArn())
                        .batchSize(1)
                        .build(),
                "ChangesMapping");
    }
}
