package couriereta.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.cli.AllCommands;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.Platform;
import couriereta.lambda.RefreshHandler;
import couriereta.lambda.aws.AwsClients;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalS3;
import couriereta.local.LocalServer;
import couriereta.local.LocalStack;
import couriereta.local.Ports;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import couriereta.terminal.Cli;
import couriereta.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A stage on the local services: its bucket in a local S3, and its functions' settings from a mock of Lambda's API. */
abstract class StageFixture {
    static final String BUCKET = "courier-eta-dev-111122223333-eu-west-1";
    static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> ENDPOINTS =
            List.of("aws.endpointUrl", "aws.endpointUrlS3", "aws.endpointUrlDynamoDb");

    @TempDir
    static Path root;

    static LocalStack stack;
    static Path bucket;
    private static LocalS3 s3;
    private static LocalServer lambda;

    /** What the deployed ingest has. */
    static final Map<String, String> deployed = new ConcurrentHashMap<>();

    /** The text of its mapping's layer. */
    static volatile String mapping;

    @BeforeAll
    static void startServices() throws IOException {
        bucket = Files.createDirectories(root.resolve("buckets").resolve(BUCKET));
        stack = LocalStack.start(Map.of(), bucket, Ports.ANY);
        s3 = new LocalS3(bucket.getParent());
        lambda = new LocalServer(
                "Lambda",
                "127.0.0.1",
                0,
                exchange -> LocalServer.reply(
                        exchange, 200, answerTo(exchange.getRequestURI().getPath())));
        List<URI> servers =
                List.of(lambda.endpoint(), s3.endpoint(), stack.endpoints().dynamoDb());
        IntStream.range(0, servers.size())
                .forEach(at ->
                        System.setProperty(ENDPOINTS.get(at), servers.get(at).toString()));
        deployed.clear();
        mapping = null;
    }

    @AfterAll
    static void stopServices() {
        ENDPOINTS.forEach(System::clearProperty);
        lambda.close();
        s3.close();
        stack.close();
    }

    private static byte[] answerTo(String path) throws IOException {
        if (path.equals("/layer.zip")) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                zip.putNextEntry(new ZipEntry("mapping.yaml"));
                zip.write(mapping.getBytes(UTF_8));
            }
            return bytes.toByteArray();
        }
        return JSON.writeValueAsBytes(
                path.endsWith("/layers")
                        ? Map.of("Content", Map.of("Location", lambda.endpoint() + "/layer.zip"))
                        : Map.of(
                                "Environment",
                                Map.of("Variables", deployed),
                                "Layers",
                                mapping == null ? List.of() : List.of(Map.of("Arn", "layer"))));
    }

    /** Runs a batch that was received at that time, and files its rejections as Firehose would. */
    static void ingest(Instant receivedAt, Map<String, String> variables, String... values) throws IOException {
        Platform platform =
                stack.endpoints().platform(Settings.from(variables), new ManualClock(receivedAt), line -> {});
        try (AwsClients clients = platform.clients()) {
            List<TopicRecord> records = IntStream.range(0, values.length)
                    .mapToObj(at ->
                            new TopicRecord(0, receivedAt.toEpochMilli() + at, receivedAt, values[at].getBytes(UTF_8)))
                    .toList();
            new IngestHandler(new Platform(platform.settings(), platform.clock(), clients, line -> {}))
                    .run(KafkaEvents.of(records), context());
        }
        stack.archive().flush();
        Path day = Files.createDirectories(bucket.resolve("quarantine")
                .resolve(LocalDate.ofInstant(receivedAt, ZoneOffset.UTC).toString()));
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(day.resolve(receivedAt.toEpochMilli() + ".jsonl.gz")))) {
            Files.copy(stack.archive().quarantineFile(), out);
        }
        Files.write(stack.archive().quarantineFile(), new byte[0]);
    }

    static void order(Instant at, Delivery... deliveries) {
        stack.deliveries().put(List.of(deliveries));
        new RefreshHandler(stack.platform(new ManualClock(at), line -> {})).handleRequest(null, context());
    }

    static Delivery stop(String id, String courier, Instant promise) {
        return new Delivery(id, Samples.DOOR, promise, "centro", "bakery", courier, null);
    }

    static String fix(String courier, Instant at, double lat, double accuracy) {
        return JSON.createObjectNode()
                .put("driver_id", courier)
                .put("timestamp", at.toString())
                .put("lat", lat)
                .put("lon", -3.7)
                .put("accuracy_m", accuracy)
                .toString();
    }

    static Cli run(String... arguments) {
        return AllCommands.run(Stream.concat(Stream.of(arguments), Stream.of("--stage=dev", "--region=eu-west-1"))
                .toArray());
    }

    static LocalContext context() {
        return new LocalContext("test", Duration.ofMinutes(1));
    }
}
