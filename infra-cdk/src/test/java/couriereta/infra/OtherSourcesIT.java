package couriereta.infra;

import static couriereta.infra.Synthesized.CONFLUENT;
import static couriereta.infra.Synthesized.DATABASE_SECRET;
import static couriereta.infra.Synthesized.EXISTING;
import static couriereta.infra.Synthesized.KAFKA_CA_SECRET;
import static couriereta.infra.Synthesized.KAFKA_SECRET;
import static couriereta.infra.Synthesized.PRIVATE;
import static couriereta.infra.Synthesized.PUSHED;
import static couriereta.infra.Synthesized.REGISTRY_SECRET;
import static couriereta.infra.Synthesized.ROOT;
import static couriereta.infra.Synthesized.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The templates of any Kafka, a JDBC database, a topic of orders and a schema registry. */
class OtherSourcesIT {

    @ParameterizedTest
    @ValueSource(strings = {"ingest", "orders"})
    void aClusterOnTheInternetTakesItsSecretAndNothingOfMskOrEc2(String reader) {
        JsonNode mapping = mappingOf(CONFLUENT, reader);

        assertThat(mapping.has("EventSourceArn")).isFalse();
        assertThat(CONFLUENT.texts(mapping.at("/SelfManagedEventSource/Endpoints/KafkaBootstrapServers")))
                .containsExactly("kafka.example.com:9092");
        assertThat(access(mapping)).containsExactly("BASIC_AUTH " + KAFKA_SECRET);
        assertThat(CONFLUENT.grants(reader)).noneMatch(grant -> grant.matches("(ec2|kafka|kafka-cluster):.*"));
        assertThat(secretsOf(CONFLUENT, reader)).containsExactlyInAnyOrder(KAFKA_SECRET, REGISTRY_SECRET);
    }

    @Test
    void aPrivateClusterIsReachedFromItsSubnetsWithItsCa() {
        assertThat(access(mappingOf(PRIVATE, "ingest")))
                .containsExactly(
                        "CLIENT_CERTIFICATE_TLS_AUTH " + KAFKA_SECRET,
                        "SERVER_ROOT_CA_CERTIFICATE " + KAFKA_CA_SECRET,
                        "VPC_SUBNET subnet:subnet-0000000a",
                        "VPC_SUBNET subnet:subnet-0000000b",
                        "VPC_SECURITY_GROUP security_group:sg-0000000a");
        assertThat(secretsOf(PRIVATE, "ingest")).containsExactlyInAnyOrder(KAFKA_SECRET, KAFKA_CA_SECRET);
        assertThat(PRIVATE.grants("ingest"))
                .filteredOn(grant -> grant.matches("(ec2|kafka|kafka-cluster):.*"))
                .containsExactly(
                        "ec2:CreateNetworkInterface *",
                        "ec2:DeleteNetworkInterface *",
                        "ec2:DescribeNetworkInterfaces *",
                        "ec2:DescribeSecurityGroups *",
                        "ec2:DescribeSubnets *",
                        "ec2:DescribeVpcs *");
    }

    @Test
    void onlyRefreshJoinsTheDatabasesVpcAndGetsItsSecretAndLayers() {
        JsonNode vpc = PRIVATE.properties("refresh").path("VpcConfig");

        assertThat(functionsWith(PRIVATE, "/VpcConfig")).containsExactly("refresh");
        assertThat(functionsWith(PRIVATE, "/Layers/0"))
                .as("besides the CDK's own function, which uploads the pages")
                .filteredOn(id -> !id.startsWith("CustomCDKBucketDeployment"))
                .containsExactly("refresh");
        assertThat(PRIVATE.texts(vpc.path("SubnetIds"))).containsExactly("subnet-0000000c", "subnet-0000000d");
        assertThat(PRIVATE.texts(vpc.path("SecurityGroupIds"))).containsExactly("sg-0000000c");
        assertThat(PRIVATE.grants("refresh"))
                .contains("ec2:CreateNetworkInterface *", "ec2:AssignPrivateIpAddresses *");
        assertThat(PRIVATE.texts(PRIVATE.resource("refresh").path("DependsOn")))
                .as("Lambda checks the role's EC2 actions when it makes the function")
                .anyMatch(id -> id.contains("refreshRoleDefaultPolicy"));
        assertThat(secretsOf(PRIVATE, "refresh")).containsExactly(DATABASE_SECRET);
        assertThat(PRIVATE.environment("refresh"))
                .containsEntry("ETA_DB_URL", Synthesized.DATABASE_URL)
                .doesNotContainKey("ETA_DB_CLUSTER_ARN");
        assertThat(PRIVATE.layers("refresh"))
                .map(layer -> layer.resolve("database-ca.pem"))
                .filteredOn(Files::exists)
                .singleElement()
                .satisfies(pem ->
                        assertThat(pem).hasSameBinaryContentAs(ROOT.resolve("infra-cdk/src/test/resources/ca.pem")));
    }

    @Test
    void theDriversLoadFromTheLayerAloneAndAreNotInTheJar() throws IOException {
        List<URL> jars = new ArrayList<>();
        Path lib = PRIVATE.layers("refresh").stream()
                .map(layer -> layer.resolve("java/lib"))
                .filter(Files::exists)
                .findAny()
                .orElseThrow();
        try (Stream<Path> files = Files.list(lib)) {
            for (Path jar : files.toList()) {
                jars.add(jar.toUri().toURL());
            }
        }

        try (URLClassLoader layer = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                JarFile functions = new JarFile(ROOT.resolve("functions/lambda/target/courier-eta-functions.jar")
                        .toFile())) {
            assertThat(ServiceLoader.load(Driver.class, layer))
                    .map(driver -> driver.getClass().getName())
                    .containsExactlyInAnyOrder("org.postgresql.Driver", "org.mariadb.jdbc.Driver");
            assertThat(functions.stream()).noneMatch(entry -> entry.getName().matches("org/(postgresql|mariadb)/.*"));
        }
    }

    @Test
    void onlyAStageWithATopicOfOrdersHasTheirTableAndFunction() {
        assertThat(Stream.of(EXISTING, PRIVATE))
                .allSatisfy(stack -> assertThat(stack.assembly().template().toString())
                        .doesNotContain("courier-eta-prod-orders", "ETA_ORDERS_"));
        assertThat(PUSHED.pipeline())
                .contains("orders")
                .allSatisfy(name -> assertThat(PUSHED.environment(name))
                        .containsEntry("ETA_ORDERS_TOPIC", "shop.orders")
                        .containsEntry(
                                "ETA_ORDERS_TABLE",
                                PUSHED.properties("OrdersTable")
                                        .path("TableName")
                                        .asText())
                        .doesNotContainKey("ETA_DB_SECRET_ARN"));
        assertThat(PUSHED.text(PUSHED.properties("Dashboard").path("DashboardBody")))
                .contains("OrderChanges", "BadOrderRecords", "orders OffsetLag", "courier-eta-prod-orders");
    }

    @Test
    void ordersAreReadFromTheStartAndMayBeReadAsTheirGroup() {
        JsonNode mapping = mappingOf(PUSHED, "orders");
        String group = PUSHED.text(mapping.findValue("ConsumerGroupId"));

        assertThat(mapping.path("StartingPosition").asText()).isEqualTo("TRIM_HORIZON");
        assertThat(mapping.path("MaximumBatchingWindowInSeconds").asInt()).isEqualTo(1);
        assertThat(PUSHED.grants("orders"))
                .filteredOn(grant -> grant.matches("kafka-cluster:(ReadData|AlterGroup) .*"))
                .containsExactly(
                        "kafka-cluster:AlterGroup arn:aws:kafka:eu-west-1:111122223333:group/fleet/5f1c-2/" + group,
                        "kafka-cluster:ReadData arn:aws:kafka:eu-west-1:111122223333:topic/fleet/5f1c-2/shop.orders");
    }

    /** Offsets that an earlier deployment committed would leave its empty table without the orders before them. */
    @Test
    void aTableOfOrdersThatIsMadeAgainComesWithANewGroup() {
        JsonNode group = mappingOf(PUSHED, "orders").findValue("ConsumerGroupId");

        assertThat(PUSHED.text(group)).startsWith("courier-eta-prod.orders.");
        assertThat(PUSHED.texts(group.findValue("Fn::GetAtt")))
                .containsExactly(
                        PUSHED.properties("orders").at("/Role/Fn::GetAtt/0").asText(), "RoleId");
        assertThat(PUSHED.resource("OrdersTable").path("DeletionPolicy").asText())
                .isEqualTo("Delete");
    }

    @Test
    void refreshTurnsToTheTableOnlyOnceItIsBeingFilled() {
        assertThat(PUSHED.texts(PUSHED.resource("refresh").path("DependsOn")))
                .contains(PUSHED.kafkaMappingOf("orders"));
    }

    @Test
    void provisionedPollersServeBothTopicsFromOneGroup() {
        assertThat(Stream.of("ingest", "orders"))
                .map(reader -> mappingOf(CONFLUENT, reader)
                        .at("/ProvisionedPollerConfig/PollerGroupName")
                        .asText())
                .containsExactly("courier-eta-prod", "courier-eta-prod");
    }

    @Test
    void theRegistryIsForTheTwoReadersOfKafka() {
        assertThat(functionsWith(CONFLUENT, "/Environment/Variables/ETA_SCHEMA_REGISTRY_SECRET_ARN"))
                .containsExactly("ingest", "orders");
        assertThat(functionsWith(PUSHED, "/Environment/Variables/ETA_SCHEMA_REGISTRY_URL"))
                .containsExactly("ingest", "orders");
        assertThat(functionsWith(PUSHED, "/VpcConfig")).containsExactly("ingest", "orders");
        assertThat(functionsWith(CONFLUENT, "/VpcConfig")).isEmpty();
    }

    private static JsonNode mappingOf(Synthesized stack, String reader) {
        return stack.properties(stack.kafkaMappingOf(reader));
    }

    private static List<String> access(JsonNode mapping) {
        return list(mapping.path("SourceAccessConfigurations")).stream()
                .map(way -> way.path("Type").asText() + " " + way.path("URI").asText())
                .toList();
    }

    private static List<String> secretsOf(Synthesized stack, String function) {
        return stack.grants(function).stream()
                .filter(grant -> grant.startsWith("secretsmanager:"))
                .map(grant -> grant.replace("secretsmanager:GetSecretValue ", ""))
                .toList();
    }

    private static List<String> functionsWith(Synthesized stack, String property) {
        return stack.all("Lambda::Function").entrySet().stream()
                .filter(function -> !function.getValue().at(property).isMissingNode())
                .map(Map.Entry::getKey)
                .toList();
    }
}
