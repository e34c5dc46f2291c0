package couriereta.infra;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.services.events.IEventBus;
import software.amazon.awscdk.services.iam.IManagedPolicy;
import software.amazon.awscdk.services.kms.IKey;
import software.amazon.awscdk.services.rds.IDatabaseCluster;
import software.amazon.awscdk.services.secretsmanager.ISecret;
import software.amazon.awscdk.services.sns.ITopic;

/** The properties of a {@link CourierEta}. Each stands for a context key of docs/reference/context.md, and has its default. */
public final class CourierEtaProps {
    private final Map<String, Object> context;

    private CourierEtaProps(Map<String, Object> context) {
        this.context = Map.copyOf(context);
    }

    public static Builder builder() {
        return new Builder();
    }

    Map<String, Object> context() {
        return context;
    }

    /** It needs a Kafka cluster, a source of orders, and the setting {@code ETA_TIME_ZONE}. */
    public static final class Builder {
        private final Map<String, Object> context = new HashMap<>();

        private Builder() {}

        /** Names start with {@code courier-eta-<stage>}. */
        public Builder stage(String stage) {
            return option("stage", stage);
        }

        /** Of an MSK cluster, provisioned or serverless. */
        public Builder kafkaClusterArn(String arn) {
            return option("kafkaClusterArn", arn);
        }

        /** Of any other Kafka, each as {@code HOST:PORT}. It needs {@link #kafkaAuth}. */
        public Builder kafkaBootstrapServers(String... servers) {
            return option("kafkaBootstrapServers", List.of(servers));
        }

        /** With bootstrap servers: {@code plain}, {@code scram-sha-256}, {@code scram-sha-512}, {@code mtls} or {@code none}. */
        public Builder kafkaAuth(String mechanism) {
            return option("kafkaAuth", mechanism);
        }

        /** With bootstrap servers: the {@code certificate} of the brokers' private CA. */
        public Builder kafkaRootCaSecret(ISecret secret) {
            return option("kafkaRootCaSecretArn", secret.getSecretArn());
        }

        /** With bootstrap servers that are private: where Lambda's pollers run. */
        public Builder kafkaNetwork(List<String> subnetIds, List<String> securityGroupIds) {
            return network("kafka", subnetIds, securityGroupIds);
        }

        /** Of the Kafka user, with its complete ARN. On MSK that is a SCRAM user, and without one Lambda authenticates with IAM. */
        public Builder kafkaSecret(ISecret secret) {
            return option("kafkaSecretArn", secret.getSecretArn());
        }

        /** The topic of fixes. */
        public Builder topic(String name) {
            return option("topic", name);
        }

        /** Aurora PostgreSQL with the Data API on; the secret, with its complete ARN, of a user who may read the view; the database's name. */
        public Builder database(IDatabaseCluster cluster, ISecret secret, String name) {
            return option("databaseClusterArn", cluster.getClusterArn())
                    .option("databaseSecretArn", secret.getSecretArn())
                    .option("databaseName", name);
        }

        /** PostgreSQL, MySQL or MariaDB by a JDBC URL without a password; the secret with a {@code username} and a {@code password}. */
        public Builder database(String url, ISecret secret) {
            return option("databaseUrl", url).option("databaseSecretArn", secret.getSecretArn());
        }

        /** With a JDBC URL: where refresh runs. For a database on the internet, use {@code option("databaseSubnets", "none")}. */
        public Builder databaseNetwork(List<String> subnetIds, List<String> securityGroupIds) {
            return network("database", subnetIds, securityGroupIds);
        }

        /** With a JDBC URL: a PEM file, which the URL finds as {@code /opt/database-ca.pem}. */
        public Builder databaseRootCa(Path file) {
            return option("databaseRootCa", file.toString());
        }

        /** In place of a database: a topic of orders, on the cluster of the fixes. */
        public Builder ordersTopic(String name) {
            return option("ordersTopic", name);
        }

        /** For Avro records. */
        public Builder schemaRegistryUrl(String url) {
            return option("schemaRegistryUrl", url);
        }

        /** With the registry's {@code username} and {@code password}. */
        public Builder schemaRegistrySecret(ISecret secret) {
            return option("schemaRegistrySecretArn", secret.getSecretArn());
        }

        /** With a registry that is private: where ingest and orders run. */
        public Builder schemaRegistryNetwork(List<String> subnetIds, List<String> securityGroupIds) {
            return network("schemaRegistry", subnetIds, securityGroupIds);
        }

        private Builder network(String owner, List<String> subnetIds, List<String> securityGroupIds) {
            return option(owner + "Subnets", List.copyOf(subnetIds))
                    .option(owner + "SecurityGroups", List.copyOf(securityGroupIds));
        }

        /** By their variables' names, such as {@code ETA_TIME_ZONE}. */
        public Builder settings(Map<String, String> settings) {
            context.putAll(settings);
            return this;
        }

        /** A shipped mapping, such as {@code owntracks}. */
        public Builder mapping(String name) {
            return option("mapping", name);
        }

        /** A mapping of your own. */
        public Builder mapping(Path file) {
            return option("mapping", file.toString());
        }

        /** From {@code courier-eta calibrate}. */
        public Builder calibration(Path file) {
            return option("calibration", file.toString());
        }

        /** Its policy must let CloudWatch publish. */
        public Builder alarmTopic(ITopic topic) {
            return option("alarmTopicArn", topic.getTopicArn());
        }

        /** For the notifications. */
        public Builder eventBus(IEventBus bus) {
            return option("eventBusArn", bus.getEventBusArn());
        }

        /** The types of event that are put on the bus, such as {@code incident_opened}. The timeline always gets every type. */
        public Builder busEvents(String... types) {
            return option("busEvents", List.of(types));
        }

        /** Those of the bus's types that the webhook gets. */
        public Builder webhookEvents(String... types) {
            return option("webhookEvents", List.of(types));
        }

        /** For the tables, the archive, its streams and the queues. */
        public Builder encryptionKey(IKey key) {
            return option("kmsKeyArn", key.getKeyArn());
        }

        /** Of every role in the construct. */
        public Builder permissionsBoundary(IManagedPolicy policy) {
            return option("permissionsBoundary", policy.getManagedPolicyArn());
        }

        /** On everything that takes tags. */
        public Builder tags(Map<String, String> tags) {
            return option("tags", Map.copyOf(tags));
        }

        /** {@code standard}, or {@code fresh} for warnings within seconds. */
        public Builder preset(String name) {
            return option("preset", name);
        }

        /** Whether to host the dispatch board. */
        public Builder board(boolean hosted) {
            return option("board", hosted);
        }

        /** Whether to host tracking links for recipients, and put them into the events. */
        public Builder tracking(boolean hosted) {
            return option("tracking", hosted);
        }

        /** Any other context key, such as {@code startAt} or {@code capacity}. An unknown one is refused. */
        public Builder option(String key, Object value) {
            context.put(key, value);
            return this;
        }

        public CourierEtaProps build() {
            if (!context.getOrDefault("mode", "existing").equals("existing")) {
                throw new IllegalArgumentException("The construct runs on existing clusters only.");
            }
            return new CourierEtaProps(option("mode", "existing").context);
        }
    }
}
