package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.RefreshHandler;
import couriereta.local.Installation;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalContext;
import couriereta.local.LocalStack;
import couriereta.local.TopicRecord;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The packaged jar in a new JVM, from its start to the end of its first batch, against a bare SDK client's first call. */
final class ColdBench {
    private static final int RUNS = 7;
    /** As Lambda starts a Java function. */
    private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

    private static final String SMALL_HEAP = "-Xmx256m";

    private static final String EVENT = "event.json";
    /** Lambda's default batch size. A partition's 15 s at the usual load is about 500 records. */
    private static final int SMALL_BATCH = 100;

    private ColdBench() {}

    /** Reads an event as Lambda's runtime does, and handles it. Fails unless it had fixes that were accepted. */
    static final class FirstBatch {
        private FirstBatch() {}

        public static void main(String[] args) throws IOException {
            IngestHandler handler = new IngestHandler();
            try (InputStream json = Files.newInputStream(Path.of(args[0]))) {
                KafkaEvent event = LambdaEventSerializers.serializerFor(
                                KafkaEvent.class, FirstBatch.class.getClassLoader())
                        .fromJson(json);
                System.exit(
                        handler.run(event, new LocalContext("cold", Duration.ofMinutes(1)))
                                                .fixes()
                                                .accepted()
                                        > 0
                                ? 0
                                : 1);
            }
        }
    }

    static final class BareCall {
        private BareCall() {}

        public static void main(String[] args) {
            try (DynamoDbClient client = DynamoDbClient.builder()
                    .httpClientBuilder(UrlConnectionHttpClient.builder())
                    .build()) {
                client.getItem(get -> get.tableName(args[0]).key(Map.of("delivery_id", AttributeValue.fromS("none"))));
            }
        }
    }

    static Result run() throws IOException, InterruptedException {
        // The handler's clock is the real one, so the fixes are from the last few minutes.
        Workload workload = new Workload(Workload.USUAL_LOAD, Instant.now().minusSeconds(300), 300);
        String classpath = Stream.of(
                        Installation.functionsJar(),
                        Installation.locationOf(LambdaEventSerializers.class),
                        Installation.locationOf(Bench.class),
                        Installation.locationOf(LocalContext.class))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));

        try (LocalStack stack = LocalStack.start(Map.of())) {
            stack.deliveries().put(workload.allDeliveries());
            new RefreshHandler(stack.platform(Clock.systemUTC(), line -> {})).handleRequest(null, Bench.context());
            Path event = stack.scratch(EVENT);
            List<Double> bare = new ArrayList<>();
            List<Double> first = new ArrayList<>();
            List<Double> usual = new ArrayList<>();
            for (int run = 0; run < RUNS; run++) {
                List<TopicRecord> window = workload.received(15 * run, 15 * run + 15);
                bare.add(Bench.runJava(
                        stack.environment(),
                        QUICK_COMPILER,
                        "-XX:+UseSerialGC",
                        "-cp",
                        classpath,
                        BareCall.class.getName(),
                        stack.settings().resources().etasTable()));
                first.add(firstBatch(
                        stack,
                        classpath,
                        window.stream()
                                .filter(record -> record.partition() == 0)
                                .limit(SMALL_BATCH)
                                .toList()));
                usual.add(firstBatch(
                        stack,
                        classpath,
                        window.stream()
                                .filter(record -> record.partition() == 1)
                                .toList()));
            }

            double largestSeconds = firstBatch(stack, classpath, largestBatch(workload.received(15 * RUNS, 300)));
            Result result = new Result()
                    .atMost("ratio_usual_batch", Bench.percentile(usual, 0.5) / Bench.percentile(bare, 0.5), 3);
            result.details
                    .put("jar_mb", Bench.round(Files.size(Installation.functionsJar()) / 1e6))
                    .put("largest_event_mb", Bench.round(Files.size(event) / 1e6))
                    .put("largest_event_in_256_mb_heap_s", Bench.round(largestSeconds))
                    .put("usual_batch_s", Bench.round(Bench.percentile(usual, 0.5)))
                    .put("bare_call_s", Bench.round(Bench.percentile(bare, 0.5)))
                    .put("small_batch_s", Bench.round(Bench.percentile(first, 0.5)))
                    .put("ratio_small_batch", Bench.round(Bench.percentile(first, 0.5) / Bench.percentile(bare, 0.5)));
            return result;
        }
    }

    private static double firstBatch(LocalStack stack, String classpath, List<TopicRecord> batch)
            throws IOException, InterruptedException {
        Path event = stack.scratch(EVENT);
        Bench.JSON.writeValue(event.toFile(), KafkaEvents.of(batch));
        return Bench.runJava(
                stack.environment(),
                QUICK_COMPILER,
                "-XX:+UseSerialGC",
                SMALL_HEAP,
                "-cp",
                classpath,
                FirstBatch.class.getName(),
                event.toString());
    }

    /** The most records that an event may have, padded with spaces until it has the most bytes too. */
    private static List<TopicRecord> largestBatch(List<TopicRecord> records) {
        return records.stream()
                .limit(KafkaEvents.MAX_RECORDS)
                .map(record -> {
                    String value = new String(requireNonNullElse(record.value(), new byte[0]), UTF_8);
                    return new TopicRecord(
                            record.partition(),
                            record.offset(),
                            record.receivedAt(),
                            "%-300s".formatted(value).getBytes(UTF_8));
                })
                .toList();
    }
}
