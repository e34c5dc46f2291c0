package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.Cbor;
import couriereta.lambda.dynamo.SummaryCodec;
import couriereta.summary.FleetSummary;
import couriereta.watch.Shard;
import couriereta.watch.Watch;
import couriereta.watch.WatchReport;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.lambda.model.InvokeResponse;

/** Runs shards on Lambda: the function invokes itself for each but the first, all at once, and waits for their reports. */
record ShardInvocations(AwsClients clients, Context context) implements Shard.Runner {
    private static final String SHARD = "shard";
    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .addMixIn(FleetSummary.class, Packed.class)
            .build();

    /** As plain JSON, a shard's summary could pass the 6 MB that a function may return. */
    @JsonSerialize(converter = Pack.class)
    @JsonDeserialize(converter = Unpack.class)
    private interface Packed {}

    static final class Pack extends StdConverter<FleetSummary, String> {
        @Override
        public String convert(FleetSummary summary) {
            return Base64.getEncoder().encodeToString(SummaryCodec.toGzip(summary));
        }
    }

    static final class Unpack extends StdConverter<byte[], FleetSummary> {
        @Override
        public FleetSummary convert(byte[] zipped) {
            return SummaryCodec.decode(Cbor.Reader.ofGzip(zipped));
        }
    }

    /** Answers the event of a shard, or else gives what {@code otherwise} does. */
    static Object answer(@Nullable Object event, Supplier<Watch> watch, Supplier<Object> otherwise) {
        return event instanceof Map<?, ?> fields && fields.containsKey(SHARD)
                ? JSON.convertValue(watch.get().runShard(JSON.convertValue(fields.get(SHARD), Shard.class)), Map.class)
                : otherwise.get();
    }

    @Override
    public List<WatchReport> runAll(List<Shard> shards, Function<Shard, WatchReport> here) {
        Calls calls = new Calls(shards.size(), Duration.ofMillis(context.getRemainingTimeInMillis()));
        Queue<WatchReport> reports = new ConcurrentLinkedQueue<>();
        Map<Integer, String> failures = new ConcurrentSkipListMap<>();
        // A shard that fails does not stop the others.
        calls.forEach(IntStream.range(0, shards.size()).boxed().toList(), at -> {
            try {
                reports.add(at == 0 ? here.apply(shards.get(at)) : invoke(shards.get(at), calls));
            } catch (IOException | SdkException failure) {
                failures.put(at, failure.toString());
            }
        });
        if (!failures.isEmpty()) {
            throw new IllegalStateException(failures.size() + " of " + shards.size() + " shards failed: " + failures);
        }
        return List.copyOf(reports);
    }

    private WatchReport invoke(Shard shard, Calls calls) throws IOException {
        SdkBytes event = SdkBytes.fromByteArray(JSON.writeValueAsBytes(Map.of(SHARD, shard)));
        InvokeResponse response = clients.lambda()
                .invoke(request -> request.functionName(context.getInvokedFunctionArn())
                        .payload(event)
                        .overrideConfiguration(calls.deadline()));
        if (response.functionError() != null) {
            throw new IOException(JSON.readTree(response.payload().asByteArray())
                    .path("errorMessage")
                    .asText());
        }
        return JSON.readValue(response.payload().asByteArray(), WatchReport.class);
    }
}
