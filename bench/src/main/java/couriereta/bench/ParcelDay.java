package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.advance.Stores;
import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.fix.Rejection;
import couriereta.infra.Preset;
import couriereta.ingest.Archive;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.firehose.ArchiveRecords;
import couriereta.lambda.mapping.Entry;
import couriereta.local.Capacity;
import couriereta.local.TopicRecord;
import couriereta.memory.MemoryStream;
import couriereta.notify.Change;
import couriereta.notify.News;
import couriereta.notify.RowChange;
import couriereta.recording.ClosedRows;
import couriereta.recording.DeliverySchedule;
import couriereta.replay.ComputedCapacity;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.schedule.MemoryPipeline;
import couriereta.settings.Settings;
import couriereta.simulator.Fleet;
import couriereta.simulator.FleetKind;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Some vans from midnight to midnight, with the functions on their triggers and the tables in memory. */
final class ParcelDay implements Archive {
    /** An hour before the measured day, so that the first writes of its planned stops are not counted twice. */
    private static final Instant START = Instant.parse("2026-05-04T23:00:00Z");

    private static final int HOUR_SECONDS = 3600;

    /** What happened in one hour. */
    static final class Hour {
        final Map<String, Capacity> units = new TreeMap<>();
        final Map<String, Long> events = new TreeMap<>();
        /** At each run of watch. */
        final List<Integer> openStops = new ArrayList<>();

        long fixes;
        long deliveries;
        long archiveBytes;
        long timelineBytes;
        /** Batch windows in which a record came. */
        int windows;

        int changeReadings;
        /** Runs of refresh and watch that changed a row. */
        int rowBursts;

        int incidentBursts;
    }

    private final Settings settings;
    private final int windowSeconds;
    private final Fleet fleet;
    private final MemoryPipeline pipeline;
    private final MemoryStream stream;
    private final ComputedCapacity capacity;
    private final ClosedRows closed = new ClosedRows();
    private final Map<String, Delivery> changedOrders = new HashMap<>();
    private final List<TopicRecord> batch = new ArrayList<>();
    private Hour hour = new Hour();
    private long offset;
    private int openStops;

    ParcelDay(Preset preset, int vans) {
        settings = Settings.from(preset.variables());
        windowSeconds = preset.windowSeconds;
        fleet = new Fleet(new FleetShape(FleetKind.PARCELS, vans, FleetShape.USUAL_ROUND, 5, 1), START);
        pipeline = new MemoryPipeline(
                settings, FixDecoder.of(settings), new Scorer(settings.eta(), Calibration.NONE), this);
        stream = pipeline.stream();
        capacity = new ComputedCapacity(pipeline.memory(), settings.eta().rowTtl(), Runnable::run, row -> {});
    }

    Fleet fleet() {
        return fleet;
    }

    Stores stores() {
        return pipeline.memory().stores();
    }

    /** Of all calls on the stores so far. */
    double readUnits() {
        return capacity.byTable(settings.resources()).values().stream()
                .mapToDouble(Capacity::readUnits)
                .sum();
    }

    List<Hour> run() {
        return run(now -> {});
    }

    List<Hour> run(Consumer<Instant> afterEachSecond) {
        List<Hour> hours = new ArrayList<>();
        Map<String, Capacity> before = Map.of();
        for (int second = 1; second <= 25 * HOUR_SECONDS; second++) {
            tick(second);
            afterEachSecond.accept(START.plusSeconds(second));
            if (second % HOUR_SECONDS == 0) {
                Map<String, Capacity> all = capacity.byTable(settings.resources());
                hour.units.putAll(all);
                before.forEach((table, earlier) -> hour.units.merge(table, earlier.times(-1), Capacity::plus));
                before = all;
                hours.add(hour);
                hour = new Hour();
            }
        }
        return hours.subList(1, hours.size());
    }

    private void tick(int second) {
        Instant now = START.plusSeconds(second);
        take(fleet.advanceTo(now));
        if (second % windowSeconds == 0 && !batch.isEmpty()) {
            pipeline.ingest(now, List.copyOf(batch));
            batch.clear();
            hour.windows++;
            announce();
        }
        boolean scheduled = second % 60 == 0;
        if (scheduled || second % settings.changesEvery().toSeconds() == 0) {
            changedOrders.values().forEach(row -> closed.put(row, now));
            capacity.addForRefresh();
            pipeline.refresh(
                    now, new DeliverySchedule.Changes(List.copyOf(changedOrders.values()), closed.takeExpired(now)));
            changedOrders.clear();
            if (scheduled) {
                capacity.addForWatch();
                pipeline.watch(now);
                hour.openStops.add(openStops);
            } else {
                hour.changeReadings++;
            }
            hour.rowBursts += announce() ? 1 : 0;
        }
    }

    private void take(Fleet.Step step) {
        step.rows().forEach(row -> changedOrders.put(row.id(), row));
        openStops += step.opened().size() - step.closed().size();
        hour.deliveries += step.closed().stream()
                .filter(order -> order.status() == Closing.Kind.DELIVERED)
                .count();
        for (Message message : step.messages()) {
            String value = message.value();
            batch.add(new TopicRecord(0, offset++, message.receivedAt(), value == null ? null : value.getBytes(UTF_8)));
            hour.fixes++;
        }
    }

    /** Returns whether a row had changed. */
    private boolean announce() {
        List<RowChange> ofRows = stream.take();
        capacity.addForNotify(ofRows);
        List<Change> changes = new ArrayList<>(ofRows);
        boolean rowsChanged = !changes.isEmpty();
        hour.incidentBursts += changes.addAll(stream.takeIncidents()) ? 1 : 0;
        List<News> news = changes.stream()
                .<News>flatMap(change -> change.notifications().stream())
                .toList();
        news.forEach(one -> hour.events.merge(one.type().label(), 1L, Long::sum));
        hour.timelineBytes += bytesOf(ArchiveRecords.timeline(news, settings.timeZone()));
        return rowsChanged;
    }

    @Override
    public void addToHistory(List<Entry> entries) {
        hour.archiveBytes += bytesOf(ArchiveRecords.history(entries, settings.timeZone()));
    }

    @Override
    public void quarantine(List<Rejection> rejections) {
        hour.archiveBytes += bytesOf(ArchiveRecords.quarantine(rejections));
    }

    private static long bytesOf(List<byte[]> records) {
        return records.stream().mapToLong(record -> record.length).sum();
    }
}
