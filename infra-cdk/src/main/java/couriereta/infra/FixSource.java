package couriereta.infra;

import static couriereta.infra.Shorthand.allow;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Fn;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.lambda.EventSourceMapping;
import software.amazon.awscdk.services.lambda.SourceAccessConfiguration;
import software.amazon.awscdk.services.lambda.SourceAccessConfigurationType;
import software.amazon.awscdk.services.msk.CfnTopic;
import software.constructs.Construct;

/** The Kafka topic, the mapping that feeds it to ingest, and what the mapping needs from ingest's role. */
final class FixSource extends Construct {
    /** Lambda's maximum, so that the window closes a batch: 15 s at the peak of 600 fixes a second is 9,000. */
    private static final int BATCH_SIZE = 10_000;

    /** Broker timestamps, because they are the receipt time that a phone's clock is judged against. Kept three days. */
    private static final String TOPIC_CONFIGS =
            "{\"message.timestamp.type\":\"LogAppendTime\",\"retention.ms\":\"259200000\"}";

    FixSource(Construct scope, Deployment deployment, Upstream upstream, PipelineFunction ingest) {
        super(scope, "FixSource");
        Deployment.Topic topic = deployment.topic();
        String consumerGroup = deployment.name();
        allowPolling(ingest, upstream, topic.name(), consumerGroup);

        // No on-failure destination: with one, Lambda gives up on a batch after ten retries, so an outage loses fixes.
        EventSourceMapping.Builder mapping = EventSourceMapping.Builder.create(this, "Mapping")
                .target(ingest.alias)
                .eventSourceArn(upstream.kafkaClusterArn())
                .kafkaTopic(topic.name())
                .kafkaConsumerGroupId(consumerGroup)
                .batchSize(BATCH_SIZE)
                .maxBatchingWindow(Duration.seconds(deployment.batchWindowSeconds()));
        deployment.polling().applyTo(mapping);
        upstream.scramSecretArn()
                .ifPresent(secret -> mapping.sourceAccessConfigurations(List.of(SourceAccessConfiguration.builder()
                        .type(SourceAccessConfigurationType.SASL_SCRAM_512_AUTH)
                        .uri(secret)
                        .build())));
        EventSourceMapping built = mapping.build();
        Shorthand.pinLogicalId(built, "FixMapping");
        ingest.keepSnapshot(Map.of("records", Map.of()));
        if (topic.create()) {
            built.getNode().addDependency(createTopic(upstream.kafkaClusterArn(), topic));
        }
    }

    private CfnTopic createTopic(String clusterArn, Deployment.Topic topic) {
        CfnTopic created = CfnTopic.Builder.create(this, "Topic")
                .clusterArn(clusterArn)
                .topicName(topic.name())
                .partitionCount(topic.partitions())
                .replicationFactor(topic.replicas())
                .configs(Fn.base64(TOPIC_CONFIGS))
                .build();
        created.overrideLogicalId(Shorthand.logicalId(this, "FixTopic"));
        created.applyRemovalPolicy(RemovalPolicy.RETAIN);
        return created;
    }

    private void allowPolling(PipelineFunction ingest, Upstream upstream, String topic, String consumerGroup) {
        String cluster = upstream.kafkaClusterArn();
        ingest.grant(allow(
                List.of("kafka:DescribeCluster", "kafka:DescribeClusterV2", "kafka:GetBootstrapBrokers"), cluster));
        ingest.grant(allow(
                List.of(
                        "ec2:CreateNetworkInterface",
                        "ec2:DeleteNetworkInterface",
                        "ec2:DescribeNetworkInterfaces",
                        "ec2:DescribeSecurityGroups",
                        "ec2:DescribeSubnets",
                        "ec2:DescribeVpcs"),
                "*"));
        upstream.scramSecretArn()
                .ifPresentOrElse(
                        secret -> allowScram(ingest, cluster, secret),
                        () -> allowIam(ingest, cluster, topic, consumerGroup));
        ingest.acceptAnyResource("Lambda refuses a Kafka mapping unless these six EC2 actions are allowed on every "
                + "resource. kms:Decrypt, if present, is limited by its conditions to the SCRAM secret.");
    }

    private void allowScram(PipelineFunction ingest, String cluster, String secret) {
        ingest.grant(allow(List.of("kafka:ListScramSecrets"), cluster));
        Shorthand.readSecret(this, secret).forEach(ingest::grant);
    }

    /** Neither the CDK nor AWS's managed policy grants these, and without them the mapping deploys but never reads. */
    private static void allowIam(PipelineFunction ingest, String cluster, String topic, String consumerGroup) {
        ingest.grant(
                allow(List.of("kafka-cluster:Connect", "kafka-cluster:DescribeClusterDynamicConfiguration"), cluster));
        ingest.grant(allow(
                List.of("kafka-cluster:DescribeTopic", "kafka-cluster:ReadData"), within(cluster, "topic", topic)));
        ingest.grant(allow(
                List.of("kafka-cluster:DescribeGroup", "kafka-cluster:AlterGroup"),
                within(cluster, "group", consumerGroup)));
    }

    /** From {@code …:cluster/NAME/UUID} to {@code …:topic/NAME/UUID/TOPIC}, also when the ARN is a token. */
    private static String within(String clusterArn, String kind, String name) {
        List<String> halves = Fn.split(":cluster/", clusterArn, 2);
        return "%s:%s/%s/%s".formatted(halves.get(0), kind, halves.get(1), name);
    }
}
