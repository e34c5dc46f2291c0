package couriereta.bench;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.advance.DestinationMemo;
import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.ingest.Ingest;
import couriereta.lambda.CalibrationFile;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.KafkaEvents;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.settings.Settings;
import couriereta.simulator.FleetKind;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** One 15 s batch of 500 couriers, or of 50 parcel vans, whose states are full, to rows and Firehose records, against a bare parse. */
@State(Scope.Thread)
@Fork(
        value = 2,
        jvmArgs = {"-XX:+UseSerialGC", "-Xms1g"})
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class CpuBench {
    private static final int WARM_SECONDS = 300;
    private static final String MODEL = "bench.model";

    private static final String MIXED = "mixed";
    private static final String PARCELS = "parcels";

    /** The vans' day starts at midnight. By then most have loaded, and are early in their round. */
    private static final int VANS_UNDER_WAY_SECONDS = 9 * 3600;

    @Param({MIXED, PARCELS})
    public String fleet = MIXED;

    private final Settings settings = Settings.from(Map.of());
    private final FixDecoder decoder = FixDecoder.of(settings);
    private NoIo noIo;
    private Ingest ingest;
    private Ingest learned;
    private KafkaEvent event;
    private List<byte[]> values;
    private Instant now;

    @Setup
    public void warmStates() {
        boolean mixed = fleet.equals(MIXED);
        int start = mixed ? WARM_SECONDS : VANS_UNDER_WAY_SECONDS;
        Workload workload = mixed
                ? new Workload(new FleetShape(500, 5, 5, 1), start + 15)
                : new Workload(
                        new FleetShape(FleetKind.PARCELS, 50, FleetShape.USUAL_ROUND, 5, 1),
                        Instant.parse("2026-05-04T23:00:00Z"),
                        start + 15);
        now = workload.at(start + 15);
        noIo = new NoIo(settings, mixed ? workload.allDeliveries() : workload.openAt(start));
        ingest = ingestWith(Calibration.NONE);
        learned = ingestWith(CalibrationFile.load(System.getProperty(MODEL)));
        IngestHandler.feed(KafkaEvents.of(workload.received(start - WARM_SECONDS, start)), decoder, ingest::run, now);
        noIo.freezeStates();

        List<TopicRecord> batch = workload.received(start, start + 15);
        event = KafkaEvents.of(batch);
        values = batch.stream()
                .flatMap(record -> Stream.ofNullable(record.value()))
                .toList();
    }

    private Ingest ingestWith(Calibration calibration) {
        return new Ingest(
                settings,
                new Scorer(settings.eta(), calibration),
                new DestinationMemo(settings.destinationMemo()),
                noIo.stores(),
                noIo.archive(),
                Clock.fixed(now, ZoneOffset.UTC));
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
        return IngestHandler.feed(event, decoder, ingest::run, now);
    }

    @Benchmark
    public IngestHandler.Report pipelineWithItems() {
        noIo.codeItems();
        return pipeline();
    }

    @Benchmark
    public IngestHandler.Report learnedWithItems() {
        noIo.codeItems();
        return IngestHandler.feed(event, decoder, learned::run, now);
    }

    static Result run() throws RunnerException, IOException, InterruptedException {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Simulation shift = Simulation.in(scratch.resolve("."));
            shift.write(new FleetShape(100, 5, 5, 2), Instant.parse("2026-05-04T10:00:00Z"), Duration.ofHours(2));
            Path model = scratch.resolve("calibration.json");
            Bench.launch(
                    "calibrate",
                    shift.events().toString(),
                    "--deliveries=" + shift.deliveries(),
                    "--out=" + model,
                    "--force");
            System.setProperty(MODEL, model.toString());
            return measure();
        }
    }

    private static Result measure() throws RunnerException {
        Rates mixed = Rates.of(MIXED);
        Rates parcels = Rates.of(PARCELS);
        Result result = new Result()
                .atLeast("ratio_with_dynamodb_items", mixed.withItems / mixed.bare, 0.10)
                .atLeast("ratio_learned_with_dynamodb_items", mixed.learned / mixed.bare, 0.05);
        mixed.addTo(result.details);
        parcels.addTo(result.details
                .putObject(PARCELS)
                .put("ratio_with_dynamodb_items", Bench.round(parcels.withItems / parcels.bare))
                .put("ratio_learned_with_dynamodb_items", Bench.round(parcels.learned / parcels.bare)));
        return result;
    }

    /** In fixes a second. */
    private record Rates(long fixes, double bare, double pipeline, double withItems, double learned) {
        static Rates of(String fleet) throws RunnerException {
            CpuBench sample = new CpuBench();
            sample.fleet = fleet;
            sample.warmStates();
            long fixes = sample.pipeline().fixes().fixes();
            Map<String, Double> perSecond = new HashMap<>();
            for (RunResult result : new Runner(new OptionsBuilder()
                            .include(CpuBench.class.getName())
                            .param("fleet", fleet)
                            .jvmArgsAppend("-D" + MODEL + "=" + System.getProperty(MODEL))
                            .shouldFailOnError(true)
                            .build())
                    .run()) {
                perSecond.put(
                        result.getPrimaryResult().getLabel(),
                        result.getPrimaryResult().getScore() * fixes);
            }
            return new Rates(
                    fixes,
                    requireNonNull(perSecond.get("bareParse")),
                    requireNonNull(perSecond.get("pipeline")),
                    requireNonNull(perSecond.get("pipelineWithItems")),
                    requireNonNull(perSecond.get("learnedWithItems")));
        }

        void addTo(ObjectNode json) {
            json.put("learned_with_dynamodb_items_per_s", Math.round(learned))
                    .put("fixes_in_batch", fixes)
                    .put("bare_parse_per_s", Math.round(bare))
                    .put("pipeline_per_s", Math.round(pipeline))
                    .put("with_dynamodb_items_per_s", Math.round(withItems))
                    .put("ratio_without_items", Bench.round(pipeline / bare));
        }
    }
}
