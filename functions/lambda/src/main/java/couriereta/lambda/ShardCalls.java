package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.estimate.Problem;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.lambda.aws.Calls;
import couriereta.pipeline.WatchReport;
import couriereta.text.Shard;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.lambda.model.InvokeResponse;

/** How watch has its shards run: by invoking itself once for each, all at once, and waiting for their reports. */
final class ShardCalls {
    private static final String SHARD = "shard";
    private static final String SHARDS = "shards";
    private static final String PAST_PROMISE = "past_promise";
    private static final String WRITTEN = "written";
    private static final String REMOVED = "removed";
    private static final String UNREADABLE = "unreadable";
    private static final String FAILED = "failed";

    private ShardCalls() {}

    /** Null for any other event, such as the schedule's. */
    static @Nullable Shard shardOf(@Nullable Object event) {
        return event instanceof Map<?, ?> fields
                        && fields.get(SHARD) instanceof Number index
                        && fields.get(SHARDS) instanceof Number count
                ? new Shard(index.intValue(), count.intValue())
                : null;
    }

    /** A shard that fails does not stop the others, but then this throws. */
    static List<WatchReport> invokeAll(List<Shard> shards, Platform platform, Context context) {
        Calls calls = new Calls(shards.size(), Duration.ofMillis(context.getRemainingTimeInMillis()));
        ObjectMapper json = new ObjectMapper();
        Queue<WatchReport> reports = new ConcurrentLinkedQueue<>();
        Map<Integer, String> failures = new ConcurrentSkipListMap<>();
        calls.forEach(shards, shard -> {
            try {
                SdkBytes event = SdkBytes.fromByteArray(
                        json.writeValueAsBytes(Map.of(SHARD, shard.index(), SHARDS, shard.count())));
                InvokeResponse response = platform.clients()
                        .lambda()
                        .invoke(request -> request.functionName(context.getInvokedFunctionArn())
                                .payload(event)
                                .overrideConfiguration(calls.deadline()));
                JsonNode answer = json.readTree(response.payload().asByteArray());
                if (response.functionError() == null) {
                    reports.add(reportOf(answer));
                } else {
                    failures.put(shard.index(), answer.path("errorMessage").asText());
                }
            } catch (IOException | SdkException failure) {
                failures.put(shard.index(), failure.toString());
            }
        });
        if (!failures.isEmpty()) {
            throw new IllegalStateException(failures.size() + " of " + shards.size() + " shards failed: " + failures);
        }
        return List.copyOf(reports);
    }

    /** What a shard's invocation returns. */
    static Map<String, Long> answerOf(WatchReport report) {
        Map<String, Long> answer = new TreeMap<>(Map.of(
                PAST_PROMISE,
                report.pastPromise(),
                WRITTEN,
                (long) report.written(),
                REMOVED,
                (long) report.removed(),
                UNREADABLE,
                (long) report.unreadableItems(),
                FAILED,
                (long) report.failedCouriers()));
        Stream.of(report.byLevel(), report.bySignal(), report.byProblem())
                .forEach(counts -> counts.forEach((key, count) -> answer.put(nameOf(key), count)));
        return answer;
    }

    private static WatchReport reportOf(JsonNode answer) {
        return new WatchReport(
                counts(answer, RiskLevel.class),
                counts(answer, Signal.class),
                counts(answer, Problem.class),
                answer.required(PAST_PROMISE).asLong(),
                answer.required(WRITTEN).asInt(),
                answer.required(REMOVED).asInt(),
                answer.required(UNREADABLE).asInt(),
                answer.required(FAILED).asInt(),
                null);
    }

    private static <K extends Enum<K>> Map<K, Long> counts(JsonNode answer, Class<K> type) {
        Map<K, Long> counts = new EnumMap<>(type);
        EnumSet.allOf(type)
                .forEach(key -> counts.put(key, answer.required(nameOf(key)).asLong()));
        return counts;
    }

    private static String nameOf(Enum<?> key) {
        return key.getDeclaringClass().getSimpleName() + "." + key.name();
    }
}
