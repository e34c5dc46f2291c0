package couriereta.testing;

import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.geo.Position;
import couriereta.memory.ManualClock;
import couriereta.memory.MemoryStream;
import couriereta.pipeline.DestinationMemo;
import couriereta.pipeline.Hold;
import couriereta.pipeline.Ingest;
import couriereta.pipeline.IngestReport;
import couriereta.pipeline.PartialRefresh;
import couriereta.pipeline.Refresh;
import couriereta.pipeline.RefreshReport;
import couriereta.pipeline.Watch;
import couriereta.pipeline.WatchReport;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The three use cases on in-memory stores and a manual clock. Times are seconds after {@link Samples#NOON}. */
public final class Pipeline {
    public final TestStores memory = new TestStores();
    public final ManualClock clock = new ManualClock(Samples.NOON);
    public final MemoryStream stream = memory.stream(clock);
    public final OrdersTable orders = new OrdersTable(clock);
    public final Settings settings;

    private final Scorer scorer;
    private final Hold ingest;
    private long nextOffset;

    public Pipeline(Map<String, String> environment) {
        settings = Settings.from(environment);
        scorer = new Scorer(settings.eta(), Calibration.NONE);
        ingest = newInstance();
    }

    /** Another instance of ingest, with its own memory of destinations. */
    public Hold newInstance() {
        return newInstance(settings);
    }

    /** One that was deployed with other settings. */
    public Hold newInstance(Settings settings) {
        DestinationMemo memo = new DestinationMemo(settings.destinationMemo());
        Ingest applier = new Ingest(settings, scorer, memo, memory.stores(), memory, clock);
        return new Hold(settings, scorer, memo, memory.stores(), memory.heldStore(), applier, clock);
    }

    public Hold ingest() {
        return ingest;
    }

    /** A fix at 24 km/h, received a second after it was taken, at the partition's next offset. */
    public Fix fix(String courierId, String deliveryId, double seconds, Position position) {
        return Samples.fix(nextReceipt(seconds + 1), courierId, deliveryId, Samples.at(seconds), position, 24.0);
    }

    public Receipt nextReceipt(double seconds) {
        return Samples.receipt(0, nextOffset++, Samples.at(seconds));
    }

    /** Runs a batch, at the latest receipt in it unless the clock is past that. */
    public IngestReport send(Reading... batch) {
        Stream.of(batch)
                .map(reading -> reading.receipt().receivedAt())
                .filter(clock.instant()::isBefore)
                .max(Comparator.naturalOrder())
                .ifPresent(clock::set);
        return ingest.run(List.of(batch));
    }

    public RefreshReport refresh(double seconds, Delivery... active) {
        clock.set(Samples.at(seconds));
        return refresh(List.of(active));
    }

    public RefreshReport refresh(List<Delivery> active) {
        return refresh(() -> new DeliverySource.Listing(active, List.of(), List.of()));
    }

    public RefreshReport refresh(DeliverySource source) {
        return newRefresh(source).run(this::followed);
    }

    public Refresh newRefresh(DeliverySource source) {
        return new Refresh(source, memory.stores().destinations(), settings, clock);
    }

    /** A minute's run on {@link #orders}, and what the handler does after it. */
    public RefreshReport refreshStamped() {
        return followed(refresh(orders));
    }

    /** Without time for a slice. */
    public RefreshReport readChanges() {
        return followed(newRefresh(orders).inParts().orElseThrow().readChanges());
    }

    /** What the slice came to, if there was one. */
    public Optional<RefreshReport> readChangesAndASlice() {
        PartialRefresh parts = newRefresh(orders).inParts().orElseThrow();
        followed(parts.readChanges());
        return parts.continueRound().map(this::followed);
    }

    private RefreshReport followed(RefreshReport report) {
        newWatch().follow(report);
        return report;
    }

    public Watch newWatch() {
        return new Watch(settings, scorer, memory.stores(), clock);
    }

    public WatchReport watch(double seconds) {
        clock.set(Samples.at(seconds));
        return watch();
    }

    public WatchReport watch() {
        release();
        return newWatch().run();
    }

    /** What watch does first: a report for each partition. */
    public List<IngestReport> release() {
        List<IngestReport> reports = new ArrayList<>();
        ingest.release(reports::add);
        return reports;
    }

    public EtaRow row(String deliveryId) {
        return memory.rows.get(deliveryId);
    }
}
