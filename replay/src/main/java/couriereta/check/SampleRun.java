package couriereta.check;

import couriereta.courier.CourierState;
import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.estimate.PromiseOffset;
import couriereta.estimate.Scorer;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.ingest.Archive;
import couriereta.ingest.IngestReport;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.TopicRecord;
import couriereta.memory.MemoryTable;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.route.Delivery;
import couriereta.schedule.MemoryPipeline;
import couriereta.schedule.Scheduler;
import couriereta.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the real pipeline makes of a sample. */
final class SampleRun implements Archive, MemoryTable.Observer<EtaRow> {
    private static final Duration BATCH_WINDOW = Duration.ofSeconds(15);

    /** The last version of each delivery that was open at some time, by id. */
    final Map<String, Delivery> open = new TreeMap<>();

    final Set<String> withEta = new HashSet<>();

    /** By id, whether all of a stop's rows were planned while it was open. */
    private final Map<String, Boolean> onlyPlanned = new HashMap<>();

    /** The last row of each delivery that has closed, by id. */
    final Map<String, EtaRow> ended = new HashMap<>();

    final PromiseOffset promises = new PromiseOffset();
    final Map<Problem, Set<String>> couriersByProblem = new EnumMap<>(Problem.class);
    final Map<Reason, Rejection> firstRejections = new EnumMap<>(Reason.class);
    final IngestReport fixes;
    final Instant end;

    /** The sample must have records. */
    SampleRun(Sample sample, List<DeliverySpan> deliveries, Settings settings, FixDecoder decoder) {
        MemoryPipeline pipeline =
                new MemoryPipeline(settings, decoder, new Scorer(settings.eta(), Calibration.NONE), this);
        pipeline.memory().rows.observeWith(this);
        pipeline.memory().deliveries.observeWith(new MemoryTable.Observer<>() {
            @Override
            public void onPut(String id, Delivery delivery) {
                open.put(id, delivery);
            }
        });
        pipeline.memory().states.observeWith(new MemoryTable.Observer<>() {
            @Override
            public void onPut(String id, CourierState state) {
                Problem problem = state.problem(state.lastReceivedAt(), settings.couriers());
                if (problem != null) {
                    couriersByProblem
                            .computeIfAbsent(problem, any -> new TreeSet<>())
                            .add(id);
                }
            }
        });
        Iterator<TopicRecord> records = sample.records().iterator();
        end = new Scheduler(records.next(), records, new DeliverySchedule(deliveries), BATCH_WINDOW, pipeline)
                .run(null, batch -> {});
        fixes = pipeline.total().fixes();
    }

    @Override
    public void onPut(String deliveryId, EtaRow row) {
        if (row.forecast() != null) {
            withEta.add(deliveryId);
        }
        if (row.stop().ending() == null) {
            onlyPlanned.merge(deliveryId, row.stop().planned(), Boolean::logicalAnd);
        } else {
            ended.put(deliveryId, row);
        }
        promises.add(row);
    }

    /** The open stops that were today's work at some time, and so should have had an ETA. */
    List<Delivery> underWay() {
        return open.values().stream()
                .filter(stop -> withEta.contains(stop.id()) || !onlyPlanned.getOrDefault(stop.id(), false))
                .toList();
    }

    @Override
    public void addToHistory(List<Entry> entries) {}

    @Override
    public void quarantine(List<Rejection> rejections) {
        rejections.forEach(rejection -> firstRejections.putIfAbsent(rejection.reason(), rejection));
    }

    /** Of all fixes. */
    double share(long count) {
        return (double) count / Math.max(1, fixes.fixes());
    }

    double shareRejectedAs(Reason reason) {
        return share(fixes.rejectedByReason().getOrDefault(reason, 0L));
    }
}
