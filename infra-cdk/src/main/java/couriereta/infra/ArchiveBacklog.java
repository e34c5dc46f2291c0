package couriereta.infra;

import static couriereta.infra.Shorthand.allow;

import couriereta.settings.Setting;
import couriereta.watch.Watch;
import java.util.List;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.lambda.EventSourceMapping;
import software.amazon.awscdk.services.sqs.Queue;
import software.constructs.Construct;

/** Where the functions leave what Firehose will not take, and the way from there into restore. */
final class ArchiveBacklog extends Construct {
    /** SQS's maximum, which a Firehose record fits. */
    private static final int MESSAGE_BYTES = 1 << 20;

    /** The least that Lambda allows: a recovering Firehose should not be met by a flood. */
    private static final int RESTORERS = 2;

    final Queue queue;

    ArchiveBacklog(Construct scope, Deployment deployment, Functions functions) {
        super(scope, "Backlog");
        queue = deployment
                .governance()
                .queue(this, "Queue")
                .queueName(deployment.name("archive-backlog"))
                .retentionPeriod(Duration.days(14))
                .maxMessageSizeBytes(MESSAGE_BYTES)
                .visibilityTimeout(Duration.seconds(6 * Watch.TIMEOUT_SECONDS))
                .build();
        Shorthand.pinLogicalId(queue, "ArchiveBacklog");
        Nag.accept(
                queue,
                "SQS3",
                "Its messages are never given up on: they wait for Firehose for as long as SQS keeps anything.");
        for (PipelineFunction writer : List.of(functions.ingest, functions.watch, functions.notify)) {
            writer.function.addEnvironment(Setting.BACKLOG_QUEUE_URL.variable(), queue.getQueueUrl());
            writer.grant(allow(List.of("sqs:SendMessage"), queue.getQueueArn()));
        }
        functions.restore.grant(allow(
                List.of("sqs:DeleteMessage", "sqs:GetQueueAttributes", "sqs:ReceiveMessage"), queue.getQueueArn()));
        // One at a time, so that a failure repeats no record that went through.
        Shorthand.pinLogicalId(
                EventSourceMapping.Builder.create(this, "Mapping")
                        .target(functions.restore.alias)
                        .eventSourceArn(queue.getQueueArn())
                        .batchSize(1)
                        .maxConcurrency(RESTORERS)
                        .build(),
                "BacklogMapping");
    }
}
