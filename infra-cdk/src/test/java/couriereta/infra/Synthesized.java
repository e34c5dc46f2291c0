package couriereta.infra;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.cxapi.CloudFormationStackArtifact;

/** The stack in several configurations, each synthesized once, offline, when a test first asks for it. */
enum Synthesized {
    /** With the board and its Cognito pool. */
    SANDBOX,
    /** With IAM authentication and every default. */
    EXISTING,
    /** As {@link #EXISTING}, with a topic of its own: what the samples of earlier releases were synthesized with, 0.2.0's with the webhook. */
    UPGRADED,
    /** The same stage as {@link #EXISTING}, with SCRAM and every other choice changed. */
    CUSTOMIZED,
    /** {@link #UPGRADED}, moved to a topic of orders on its MSK cluster, with a schema registry in its subnets. */
    PUSHED,
    /** {@link #UPGRADED}, moved to a Kafka and a schema registry on the internet, with a topic of orders and all that is provisioned, and tracking links. */
    CONFLUENT,
    /** {@link #UPGRADED}, moved to a Kafka with mutual TLS and a JDBC database, each in its subnets; with a board that two programs read, and tracking links on a domain. */
    PRIVATE;

    static final Path ROOT = Project.ROOT;
    static final ObjectMapper JSON = new ObjectMapper();
    static final List<String> FUNCTIONS = List.of("ingest", "refresh", "watch", "notify");

    static final String KAFKA = "arn:aws:kafka:eu-west-1:111122223333:cluster/fleet/5f1c-2";
    static final String SCRAM_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:AmazonMSK_eta-d4E5f6";
    static final String DATABASE_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:orders-a1B2c3";

    static final String KEY = "arn:aws:kms:eu-west-1:111122223333:key/1234abcd";
    static final String HOOK_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:hook-g7H8i9";
    static final String SLACK_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:slack-j1K2l3";

    static final String KAFKA_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:kafka-m4N5o6";
    static final String KAFKA_CA_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:kafka-ca-p7Q8r9";
    static final String REGISTRY_SECRET = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:registry-s1T2u3";
    static final String DATABASE_URL =
            "jdbc:postgresql://orders.example.com/orders?sslmode=verify-full&sslrootcert=/opt/database-ca.pem";

    /** What a test needs of one synthesis. */
    record Assembly(Path folder, CloudFormationStackArtifact stack, JsonNode template) {}

    private static final Map<Synthesized, Assembly> ASSEMBLIES = new HashMap<>();

    Assembly assembly() {
        return ASSEMBLIES.computeIfAbsent(this, Synthesized::synthesize);
    }

    JsonNode resource(String logicalId) {
        return assembly().template().path("Resources").required(logicalId);
    }

    JsonNode properties(String logicalId) {
        return resource(logicalId).required("Properties");
    }

    /** The properties of every resource of a type such as {@code DynamoDB::Table}, by logical id. */
    Map<String, JsonNode> all(String type) {
        Map<String, JsonNode> found = new TreeMap<>();
        assembly().template().path("Resources").properties().stream()
                .filter(resource -> resource.getValue().path("Type").asText().equals("AWS::" + type))
                .forEach(resource ->
                        found.put(resource.getKey(), resource.getValue().path("Properties")));
        return found;
    }

    /** A function's variables as CloudFormation would set them on AWS, where the condition UnderSam is false. */
    Map<String, String> environment(String function) {
        Map<String, String> variables = new TreeMap<>();
        properties(function).at("/Environment/Variables").properties().forEach(variable -> {
            JsonNode value = variable.getValue();
            variables.put(variable.getKey(), text(value.has("Fn::If") ? value.at("/Fn::If/2") : value));
        });
        variables.values().removeIf("<AWS::NoValue>"::equals);
        return variables;
    }

    /** {@link #FUNCTIONS}, and orders where there is one. */
    List<String> pipeline() {
        return Stream.concat(FUNCTIONS.stream(), Stream.of("orders").filter(all("Lambda::Function")::containsKey))
                .toList();
    }

    /** The logical id of the one Kafka mapping that feeds the function. */
    String kafkaMappingOf(String function) {
        return all("Lambda::EventSourceMapping").entrySet().stream()
                .filter(mapping -> mapping.getValue().has("Topics")
                        && text(mapping.getValue().path("FunctionName")).contains(function + "Alias"))
                .map(Map.Entry::getKey)
                .reduce((one, another) -> {
                    throw new AssertionError(one + " and " + another + " both feed " + function);
                })
                .orElseThrow();
    }

    /** The folders of a function's layers. */
    List<Path> layers(String function) {
        return list(properties(function).path("Layers")).stream()
                .map(layer -> properties(layer.path("Ref").asText()).at("/Content/S3Key"))
                .map(key -> assembly().folder().resolve("asset." + key.asText().replace(".zip", "")))
                .toList();
    }

    List<JsonNode> statements(String function) {
        String role = properties(function).at("/Role/Fn::GetAtt/0").asText();
        return all("IAM::Policy").values().stream()
                .filter(policy -> policy.at("/Roles/0/Ref").asText().equals(role))
                .flatMap(policy -> list(policy.at("/PolicyDocument/Statement")).stream())
                .toList();
    }

    /** Everything that a function's role allows, as "action resource". */
    Set<String> grants(String function) {
        Set<String> grants = new TreeSet<>();
        for (JsonNode statement : statements(function)) {
            for (String action : texts(statement.path("Action"))) {
                texts(statement.path("Resource")).forEach(resource -> grants.add(action + " " + resource));
            }
        }
        return grants;
    }

    /** A value as text. A reference is the name that the resource gives itself, or else {@code <its logical id>}. */
    String text(JsonNode value) {
        if (value.has("Fn::Join")) {
            return String.join(value.at("/Fn::Join/0").asText(), texts(value.at("/Fn::Join/1")));
        }
        if (value.has("Ref") || value.has("Fn::GetAtt")) {
            String id = value.path("Ref").asText(value.at("/Fn::GetAtt/0").asText());
            if (id.equals("EventBus")) {
                return properties(id).path("Name").asText();
            }
            JsonNode target = assembly().template().path("Resources").path(id).path("Properties");
            return List.of("TableName", "DeliveryStreamName", "QueueName").stream()
                    .filter(target::has)
                    .map(name -> target.get(name).asText())
                    .findFirst()
                    .orElse("<" + id + ">");
        }
        return value.isValueNode() ? value.asText() : value.toString();
    }

    List<String> texts(JsonNode values) {
        return list(values).stream().map(this::text).collect(Collectors.toList());
    }

    /** IAM and CloudFormation write a list of one as its element. */
    static List<JsonNode> list(JsonNode values) {
        List<JsonNode> elements = new ArrayList<>();
        if (values.isArray()) {
            values.forEach(elements::add);
        } else if (!values.isMissingNode()) {
            elements.add(values);
        }
        return elements;
    }

    static JsonNode read(Path file) {
        try {
            return JSON.readTree(file.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Assembly synthesize() {
        try {
            Path target = Files.createDirectories(
                    Path.of("target", System.getProperty("test.fork", "fork-1")).toAbsolutePath());
            Path folder = target.resolve("cdk-" + name().toLowerCase(Locale.ROOT));
            Map<String, Object> context = new HashMap<>(choices(target));
            // The feature flags that `cdk` would pass, without whatever the user has added for their own account.
            read(ROOT.resolve("cdk.json")).path("context").properties().stream()
                    .filter(flag -> flag.getKey().startsWith("@aws-cdk"))
                    .forEach(flag -> context.put(flag.getKey(), flag.getValue().asBoolean()));
            App app = App.Builder.create()
                    .context(context)
                    .outdir(folder.toString())
                    .build();
            Stack stack = CourierEtaApp.addStack(app);
            CloudFormationStackArtifact artifact = app.synth().getStackByName(stack.getStackName());
            return new Assembly(folder, artifact, read(Path.of(artifact.getTemplateFullPath())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, String> choices(Path scratch) throws IOException {
        if (this == SANDBOX) {
            return Map.of("mode", "sandbox", "board", "true");
        }
        Map<String, String> choices = new HashMap<>(Map.of(
                "mode", "existing",
                "kafkaClusterArn", KAFKA,
                "databaseClusterArn", "arn:aws:rds:eu-west-1:111122223333:cluster:orders",
                "databaseSecretArn", DATABASE_SECRET,
                "databaseName", "orders",
                "ETA_TIME_ZONE", "UTC"));
        if (this != EXISTING && this != CUSTOMIZED) {
            choices.put("createTopic", "true");
            choices.put("webhookUrl", "https://dispatch.example.com/events");
            choices.put("webhookSecretArn", HOOK_SECRET);
        }
        if (this == CONFLUENT || this == PRIVATE) {
            choices.keySet().removeAll(List.of("kafkaClusterArn", "createTopic"));
            choices.put("kafkaSecretArn", KAFKA_SECRET);
        }
        if (this == PUSHED || this == CONFLUENT) {
            choices.keySet().removeIf(key -> key.startsWith("database"));
            choices.put("ordersTopic", "shop.orders");
        }
        if (this == CONFLUENT || this == PRIVATE) {
            choices.put("tracking", "true");
        }
        if (this == PUSHED) {
            choices.put("schemaRegistryUrl", "http://registry.example.com:8081");
            choices.put("schemaRegistrySubnets", "subnet-0000000e");
            choices.put("schemaRegistrySecurityGroups", "sg-0000000e");
        }
        if (this == CONFLUENT) {
            choices.putAll(Map.of(
                    "kafkaBootstrapServers", "kafka.example.com:9092",
                    "kafkaAuth", "plain",
                    "schemaRegistryUrl", "https://registry.example.com",
                    "schemaRegistrySecretArn", REGISTRY_SECRET,
                    "capacity", "provisioned",
                    "provisionedPollers", "2",
                    "kmsKeyArn", KEY));
        }
        if (this == PRIVATE) {
            choices.keySet().removeAll(List.of("databaseClusterArn", "databaseName"));
            choices.putAll(Map.ofEntries(
                    Map.entry("kafkaBootstrapServers", "b2.example.com:9093, b1.example.com:9093"),
                    Map.entry("kafkaAuth", "mtls"),
                    Map.entry("board", "true"),
                    Map.entry("boardApiClients", "warehouse, reports"),
                    Map.entry("trackingDomain", "track.example.com"),
                    Map.entry("trackingCertificateArn", "arn:aws:acm:us-east-1:111122223333:certificate/12ab"),
                    Map.entry("trackingTiles", "none"),
                    Map.entry("trackingPerSecond", "300"),
                    Map.entry("kafkaRootCaSecretArn", KAFKA_CA_SECRET),
                    Map.entry("kafkaSubnets", "subnet-0000000a,subnet-0000000b"),
                    Map.entry("kafkaSecurityGroups", "sg-0000000a"),
                    Map.entry("databaseUrl", DATABASE_URL),
                    Map.entry("databaseSubnets", "subnet-0000000c,subnet-0000000d"),
                    Map.entry("databaseSecurityGroups", "sg-0000000c"),
                    Map.entry(
                            "databaseRootCa",
                            ROOT.resolve("infra-cdk/src/test/resources/ca.pem").toString())));
        }
        if (this == CUSTOMIZED) {
            Path calibration = Files.copy(
                    ROOT.resolve("samples/calibration.json"),
                    scratch.resolve("fleet-calibration.json"),
                    StandardCopyOption.REPLACE_EXISTING);
            Path mapping = Files.writeString(
                    scratch.resolve("phones.json"),
                    "{\"schemas\":[{\"name\":\"own\",\"when\":\"/at\",\"driver_id\":\"$key\",\"timestamp\":\"/at\",\"lat\":\"/y\",\"lon\":\"/x\"}]}");
            choices.putAll(Map.ofEntries(
                    Map.entry("kafkaSecretArn", SCRAM_SECRET),
                    Map.entry("createTopic", "true"),
                    Map.entry("partitions", "12"),
                    Map.entry("batchWindowSeconds", "5"),
                    Map.entry("capacity", "provisioned"),
                    Map.entry("retentionDays", "30"),
                    Map.entry("lakeFormation", "true"),
                    Map.entry("alarmEmail", "dispatch@example.com"),
                    Map.entry("eventBusArn", "arn:aws:events:eu-west-1:111122223333:event-bus/company"),
                    Map.entry("webhookUrl", "https://dispatch.example.com/events"),
                    Map.entry("webhookSecretArn", HOOK_SECRET),
                    Map.entry("slackWebhookSecretArn", SLACK_SECRET),
                    Map.entry("slackLevel", "high"),
                    Map.entry("busEvents", "finished, incident_opened, incident_worsened, incident_closed"),
                    Map.entry("webhookEvents", "incident_closed,finished"),
                    Map.entry("incidentsAlarm", "7"),
                    Map.entry("startAt", "2026-03-02T09:00:00+01:00"),
                    Map.entry("provisionedPollers", "2"),
                    Map.entry("tags", "team=dispatch, cost-centre=42"),
                    Map.entry("kmsKeyArn", KEY),
                    Map.entry("permissionsBoundary", "company-boundary"),
                    Map.entry("board", "true"),
                    Map.entry("boardOidcIssuer", "https://login.example.com/dispatch"),
                    Map.entry("boardOidcClient", "board"),
                    Map.entry("boardApiAudience", "https://eta.example.com"),
                    Map.entry("boardApiScope", "eta.read"),
                    Map.entry("boardTiles", "https://{s}.tiles.example.com/{z}/{x}/{y}.png"),
                    Map.entry("boardTileAttribution", "Ours"),
                    Map.entry("atRiskAlarm", "40"),
                    Map.entry("criticalAlarm", "4"),
                    Map.entry("calibration", calibration.toString()),
                    Map.entry("mapping", mapping.toString()),
                    Map.entry("ETA_TIME_ZONE", "Europe/Madrid")));
        }
        return choices;
    }
}
