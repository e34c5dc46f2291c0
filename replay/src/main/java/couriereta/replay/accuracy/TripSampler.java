package couriereta.replay.accuracy;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.memory.MemoryTable;
import couriereta.route.Delivery;
import couriereta.route.StopStatus;
import couriereta.settings.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Picks, from the rows that a pipeline writes, the trips that a calibration learns from. */
final class TripSampler implements MemoryTable.Observer<EtaRow> {
    /** Bounds the heap, and the time that learning takes. */
    private static final int MOST_TRIPS = 6000;

    private final Truth truth;
    private final Settings settings;
    private final Map<Integer, LastLeg> approaches = new HashMap<>();
    private final Map<Integer, String> lastCouriers = new HashMap<>();
    private final Map<String, NavigableMap<Instant, Position>> doorsByCourier = new HashMap<>();
    private final DeliverySample<Trip> trips = new DeliverySample<>(MOST_TRIPS);
    private final Map<Integer, Instant> queuedSince = new HashMap<>();
    private final Map<Integer, Instant> seenArrivals = new HashMap<>();
    private int closed;

    TripSampler(Truth truth, Settings settings) {
        this.truth = truth;
        this.settings = settings;
    }

    @Override
    public void onPut(String deliveryId, EtaRow row) {
        closeUpTo(row.calculatedAt());
        Truth.Stage stage = truth.at(deliveryId, row.calculatedAt());
        Sighting sighting = row.sighting();
        if (stage == null || sighting == null || !stage.span().delivery().follows(sighting.courierId())) {
            return;
        }
        int number = stage.completed().number();
        Delivery stop = stage.span().delivery();
        lastCouriers.put(number, sighting.courierId());
        LastLeg approach = approaches.get(number);
        Instant arrivedAt = row.stop().arrivedAt();
        seenArrivals.compute(number, (same, earlier) -> arrivedAt);
        if (row.stop().status() == StopStatus.QUEUED) {
            queuedSince.putIfAbsent(number, row.calculatedAt());
        }
        if (approach == null
                || !approach.isOf(stop, sighting.courierId())
                || row.stop().status() == StopStatus.QUEUED) {
            approaches.remove(number);
            // A fix from before the stop came up was not on the way to it.
            if (row.stop().status() == StopStatus.NEXT && stage.span().activeAt(sighting.eventTime())) {
                Instant since = queuedSince.getOrDefault(number, row.calculatedAt());
                approaches.put(number, new LastLeg(stop, sighting, Minutes.between(since, row.calculatedAt())));
            }
        } else if (arrivedAt == null) {
            approach.add(sighting);
        } else {
            approach.arrive(arrivedAt);
        }
    }

    /** Call it once the recording has been played. */
    List<Trip> finish() {
        closeUpTo(Instant.MAX);
        return trips.values();
    }

    /** When couriers were seen to reach the doors, by the deliveries' numbers. */
    Map<Integer, Instant> seenArrivals() {
        return seenArrivals;
    }

    private void closeUpTo(Instant now) {
        List<Completed> all = truth.completed();
        for (; closed < all.size() && !all.get(closed).deliveredAt().isAfter(now); closed++) {
            close(all.get(closed));
        }
    }

    private void close(Completed completed) {
        LastLeg approach = approaches.remove(completed.number());
        queuedSince.remove(completed.number());
        String followed = lastCouriers.remove(completed.number());
        String courierId = followed == null ? completed.delivery().courierId() : followed;
        if (courierId == null) {
            return;
        }
        NavigableMap<Instant, Position> doors = doorsByCourier.computeIfAbsent(courierId, id -> new TreeMap<>());
        Trip trip = approach == null ? null : approach.finish(completed, doors, settings);
        if (trip != null) {
            trips.offer(completed, trip);
        }
        doors.put(completed.deliveredAt(), completed.delivery().destination());
    }
}
