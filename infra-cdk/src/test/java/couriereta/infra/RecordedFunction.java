package couriereta.infra;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import couriereta.lambda.BoardHandler;
import couriereta.lambda.Platform;
import couriereta.local.Endpoints;
import couriereta.local.LocalContext;
import couriereta.settings.Setting;
import couriereta.settings.Settings;
import java.lang.reflect.Field;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.crac.Resource;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequest;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequestEntry;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchRequest;

/** The handler that a template names, with only that template's variables, and everything that it sends and logs. */
final class RecordedFunction implements ExecutionInterceptor, AutoCloseable {
    /** As "action resource", the form of {@link Synthesized#grants}. */
    final Set<String> calls = ConcurrentHashMap.newKeySet();

    /** Runs once, before any of the next writes gets through. */
    Runnable beforeNextPut = () -> {};

    private final List<JsonNode> log = new ArrayList<>();
    private final Queue<PutRecordBatchRequest> batches = new ConcurrentLinkedQueue<>();
    private final String name;
    private final Platform platform;
    private final RequestHandler<Object, Map<String, Long>> handler;

    RecordedFunction(Synthesized stack, String name, Endpoints endpoints, Clock clock)
            throws ReflectiveOperationException {
        this(stack, name, endpoints, clock, Map.of());
    }

    /** {@code addresses} are of local servers, by the variable in which each stands in for the template's. */
    @SuppressWarnings("unchecked") // As in Lambda, the handler's class is only a name until it runs.
    RecordedFunction(Synthesized stack, String name, Endpoints endpoints, Clock clock, Map<String, String> addresses)
            throws ReflectiveOperationException {
        this.name = name;
        Map<String, String> variables = new HashMap<>(stack.environment(name));
        // The template's own would lead off this machine.
        for (Setting address : List.of(Setting.DB_URL, Setting.SCHEMA_REGISTRY_URL)) {
            variables.computeIfPresent(address.variable(), (variable, deployed) -> addresses.get(variable));
        }
        // Nothing is at the path of a layer here.
        variables.remove(Setting.CALIBRATION.variable());
        // There is no local queue.
        variables.remove(Setting.CHANGES_QUEUE_URL.variable());
        platform = endpoints.platform(Settings.from(variables), clock, line -> log.add(parse(line)), this);
        Class<?> type = Class.forName(handlerClass(stack, name));
        handler = (RequestHandler<Object, Map<String, Long>>)
                (type == BoardHandler.class
                        ? type.getConstructor(Platform.class, Map.class).newInstance(platform, variables)
                        : type.getConstructor(Platform.class).newInstance(platform));
    }

    static String handlerClass(Synthesized stack, String name) {
        return stack.properties(name).path("Handler").asText().replace("::handleRequest", "");
    }

    /** What Lambda does before it takes the SnapStart snapshot. */
    void prime() throws Exception {
        Field primer = handler.getClass().getDeclaredField("primer");
        primer.setAccessible(true);
        ((Resource) primer.get(handler)).beforeCheckpoint(null);
    }

    Map<String, Long> invoke(Object event) {
        return handler.handleRequest(event, new LocalContext(name, Duration.ofMinutes(2)));
    }

    /** As "namespace name {dimension=value}", read from the log the way CloudWatch reads it. */
    List<String> metrics() {
        List<String> metrics = new ArrayList<>();
        for (JsonNode line : log) {
            JsonNode directive = line.at("/_aws/CloudWatchMetrics/0");
            Map<String, String> dimensions = new TreeMap<>();
            for (JsonNode key : directive.at("/Dimensions/0")) {
                dimensions.put(key.asText(), line.required(key.asText()).asText());
            }
            String namespace = directive.path("Namespace").asText();
            directive.path("Metrics").findValuesAsText("Name").stream()
                    .filter(line::has)
                    .forEach(metric -> metrics.add(namespace + " " + metric + " " + dimensions));
        }
        return metrics;
    }

    List<JsonNode> sentTo(String stream) {
        return batches.stream()
                .filter(batch -> batch.deliveryStreamName().equals(stream))
                .flatMap(batch -> batch.records().stream())
                .flatMap(record -> record.data().asUtf8String().lines())
                .map(RecordedFunction::parse)
                .toList();
    }

    @Override
    public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
        String service = attributes.getAttribute(SdkExecutionAttribute.SERVICE_NAME);
        String action = service.toLowerCase(Locale.ROOT)
                        .replaceFirst("rds ?data", "rds-data")
                        .replace("eventbridge", "events")
                        .replace("secrets manager", "secretsmanager")
                + ":" + attributes.getAttribute(SdkExecutionAttribute.OPERATION_NAME);
        resources(context.request()).forEach(resource -> calls.add(action + " " + resource));
        if (action.equals("dynamodb:PutItem")) {
            synchronized (this) {
                beforeNextPut.run();
                beforeNextPut = () -> {};
            }
        }
        if (context.request() instanceof PutRecordBatchRequest batch) {
            batches.add(batch);
        }
    }

    /** A call that names its resource in some other way matches no grant, so it cannot slip through. */
    private static Collection<?> resources(SdkRequest request) {
        if (request instanceof PutEventsRequest put) {
            return put.entries().stream()
                    .map(PutEventsRequestEntry::eventBusName)
                    .toList();
        }
        Object named = Stream.of(
                        "IndexName", "TableName", "RequestItems", "DeliveryStreamName", "resourceArn", "SecretId")
                .flatMap(field -> request.getValueForField(field, Object.class).stream())
                .findFirst()
                .orElse("an unknown resource");
        return named instanceof Map<?, ?> byTable ? byTable.keySet() : List.of(named);
    }

    private static JsonNode parse(String line) {
        try {
            return Synthesized.JSON.readTree(line);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not JSON: " + line, e);
        }
    }

    @Override
    public void close() {
        platform.clients().close();
    }
}
