package couriereta.infra;

import static couriereta.infra.Synthesized.CUSTOMIZED;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.KAFKA;
import static couriereta.infra.Synthesized.SANDBOX;
import static couriereta.infra.Synthesized.SCRAM_SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FixSourceIT {
    private static final int PEAK_FIXES_PER_SECOND = 600;

    /** A destination or a retry limit would drop records in an outage; the other options need provisioned pollers. */
    @ParameterizedTest
    @EnumSource
    void eachKafkaMappingRetriesForEver(Synthesized stack) {
        assertThat(stack.all("Lambda::EventSourceMapping").values())
                .filteredOn(mapping -> mapping.has("Topics"))
                .flatMap(mapping ->
                        mapping.propertyStream().map(Map.Entry::getKey).toList())
                .isNotEmpty()
                .isSubsetOf(
                        "EventSourceArn",
                        "Topics",
                        "SelfManagedEventSource",
                        "SelfManagedKafkaEventSourceConfig",
                        "AmazonManagedKafkaEventSourceConfig",
                        "SourceAccessConfigurations",
                        "FunctionName",
                        "StartingPosition",
                        "StartingPositionTimestamp",
                        "ProvisionedPollerConfig",
                        "Tags",
                        "BatchSize",
                        "MaximumBatchingWindowInSeconds");
    }

    @Test
    void theWindowClosesABatchEvenAtPeak() {
        JsonNode mapping = EXISTING.properties("FixMapping");

        assertThat(mapping.path("MaximumBatchingWindowInSeconds").asInt()).isEqualTo(15);
        assertThat(mapping.path("BatchSize").asInt()).isBetween(15 * PEAK_FIXES_PER_SECOND, 10_000);
        assertThat(EXISTING.text(mapping.path("FunctionName")))
                .contains("ingestAlias")
                .endsWith(":live");
        assertThat(CUSTOMIZED
                        .properties("FixMapping")
                        .path("MaximumBatchingWindowInSeconds")
                        .asInt())
                .isEqualTo(5);
    }

    @Test
    void withIamTheRoleMayReadThatTopicAsThatGroup() {
        JsonNode mapping = EXISTING.properties("FixMapping");
        String topic = "arn:aws:kafka:eu-west-1:111122223333:topic/fleet/5f1c-2/"
                + mapping.at("/Topics/0").asText();
        String group = "arn:aws:kafka:eu-west-1:111122223333:group/fleet/5f1c-2/"
                + mapping.at("/AmazonManagedKafkaEventSourceConfig/ConsumerGroupId")
                        .asText();

        assertThat(mapping.has("SourceAccessConfigurations")).isFalse();
        assertThat(EXISTING.grants("ingest"))
                .contains(
                        "kafka:DescribeClusterV2 " + KAFKA,
                        "kafka:GetBootstrapBrokers " + KAFKA,
                        "ec2:CreateNetworkInterface *",
                        "kafka-cluster:Connect " + KAFKA,
                        "kafka-cluster:DescribeTopic " + topic,
                        "kafka-cluster:ReadData " + topic,
                        "kafka-cluster:DescribeGroup " + group,
                        "kafka-cluster:AlterGroup " + group);
    }

    @Test
    void withScramTheRoleMayReadTheSecretInstead() {
        JsonNode access = CUSTOMIZED.properties("FixMapping").at("/SourceAccessConfigurations/0");

        assertThat(access.path("Type").asText()).isEqualTo("SASL_SCRAM_512_AUTH");
        assertThat(access.path("URI").asText()).isEqualTo(SCRAM_SECRET);
        assertThat(CUSTOMIZED.grants("ingest"))
                .contains(
                        "secretsmanager:GetSecretValue " + SCRAM_SECRET,
                        "kms:Decrypt *",
                        "kafka:ListScramSecrets " + KAFKA)
                .noneMatch(grant -> grant.startsWith("kafka-cluster:"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "CUSTOMIZED"})
    void aCreatedTopicHasBrokerTimestampsAndComesBeforeTheMapping(Synthesized stack) throws IOException {
        JsonNode configs = Synthesized.JSON.readTree(
                stack.properties("FixTopic").at("/Configs/Fn::Base64").asText());

        assertThat(configs.path("message.timestamp.type").asText()).isEqualTo("LogAppendTime");
        assertThat(stack.texts(stack.resource("FixMapping").path("DependsOn"))).contains("FixTopic");
    }

    @Test
    void theSandboxHasABrokerForEachReplica() {
        assertThat(SANDBOX.properties("FixTopic").path("ReplicationFactor"))
                .isEqualTo(SANDBOX.properties("KafkaCluster").path("NumberOfBrokerNodes"));
    }

    @Test
    void theSandboxsPollersReachTheBrokersLambdaAndSts() {
        String group = SANDBOX.text(SANDBOX.properties("KafkaCluster").at("/BrokerNodeGroupInfo/SecurityGroups/0"));

        assertThat(SANDBOX.all("EC2::SecurityGroupIngress").values())
                .filteredOn(rule -> SANDBOX.text(rule.path("GroupId")).equals(group)
                        && SANDBOX.text(rule.path("SourceSecurityGroupId")).equals(group))
                .extracting(rule -> rule.path("ToPort").asInt())
                .containsExactlyInAnyOrder(9098, 443);
        assertThat(SANDBOX.all("EC2::VPCEndpoint").values())
                .filteredOn(endpoint -> endpoint.path("PrivateDnsEnabled").asBoolean()
                        && SANDBOX.texts(endpoint.path("SecurityGroupIds")).contains(group))
                .extracting(endpoint -> SANDBOX.text(endpoint.path("ServiceName")))
                .containsExactlyInAnyOrder("com.amazonaws.eu-west-1.lambda", "com.amazonaws.eu-west-1.sts");
        assertThat(SANDBOX.texts(SANDBOX.resource("KafkaCluster").path("DependsOn")))
                .containsAll(SANDBOX.all("EC2::VPCEndpoint").keySet());
    }
}
