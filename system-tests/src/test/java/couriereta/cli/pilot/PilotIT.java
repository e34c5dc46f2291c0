package couriereta.cli.pilot;

import static couriereta.cli.ChildJvm.PATIENCE;
import static couriereta.cli.pilot.SecureBroker.PASSWORD;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.cli.AllCommands;
import couriereta.cli.ChildJvm;
import couriereta.cli.CourierEta;
import couriereta.cli.demo.RunningFleet;
import couriereta.lambda.TestModels;
import couriereta.local.LocalArchive;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.simulator.FleetShape;
import couriereta.terminal.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code courier-eta pilot} on a broker that asks for a login, and on PostgreSQL or a topic of orders. */
class PilotIT {
    private static final JsonMapper JSON = new JsonMapper();

    private static SecureBroker broker;
    private static Producer<String, String> producer;

    /** Only its PostgreSQL is used, as the fleet's own. */
    private static LocalStack fleetSystems;

    private static String database;
    private static Path databaseLogin;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path shared) throws Exception {
        broker = SecureBroker.start(shared);
        producer = broker.local().newProducer();
        fleetSystems = LocalStack.start(Map.of());
        try (Connection connection = fleetSystems.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            database = connection.getMetaData().getURL().replaceFirst("\\?.*", "");
            sql.execute("CREATE VIEW no_promise AS SELECT delivery_id, dest_lat, dest_lon FROM active_deliveries");
        }
        databaseLogin =
                Files.writeString(shared.resolve("db.properties"), "username=courier_eta\npassword=" + PASSWORD);
    }

    @AfterAll
    static void stop() {
        producer.close();
        broker.close();
        fleetSystems.close();
    }

    @Test
    void pilotThatIsKilledLosesNoFixAndNoEventAndCanBeReadWhileItRuns() throws Exception {
        AtomicBoolean webhookIsUp = new AtomicBoolean();
        Set<String> posted = ConcurrentHashMap.newKeySet();
        try (var webhook = new LocalServer("webhook", Ports.LOOPBACK, 0, exchange -> {
                    String id =
                            JSON.readTree(exchange.getRequestBody()).get("id").asText();
                    boolean up = webhookIsUp.get();
                    if (up) {
                        posted.add(id);
                    }
                    LocalServer.reply(exchange, up ? 204 : 503, new byte[0]);
                });
                var fleet = new RunningFleet(
                        new FleetShape(20, 3, 1, 5),
                        fleetSystems,
                        broker.local(),
                        (what, failure) -> failure.printStackTrace())) {
            String[] options = {
                "--kafka=127.0.0.1:" + broker.saslPort(),
                "--kafka-config=" + broker.scram(PASSWORD, "bootstrap.servers=127.0.0.1:1"),
                "--orders=" + database,
                "--orders-config=" + databaseLogin,
                "--rewind=60",
                "--webhook=" + webhook.endpoint()
            };
            String delivery;
            String link;
            try (var killed = pilot(options)) {
                delivery = awaitRows(
                                killed, rows -> rows.findValues("eta_minutes").size() > 40)
                        .get(0)
                        .get("delivery_id")
                        .asText();
                killed.awaitOutput("--webhook failed and will try again");
                link = AllCommands.run("link", delivery, "--from", data()).out().strip();
            }
            assertThat(AllCommands.run("link", delivery, "--from", data()).err())
                    .contains("nothing is running on");
            long sentBefore = fleet.trueCounts().records();
            await().atMost(PATIENCE).until(() -> fleet.trueCounts().records() > sentBefore + 20);
            webhookIsUp.set(true);

            try (var pilot = pilot(options)) {
                pilot.awaitOutput("(?s)Going on where.*Board");
                assertThat(AllCommands.run("link", delivery, "--from", data()).out())
                        .contains("/track/#" + URI.create(link).getFragment());
                broker.shutOutReader();
                pilot.awaitOutput("Kafka failed and will try again: .* that this login may read");
                broker.admitReader();
                fleet.close();
                Map<String, Long> truth = fleet.trueCounts().outcomes();
                await().atMost(PATIENCE).pollInterval(Duration.ofSeconds(2)).untilAsserted(() -> {
                    assertThat(archive()
                                    .history()
                                    .query("SELECT DISTINCT driver_id, delivery_id, event_time FROM history")
                                    .size())
                            .isEqualTo(truth.get("accepted").intValue());
                    assertThat(quarantined()).hasSize(truth.get("rejected").intValue());
                    assertThat(archive().timeline().query("SELECT event_id FROM timeline WHERE type = 'risk_changed'"))
                            .isNotEmpty()
                            .allMatch(event -> posted.contains(event.get(0)));
                });

                Cli explained = AllCommands.run("explain", delivery, "--from", data());
                assertThat(explained.exitCode()).as(explained.err()).isZero();
                assertThat(explained.out()).contains(delivery);
                assertThat(pilot.output()).doesNotContain(PASSWORD, "`check`");
                assertThat(Files.getPosixFilePermissions(data()))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
                assertThat(pilot.process()
                                .descendants()
                                .map(child -> child.info().command().orElse("")))
                        .noneMatch(command -> command.contains("postgres"));
            }
        }
    }

    @Test
    void ordersComeFromTheStartOfTheirTopicAndFixesFromNow() throws Exception {
        create("gps", "orders", "other");
        send("gps", 0, "D-1", fix("D-1", "DEL-1"));
        for (int order = 1; order <= 150; order++) {
            send("orders", 0, "DEL-" + order, """
                    {"delivery_id":"DEL-%d","dest_lat":40.433,"dest_lon":-3.7038,"promised_eta":"%s","zone":"Centro"}""".formatted(order, Instant.now().plusSeconds(3_600)));
        }
        for (int order = 4; order <= 150; order++) {
            send("orders", 0, "DEL-" + order, null);
        }
        Path config = broker.mutualTls(
                "group.id=dispatch", "enable.auto.commit=true", "interceptor.classes=com.example.Absent");
        String[] options = {"--kafka-config=" + config, "--topic=gps", "--orders-topic=orders"};

        try (var pilot = pilot(options)) {
            String group = pilot.awaitOutput("group (\\S+)\\s").group(1);
            pilot.awaitOutput("Model  no model; trains at 03:00");
            send("gps", 0, "D-2", fix("D-2", "DEL-2"));
            broker.admin()
                    .createPartitions(Map.of("gps", NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            try (var aware = broker.local().newProducer()) {
                aware.send(new ProducerRecord<>("gps", 1, "D-3", fix("D-3", "DEL-3")))
                        .get();
            }

            JsonNode rows =
                    awaitRows(pilot, all -> all.findValues("eta_minutes").size() >= 2);

            assertThat(rows.findValuesAsText("delivery_id")).containsExactlyInAnyOrder("DEL-1", "DEL-2", "DEL-3");
            assertThat(rows.findValuesAsText("driver_id")).containsOnly("D-2", "D-3");
            AllCommands.run("model", "--from", data(), "--use", TestModels.withUrbanFactor(2, folder));
            assertThat(AllCommands.run("model", "--from", data()).out()).contains("The pilot", "Roads of factor 2.");
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(broker.admin().listGroups().all().get())
                                    .extracting(GroupListing::groupId)
                                    .contains(group)
                                    .allMatch(name -> name.startsWith("courier-eta-pilot.")));
            assertRefused("another pilot is running on --data", options);

            for (int fix = 0; fix < 60; fix++) {
                send("gps", 0, "V-1", """
                        {"van":"V-1","at":"%s","y":40.4168,"x":-3.7038}""".formatted(Instant.now()));
            }
            pilot.awaitOutput("(?s)Only \\d+ of the last \\d+ fixes.*No schema matches most payloads.*would not work");

            pilot.process().destroy();
            pilot.awaitExit();
            assertThat(pilot.temp()).isEmptyDirectory();
            assertThat(pilot.output()).doesNotContain("Exception", PASSWORD);
        }
        assertThat(archive().history().query("SELECT DISTINCT driver_id FROM history"))
                .containsExactlyInAnyOrder(List.of("D-2"), List.of("D-3"));
        assertRefused(
                "--data holds the state of the topic gps",
                "--kafka-config=" + config,
                "--topic=other",
                "--orders-topic=orders");
    }

    @Test
    void loginThatKafkaRefusesIsOneLine() throws IOException {
        assertKafkaRefused("refused the login", broker.scram(PASSWORD + "x"));
        assertKafkaRefused("refused the login", broker.librdkafka(PASSWORD + "\"x"));
        assertKafkaRefused(
                "TLS with Kafka at",
                broker.mutualTls(
                        "ssl.truststore.type=PKCS12",
                        "ssl.truststore.location="
                                + Path.of(System.getProperty("java.home"), "lib", "security", "cacerts")));
    }

    @Test
    void brokenClientPropertiesAreNotQuoted() throws IOException {
        assertKafkaRefused("sasl.jaas.config is missing, or is not like", broker.scram("x\" " + PASSWORD + " \""));
        assertKafkaRefused(
                "wrong value for security.protocol",
                broker.scram("x", "security.protocol=SASL_SSL password=" + PASSWORD));
        assertKafkaRefused(
                "keystore, key or truststore is wrong", broker.mutualTls("ssl.keystore.password=" + PASSWORD + "x"));
        assertKafkaRefused(
                "there is no file", broker.mutualTls("ssl.keystore.location=" + folder.resolve("absent.p12")));
    }

    /** This broker offers no IAM, and says so only to a client that has loaded its classes. */
    @Test
    void iamLoginGetsAsFarAsTheBroker() throws IOException {
        assertKafkaRefused(
                "'AWS_MSK_IAM' not enabled in the server",
                broker.scram(
                        "",
                        "sasl.mechanism=AWS_MSK_IAM",
                        "sasl.jaas.config=software.amazon.msk.auth.iam.IAMLoginModule required;",
                        "sasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMClientCallbackHandler"));
    }

    @Test
    void missingTopicIsNamedAndNotCreated() throws Exception {
        assertRefused(
                "has no topic gsp", "--kafka-config=" + broker.mutualTls(), "--topic=gsp", "--orders=" + database);
        assertRefused("has no topic odrers", "--kafka-config=" + broker.mutualTls(), "--orders-topic=odrers");
        assertRefused(
                "has no topic secret that this login may read",
                "--kafka-config=" + broker.librdkafka(PASSWORD),
                "--orders-topic=secret");

        assertThat(broker.admin().listTopics().names().get()).doesNotContain("gsp", "odrers", "secret");
    }

    @Test
    void unreachableHostIsOneLine() throws IOException {
        int closed;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }

        assertRefused(
                "cannot reach Kafka at 127.0.0.1:" + closed, "--kafka=127.0.0.1:" + closed, "--orders=" + database);
        assertDatabaseRefused(
                "cannot connect to the orders database", "--orders=jdbc:postgresql://127.0.0.1:" + closed + "/orders");
    }

    @Test
    void databaseLoginIsCheckedAndNeverShown() throws IOException {
        Path stranger = Files.writeString(folder.resolve("db.properties"), "user=stranger\npassword=" + PASSWORD);

        assertDatabaseRefused("refused the login", "--orders=" + database, "--orders-config=" + stranger);
        assertDatabaseRefused("without a password", "--orders=" + database + "?password=" + PASSWORD);
        assertDatabaseRefused("without a password", "--orders=" + database.replace("//", "//eta:" + PASSWORD + "@"));
    }

    @Test
    void missingColumnIsOneLine() throws IOException {
        Map<String, String> variables =
                Map.of("ETA_DELIVERIES_TABLE", "no_promise", "ORDERS_USER", "courier_eta", "ORDERS_PASSWORD", PASSWORD);
        try (var pilot = ChildJvm.start(
                folder,
                variables,
                CourierEta.class,
                arguments("--kafka=" + broker.local().address(), "--orders=" + database))) {
            assertThat(pilot.awaitExit()).isEqualTo(2);
            assertThat(pilot.output()).contains("promised_eta").hasLineCount(1);
        }
    }

    @Test
    void boardIsNotOpenedToANetworkWithoutSignIn() {
        assertDatabaseRefused("add --oidc-issuer", "--orders=" + database, "--host=0.0.0.0");
    }

    @Test
    void folderWithOtherFilesIsLeftAlone() throws IOException {
        Files.writeString(Files.createDirectories(data()).resolve("notes.txt"), "mine");
        var permissions = Files.getPosixFilePermissions(data());

        assertDatabaseRefused("is neither a pilot's folder nor an empty one", "--orders=" + database);

        assertThat(data().toFile().list()).containsExactly("notes.txt");
        assertThat(Files.getPosixFilePermissions(data())).isEqualTo(permissions);
    }

    private void assertKafkaRefused(String message, Path config) {
        assertRefused(message, "--kafka-config=" + config, "--orders=" + database);
    }

    private void assertDatabaseRefused(String message, String... options) {
        assertRefused(
                message,
                Stream.concat(Stream.of("--kafka=" + broker.local().address()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void assertRefused(String message, String... options) {
        Cli run = AllCommands.run((Object[]) arguments(options));

        assertThat(run.out() + run.err()).contains(message).hasLineCount(1).doesNotContain(PASSWORD);
        assertThat(run.exitCode()).isEqualTo(2);
    }

    private Path data() {
        return folder.resolve("data");
    }

    private String[] arguments(String... options) {
        return Stream.concat(
                        Stream.of("pilot", "--no-tiles", "--port=0", "--window=1", "--data=" + data()),
                        Stream.of(options))
                .toArray(String[]::new);
    }

    private ChildJvm pilot(String... options) throws IOException {
        return ChildJvm.start(folder, Map.of(), CourierEta.class, arguments(options));
    }

    /** Sees only what has become Parquet. */
    private LocalArchive archive() throws IOException {
        return new LocalArchive(data(), folder);
    }

    private Set<List<JsonNode>> quarantined() throws IOException {
        return JSON
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(archive().quarantineFile().toFile())
                .readAll()
                .stream()
                .map(entry -> List.of(entry.get("partition"), entry.get("offset")))
                .collect(toSet());
    }

    private static void create(String... topics) throws Exception {
        broker.admin()
                .createTopics(Stream.of(topics)
                        .map(name -> new NewTopic(name, 1, (short) 1))
                        .toList())
                .all()
                .get();
    }

    private static void send(String topic, int partition, String key, String value) throws Exception {
        producer.send(new ProducerRecord<>(topic, partition, key, value)).get();
    }

    private static String fix(String courier, String delivery) {
        return """
                {"driver_id":"%s","delivery_id":"%s","timestamp":"%s","lat":40.4168,"lon":-3.7038,"speed_kmh":25}""".formatted(courier, delivery, Instant.now());
    }

    private static JsonNode awaitRows(ChildJvm pilot, Predicate<JsonNode> ready) throws IOException {
        URI api = URI.create(pilot.awaitOutput("Board +(\\S+)\\s").group(1)).resolve("api/deliveries");
        return await().atMost(PATIENCE)
                .until(
                        () -> {
                            try (var body = api.toURL().openStream()) {
                                return JSON.readTree(body).get("deliveries");
                            }
                        },
                        ready);
    }
}
