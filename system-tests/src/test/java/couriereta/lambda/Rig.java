package couriereta.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.dynamo.Table;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.TopicRecord;
import couriereta.memory.ManualClock;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The real handlers, through the real SDK and a {@link FaultProxy}, on local services that each test finds empty. */
final class Rig implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
    final ManualClock clock = new ManualClock(Samples.NOON);
    final List<String> log = new CopyOnWriteArrayList<>();
    LocalStack stack;
    FaultProxy proxy;

    private AwsClients clients;

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        stack = LocalStack.start(Map.of());
        proxy = new FaultProxy(stack.endpoints());
        clients = proxy.endpoints()
                .platform(stack.settings(), clock, log::add)
                .clients()
                .persistent();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        reset();
    }

    void reset() throws IOException {
        proxy.rule = FaultProxy.Call::forward;
        clock.set(Samples.NOON);
        log.clear();
        stack.deliveries().clear();
        stack.dynamo().clear();
        stack.archive().flush();
        Files.write(stack.archive().quarantineFile(), new byte[0]);
        try (Stream<Path> tree = Files.walk(stack.archive().folder().resolve("history"))) {
            for (Path path : tree.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        clients.close();
        proxy.close();
        stack.close();
    }

    /** With these variables changed: name, value, name, ... */
    Platform platform(String... variables) {
        Map<String, String> environment = new HashMap<>(stack.environment());
        environment.putAll(Samples.classic(variables));
        return new Platform(Settings.from(environment), clock, clients, log::add);
    }

    static LocalContext context() {
        return new LocalContext("test", Duration.ofMinutes(2));
    }

    /** On a new instance, as after a crash. */
    Map<String, Long> ingest(List<TopicRecord> records, String... variables) {
        return new IngestHandler(platform(variables)).handleRequest(KafkaEvents.of(records), context());
    }

    Map<String, Long> refresh(String... variables) {
        return new RefreshHandler(platform(variables)).run(context());
    }

    Map<String, Long> watch() {
        return new WatchHandler(platform()).run(context());
    }

    /** Caches deliveries d0, d1, ... and moves the clock on a minute. */
    void order(int count, double promiseSeconds) {
        stack.deliveries()
                .put(IntStream.range(0, count)
                        .mapToObj(n -> Samples.delivery("d" + n, promiseSeconds))
                        .toList());
        refresh();
        clock.set(Samples.at(60));
    }

    Set<Map<String, AttributeValue>> rows() {
        return Set.copyOf(stack.dynamo().items(Table.ETAS));
    }

    /** Each as {@code courier@seconds}, repeats included. */
    List<String> history() {
        return stack.archive().history().query("SELECT driver_id, epoch_ms(event_time) FROM history").stream()
                .map(row -> row.get(0) + "@" + (((Long) row.get(1) - Samples.NOON.toEpochMilli()) / 1000))
                .toList();
    }

    List<String> quarantine() throws IOException {
        return Files.readAllLines(stack.archive().quarantineFile());
    }

    /** A fix without a speed, from a courier who rides north at 18 km/h. */
    static String fix(String courierId, String deliveryId, int seconds) {
        return FaultProxy.JSON
                .createObjectNode()
                .put("driver_id", courierId)
                .put("delivery_id", deliveryId)
                .put("timestamp", Samples.at(seconds).toString())
                .put("lat", Samples.northOfStart(5.0 * seconds).lat())
                .put("lon", Samples.START.lon())
                .toString();
    }

    /** One partition's records, all received a minute after noon. */
    static List<TopicRecord> records(int partition, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(at -> new TopicRecord(
                        partition, at, Samples.at(60), values.get(at).getBytes(UTF_8)))
                .toList();
    }
}
