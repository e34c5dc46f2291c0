package couriereta.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.KafkaEvent;
import couriereta.advance.DestinationMemo;
import couriereta.estimate.Scorer;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.ingest.Archive;
import couriereta.ingest.Ingest;
import couriereta.ingest.IngestReport;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.decode.ArrivalOrder;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.RouteMemo;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.firehose.FirehoseArchive;
import couriereta.lambda.legacy.HeldFixes;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns a batch from MSK into couriers' states, rows, history and quarantine. It throws only when AWS or the schema registry fails it. */
public final class IngestHandler implements RequestHandler<KafkaEvent, Map<String, Long>> {
    /** Arrays can bring far more fixes than a batch has records. Taking this many at a time bounds the heap. */
    private static final int MOST_READINGS_AT_ONCE = 20_000;

    /** A batch's records, those of them that were empty, and what came of their fixes. */
    public record Report(long records, long empty, IngestReport fixes) {
        public static final Report NONE = new Report(0, 0, IngestReport.NONE);

        /** A running total. It leaves out the other's row delays, which would grow without end. */
        public Report plusCountsOf(Report other) {
            return new Report(records + other.records, empty + other.empty, fixes.plus(other.fixes.withoutDelays()));
        }
    }

    private final Platform platform;
    private final FixDecoder decoder;
    private final CurrentModel model;
    private final DestinationMemo memo;
    private final RouteMemo routes = new RouteMemo();
    private final Backlog backlog;
    private final Primer primer;

    public IngestHandler() {
        this(Platform.fromEnvironment());
        primer.start();
    }

    public IngestHandler(Platform platform) {
        this(platform, new CurrentModel(platform));
    }

    IngestHandler(Platform platform, CurrentModel model) {
        this.platform = platform;
        decoder = FixDecoder.of(platform.settings(), platform.registry());
        this.model = model;
        memo = new DestinationMemo(platform.settings().destinationMemo());
        backlog = platform.backlog();
        primer = Primer.ofTables(platform);
    }

    @Override
    public Map<String, Long> handleRequest(KafkaEvent event, Context context) {
        return Metric.named(counts(run(event, context)));
    }

    /** {@link #handleRequest}, with the whole report. */
    public Report run(KafkaEvent event, Context context) {
        Telemetry telemetry = platform.telemetry("ingest", context);
        decoder.registry().awaitSchemas(event);
        Calls calls = platform.calls(context);
        boolean idle = event.getRecords() == null || event.getRecords().isEmpty();
        Report report = feed(
                event,
                decoder,
                useCase(idle ? model.last() : model.get(calls, telemetry), calls, telemetry)::applyWith,
                platform.clock().instant());
        publish(report, telemetry);
        return report;
    }

    /** For watch: applies what release 0.2.0 held in partitions that have fallen silent. It counts as ingest's. */
    void applyHeldFixes(Calls calls, Context context) {
        Telemetry telemetry = platform.telemetry("ingest", context);
        useCase(model.get(calls, telemetry), calls, telemetry)
                .applySilent(platform.clock().instant(), applied -> publish(new Report(0, 0, applied), telemetry));
    }

    private HeldFixes useCase(Scorer scorer, Calls calls, Telemetry telemetry) {
        Settings settings = platform.settings();
        Archive archive = new FirehoseArchive(platform.clients().firehose(), settings, calls, backlog, telemetry);
        return new HeldFixes(
                platform.tracks(calls),
                decoder,
                new Ingest(settings, scorer, memo, platform.stores(calls, routes), archive, platform.clock()));
    }

    /** Decodes the event's records and runs them through the use case, whatever stores it has. */
    public static Report feed(
            KafkaEvent event, FixDecoder decoder, Function<List<Reading>, IngestReport> ingest, Instant now) {
        return feed(ArrivalOrder.of(event), record -> decoder.decode(record, now), ingest);
    }

    /** The same for records of any kind, which are in their {@link ArrivalOrder}. */
    public static <T> Report feed(
            List<T> batch, Function<T, List<Reading>> decoder, Function<List<Reading>, IngestReport> ingest) {
        long empty = 0;
        IngestReport report = IngestReport.NONE;
        List<Reading> readings = new ArrayList<>();
        for (T record : batch) {
            if (readings.size() >= MOST_READINGS_AT_ONCE) {
                report = report.plus(ingest.apply(readings));
                readings = new ArrayList<>();
            }
            empty += readings.addAll(decoder.apply(record)) ? 0 : 1;
        }
        return new Report(batch.size(), empty, report.plus(ingest.apply(readings)));
    }

    private static void publish(Report report, Telemetry telemetry) {
        report.fixes()
                .rejectedByReason()
                .forEach((reason, count) -> telemetry.publish(Metric.REJECTED_BY_REASON, reason, count));
        telemetry.publishSpread(Metric.FIX_TO_ROW_DELAY, report.fixes().rowDelays());
        telemetry.logBugs(report.fixes().faults().bugs());
        telemetry.finish(counts(report));
    }

    private static Map<Metric, Long> counts(Report report) {
        IngestReport fixes = report.fixes();
        Map<Metric, Long> counts = new EnumMap<>(Metric.class);
        counts.put(Metric.RECORDS, report.records());
        counts.put(Metric.EMPTY, report.empty());
        counts.put(Metric.FIXES, fixes.fixes());
        counts.put(Metric.ACCEPTED, fixes.accepted());
        counts.put(Metric.DUPLICATE, fixes.duplicate());
        counts.put(Metric.IDLE, fixes.idle());
        counts.put(Metric.REJECTED, fixes.rejected());
        counts.put(Metric.IGNORED, fixes.ignored());
        counts.put(Metric.LATE, fixes.late());
        counts.put(Metric.UNMATCHED, fixes.unmatched());
        counts.put(Metric.WRONG_COURIER, fixes.wrongCourier());
        counts.put(Metric.BREAKERS_OPENED, fixes.breakersOpened());
        counts.put(Metric.UNREADABLE_ITEMS, (long) fixes.faults().unreadableItems());
        counts.put(
                Metric.INTERNAL_ERRORS,
                Math.max(
                        fixes.faults().bugs().size(),
                        fixes.rejectedByReason().getOrDefault(Reason.INTERNAL_ERROR, 0L)));
        return counts;
    }
}
