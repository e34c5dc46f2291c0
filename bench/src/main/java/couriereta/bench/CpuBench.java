package couriereta.bench;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.TopicRecord;
import couriereta.pipeline.DestinationMemo;
import couriereta.pipeline.Ingest;
import couriereta.settings.Settings;
import couriereta.simulator.FleetShape;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** One 15 s batch of 500 couriers whose states are full, to rows and Firehose records, against a bare parse. */
@State(Scope.Thread)
@Fork(
        value = 2,
        jvmArgs = {"-XX:+UseSerialGC", "-Xms1g"})
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
public class CpuBench {
    private static final int WARM_SECONDS = 300;

    private final Settings settings = Settings.from(Map.of());
    private final FixDecoder decoder = FixDecoder.of(settings);
    private final NoIo noIo;
    private final Ingest ingest;
    private final KafkaEvent event;
    private final List<byte[]> values;
    private final Instant now;

    public CpuBench() {
        Workload workload = new Workload(new FleetShape(500, 5, 5, 1), WARM_SECONDS + 15);
        now = workload.at(WARM_SECONDS + 15);
        noIo = new NoIo(settings, workload.allDeliveries());
        ingest = new Ingest(
                settings,
                new Scorer(settings.eta(), Calibration.NONE),
                new DestinationMemo(settings.destinationMemo()),
                noIo.stores(),
                noIo.archive(),
                Clock.fixed(now, ZoneOffset.UTC));
        IngestHandler.feed(KafkaEvents.of(workload.received(0, WARM_SECONDS)), decoder, ingest, now);
        noIo.freezeStates();

        List<TopicRecord> batch = workload.received(WARM_SECONDS, WARM_SECONDS + 15);
        event = KafkaEvents.of(batch);
        values = batch.stream()
                .flatMap(record -> Stream.ofNullable(record.value()))
                .toList();
    }

    @Benchmark
    public void bareParse(Blackhole sink) {
        for (byte[] value : values) {
            try {
                sink.consume(Bench.JSON.readTree(value));
            } catch (IOException junk) {
                sink.consume(junk);
            }
        }
    }

    @Benchmark
    public IngestHandler.Report pipeline() {
        return IngestHandler.feed(event, decoder, ingest, now);
    }

    @Benchmark
    public IngestHandler.Report pipelineWithItems() {
        noIo.codeItems();
        return pipeline();
    }

    static ObjectNode run() throws RunnerException {
        long fixes = new CpuBench().pipeline().fixes().fixes();
        Map<String, Double> perSecond = new HashMap<>();
        for (RunResult result : new Runner(new OptionsBuilder()
                        .include(CpuBench.class.getName())
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            perSecond.put(
                    result.getPrimaryResult().getLabel(),
                    result.getPrimaryResult().getScore() * fixes);
        }
        double bare = requireNonNull(perSecond.get("bareParse"));
        double pipeline = requireNonNull(perSecond.get("pipeline"));
        double withItems = requireNonNull(perSecond.get("pipelineWithItems"));
        return Bench.object()
                .put("fixes_in_batch", fixes)
                .put("bare_parse_per_s", Math.round(bare))
                .put("pipeline_per_s", Math.round(pipeline))
                .put("with_dynamodb_items_per_s", Math.round(withItems))
                .put("ratio_with_dynamodb_items", Bench.round(withItems / bare))
                .put("ratio", Bench.round(pipeline / bare));
    }
}
