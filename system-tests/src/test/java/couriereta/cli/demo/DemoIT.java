package couriereta.cli.demo;

import static couriereta.cli.ChildJvm.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.cli.AllCommands;
import couriereta.cli.ChildJvm;
import couriereta.cli.CourierEta;
import couriereta.lambda.tracking.TrackingApi;
import couriereta.local.LocalServer;
import couriereta.local.Ports;
import couriereta.local.kafka.LocalBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code courier-eta demo} in a process of its own, as a user runs it. */
class DemoIT {
    @TempDir
    Path folder;

    @Test
    void fixesSentThroughTheBrokerBecomeARowOnTheBoard() throws Exception {
        Instant now = Instant.now().truncatedTo(SECONDS);
        Path orders = Files.writeString(folder.resolve("orders.csv"), """
                delivery_id,dest_lat,dest_lon,promised_eta,zone,client_b2b
                DEL-1,40.4330,-3.7038,%s,Chamberí,Farmacia Ficticia
                """.formatted(now.plusSeconds(3_600)));
        Map<String, String> classic = Map.of("ETA_ESTIMATOR", "classic");

        try (var demo = demo(classic, "--port=0", "--couriers=0", "--window=1", "--deliveries=" + orders);
                var producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                demo.awaitOutput("Kafka +(127\\S+),").group(1)),
                        new StringSerializer(),
                        new StringSerializer())) {
            for (String value : List.of(fix(now, 40.4168), "junk", fix(now.minusSeconds(5), 40.4165))) {
                producer.send(new ProducerRecord<>(LocalBroker.TOPIC, "DRV-1", value))
                        .get();
            }

            JsonNode row =
                    awaitRows(demo, rows -> rows.path(0).has("eta_minutes")).get(0);

            assertThat(row.get("delivery_id").asText()).isEqualTo("DEL-1");
            assertThat(row.get("driver_id").asText()).isEqualTo("DRV-1");
            assertThat(row.get("event_time").asLong()).isEqualTo(now.toEpochMilli());
            assertThat(row.get("distance_km").asText()).isEqualTo("2.52");
            assertThat(row.get("risk_level").asText()).isEqualTo("ok");
            String links = demo.awaitOutput("link DELIVERY_ID --from (\\S+)\\s").group(1);
            URI link = URI.create(
                    AllCommands.run("link", "DEL-1", "--from", links).out().strip());
            URLConnection api = link.resolve(TrackingApi.PATH).toURL().openConnection();
            api.setRequestProperty(TrackingApi.TOKEN_HEADER, link.getFragment());
            assertThat(api.getInputStream()).asString(UTF_8).contains("Farmacia Ficticia", "\"window\"");
            demo.awaitOutput("1 rejected \\(1 malformed\\)");
        }
    }

    @Test
    void fleetFillsTheBoardAndSigtermLeavesNothingBehind() throws IOException {
        Queue<String> posted = new ConcurrentLinkedQueue<>();
        try (var webhook = new LocalServer("webhook", Ports.LOOPBACK, 0, exchange -> {
                    posted.add(exchange.getRequestHeaders().getFirst("Content-Type")
                            + new JsonMapper()
                                    .readTree(exchange.getRequestBody())
                                    .get("type"));
                    LocalServer.reply(exchange, 204, new byte[0]);
                });
                var demo = demo(Map.of(), "--port=0", "--window=1", "--webhook=" + webhook.endpoint())) {
            // Sixty couriers are on sixty deliveries: the other ETAs are of later stops.
            JsonNode rows = awaitRows(demo, all -> all.findValues("eta_minutes").size() > 200);
            List<String> levels = rows.findValuesAsText("risk_level");
            assertThat(levels).contains("medium", "high", "critical");
            assertThat(levels.stream().filter("ok"::equals).count() / (double) levels.size())
                    .isBetween(0.7, 0.95);

            demo.awaitOutput("CRITICAL: (Courier|Stop) .+ min over");
            await().atMost(PATIENCE)
                    .until(() ->
                            posted.contains("application/cloudevents+json; charset=UTF-8\"courier-eta.risk_changed\""));

            List<ProcessHandle> services = demo.process().descendants().toList();
            demo.process().destroy();
            demo.awaitExit();

            assertThat(services).hasSizeGreaterThan(2);
            await().atMost(PATIENCE).until(() -> services.stream().noneMatch(ProcessHandle::isAlive));
            assertThat(demo.temp()).isEmptyDirectory();
            assertThat(demo.output()).doesNotContain("Exception", "failed and will try again");
        }
    }

    @Test
    void takenPortIsNamedAndTheServicesStop() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var demo = demo(Map.of(), "--port=" + taken.getLocalPort())) {
            assertThat(demo.awaitExit()).isEqualTo(2);
            assertThat(demo.output()).contains("port " + taken.getLocalPort() + " is in use");
            assertThat(demo.temp()).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--window=0, --window must be from 1 to 300",
        "--window=301, --window must be from 1 to 300",
        "--webhook=example.com, --webhook must be an address",
        "--couriers=-1, couriers must be from 0",
        "--deliveries=absent.csv, absent.csv",
        "--calibration=absent.json, absent.json"
    })
    void mistakeIsNamedBeforeAnyServiceStarts(String option, String message) throws IOException {
        try (var demo = demo(Map.of(), option)) {
            assertThat(demo.awaitExit()).isEqualTo(2);
            assertThat(demo.output()).contains(message).hasLineCount(1);
        }
    }

    private ChildJvm demo(Map<String, String> variables, String... options) throws IOException {
        return ChildJvm.start(
                folder,
                variables,
                CourierEta.class,
                Stream.concat(Stream.of("demo", "--no-tiles"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static JsonNode awaitRows(ChildJvm demo, Predicate<JsonNode> ready) throws IOException {
        URI api = URI.create(demo.awaitOutput("Board +(\\S+)\\s").group(1)).resolve("api/deliveries");
        return await().atMost(PATIENCE)
                .until(
                        () -> {
                            try (var body = api.toURL().openStream()) {
                                return new JsonMapper().readTree(body).get("deliveries");
                            }
                        },
                        ready);
    }

    private static String fix(Instant time, double lat) {
        return """
                {"driver_id":"DRV-1","delivery_id":"DEL-1","timestamp":"%s","lat":%s,"lon":-3.7038,"speed_kmh":25}""".formatted(time, lat);
    }
}
