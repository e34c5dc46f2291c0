package couriereta.lambda.telemetry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import couriereta.notify.ForecastCheck;
import couriereta.text.Labelled;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One invocation's log. CloudWatch takes the metrics out of its lines, so publishing them costs no call. AWS's
 * {@code aws-embedded-metrics} cannot write these lines: it refuses a time far from the system's, such as a replay's.
 */
public record Telemetry(String function, String stage, String requestId, Clock clock, Consumer<String> log) {
    private static final int MOST_VALUES = 100;
    /** The streaming API alone: an ObjectMapper would add a tenth of a second to a cold start. */
    private static final JsonFactory JSON = new JsonFactory();

    public void warn(String message, Map<String, String> fields) {
        write("WARN", message, fields, Map.of());
    }

    /** Each once, however many couriers met it. */
    public void logBugs(List<String> traces) {
        traces.stream().distinct().forEach(trace -> write("ERROR", "internal error", Map.of("error", trace), Map.of()));
    }

    /** A count that is not among a run's usual ones. */
    public void publish(Metric metric, long count) {
        write("INFO", metric.metricName(), Map.of(), Map.of(metric, count));
    }

    /** Every one of them, so that a metric's sample count is a number of stops. */
    public void publishChecks(List<ForecastCheck> checks) {
        publishEach(Metric.FORECAST_ERROR, Map.of(), checks.stream().mapToDouble(check ->
                (double) check.error().toSeconds()));
        for (boolean modelled : new boolean[] {true, false}) {
            publishEach(
                    Metric.FORECAST_IN_RANGE,
                    Map.of(
                            requireNonNull(Metric.FORECAST_IN_RANGE.dimension()),
                            modelled ? Metric.WITH_MODEL : Metric.WITHOUT_MODEL),
                    checks.stream()
                            .filter(check -> check.inRange() != null && check.modelled() == modelled)
                            .mapToDouble(check -> requireNonNull(check.inRange()) ? 100 : 0));
        }
    }

    private void publishEach(Metric metric, Map<String, String> dimensions, DoubleStream values) {
        double[] all = values.toArray();
        for (int from = 0; from < all.length; from += MOST_VALUES) {
            double[] some = Arrays.copyOfRange(all, from, Math.min(all.length, from + MOST_VALUES));
            write("INFO", metric.metricName(), dimensions, Map.of(metric, some));
        }
    }

    /** A metric with a dimension of its own. */
    public void publish(Metric metric, Labelled dimensionValue, long count) {
        publish(metric, dimensionValue.label(), count);
    }

    /** Durations, thinned evenly by rank to the most that a line may hold. The longest is always among them. */
    public void publishSpread(Metric metric, List<Duration> durations) {
        List<Duration> sorted = durations.stream().sorted().toList();
        double[] seconds = new double[Math.min(MOST_VALUES, sorted.size())];
        Arrays.setAll(
                seconds,
                at -> sorted.get((int) ((at + 1L) * sorted.size() / seconds.length) - 1)
                                .toMillis()
                        / 1000.0);
        if (seconds.length > 0) {
            write("INFO", metric.metricName(), Map.of(), Map.of(metric, seconds));
        }
    }

    /** The run's counts, and its heartbeat. */
    public void finish(Map<Metric, Long> counts) {
        write("INFO", function + " finished", Map.of(), new TreeMap<>(counts));
        publish(Metric.HEARTBEAT, function, 1);
    }

    private void publish(Metric metric, String dimensionValue, long count) {
        write(
                "INFO",
                metric.metricName(),
                Map.of(requireNonNull(metric.dimension()), dimensionValue),
                Map.of(metric, count));
    }

    /** Each metric's value is a Long or a double[]. If there are any, the fields are their dimensions. */
    private void write(String level, String message, Map<String, String> fields, Map<Metric, ?> metrics) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField("timestamp", clock.instant().toString());
            json.writeStringField("level", level);
            json.writeStringField("message", message);
            json.writeStringField("function", function);
            json.writeStringField("requestId", requestId);
            json.writeStringField(Metric.STAGE, stage);
            for (Map.Entry<String, String> field : fields.entrySet()) {
                json.writeStringField(field.getKey(), field.getValue());
            }
            for (Map.Entry<Metric, ?> metric : metrics.entrySet()) {
                json.writeFieldName(metric.getKey().metricName());
                if (metric.getValue() instanceof double[] values) {
                    json.writeArray(values, 0, values.length);
                } else {
                    json.writeObject(metric.getValue());
                }
            }
            if (!metrics.isEmpty()) {
                declare(metrics.keySet(), fields.keySet(), json);
            }
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        log.accept(line.toString());
    }

    private void declare(Set<Metric> metrics, Set<String> ownDimensions, JsonGenerator json) throws IOException {
        String[] dimensions =
                Stream.concat(Stream.of(Metric.STAGE), ownDimensions.stream()).toArray(String[]::new);
        json.writeObjectFieldStart("_aws");
        json.writeNumberField("Timestamp", clock.millis());
        json.writeArrayFieldStart("CloudWatchMetrics");
        json.writeStartObject();
        json.writeStringField("Namespace", Metric.NAMESPACE);
        json.writeArrayFieldStart("Dimensions");
        json.writeArray(dimensions, 0, dimensions.length);
        json.writeEndArray();
        json.writeArrayFieldStart("Metrics");
        for (Metric metric : metrics) {
            json.writeStartObject();
            json.writeStringField("Name", metric.metricName());
            json.writeStringField("Unit", metric.unit());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndArray();
        json.writeEndObject();
    }
}
