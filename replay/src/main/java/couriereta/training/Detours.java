package couriereta.training;

import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.memory.MemoryTable;
import couriereta.route.Delivery;
import couriereta.route.StopStatus;
import couriereta.training.boosting.Quantiles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Learns the kilometres driven per straight kilometre, from the rows of next stops as they are written. */
final class Detours implements MemoryTable.Observer<EtaRow> {
    /** Nearer than this, the ratio is mostly parking. */
    private static final double NEAREST_KM = 0.5;

    /** A shorter step may be the noise of a phone that stands still. */
    private static final double SHORTEST_STEP_KM = 0.04;

    /** Over a longer gap between fixes, the way is unknown. */
    private static final Duration LONGEST_GAP = Duration.ofMinutes(3);

    /** With this many trips, a factor is halfway from its prior to what they show. */
    private static final int DOUBT_TRIPS = 10;

    /** The way to one door so far. {@code counted} is where its last step ended. */
    private record Trip(Delivery stop, double straightKm, double drivenKm, Position counted, Sighting last) {
        static Trip from(Sighting start, Delivery stop) {
            return new Trip(stop, start.position().kmTo(stop.destination()), 0, start.position(), start);
        }

        boolean goesOnWith(Sighting next, Delivery towards) {
            return stop.destination().equals(towards.destination())
                    && last.courierId().equals(next.courierId())
                    && !last.eventTime().plus(LONGEST_GAP).isBefore(next.eventTime());
        }

        Trip to(Sighting next) {
            double km = counted.kmTo(next.position());
            return km < SHORTEST_STEP_KM
                    ? new Trip(stop, straightKm, drivenKm, counted, next)
                    : new Trip(stop, straightKm, drivenKm + km, next.position(), next);
        }

        double leftKm() {
            return counted.kmTo(stop.destination());
        }
    }

    private final Truth truth;
    private final Map<Integer, Trip> underWay = new HashMap<>();
    private final Map<String, List<Double>> byZone = new HashMap<>();
    private int closed;

    Detours(Truth truth) {
        this.truth = truth;
    }

    @Override
    public void onPut(String deliveryId, EtaRow row) {
        closeUpTo(row.calculatedAt());
        Truth.Stage stage = truth.at(deliveryId, row.calculatedAt());
        Sighting sighting = row.sighting();
        if (stage == null || sighting == null) {
            return;
        }
        Delivery stop = stage.span().delivery();
        if (row.stop().status() == StopStatus.QUEUED) {
            underWay.remove(stage.completed().number());
        } else if (row.stop().arrivedAt() == null) {
            underWay.compute(
                    stage.completed().number(),
                    (same, trip) -> trip != null && trip.goesOnWith(sighting, stop)
                            ? trip.to(sighting)
                            : Trip.from(sighting, stop));
        }
    }

    /** Once the recording has been played. A zone is shrunk toward the fleet, and the fleet toward the setting. */
    Calibration with(LearnedModel model, ZoneId timeZone) {
        closeUpTo(Instant.MAX);
        double fleet = shrink(
                model.urbanFactor(),
                byZone.values().stream().flatMap(List::stream).toList());
        Map<String, Calibration.Zone> zones = new HashMap<>();
        byZone.forEach((zone, detours) -> zones.put(zone, new Calibration.Zone(shrink(fleet, detours), 1)));
        return Calibration.of(fleet, zones, timeZone, model);
    }

    private void closeUpTo(Instant now) {
        List<Completed> all = truth.completed();
        for (; closed < all.size() && !all.get(closed).deliveredAt().isAfter(now); closed++) {
            Trip trip = underWay.remove(closed);
            if (trip != null && trip.straightKm() >= NEAREST_KM && trip.leftKm() < trip.straightKm() / 2) {
                byZone.computeIfAbsent(trip.stop().zone(), zone -> new ArrayList<>())
                        .add((trip.drivenKm() + trip.leftKm()) / trip.straightKm());
            }
        }
    }

    private static double shrink(double prior, List<Double> detours) {
        double seen =
                detours.isEmpty() ? prior : Quantiles.of(0.5, detours.stream().mapToDouble(Double::doubleValue));
        double factor = prior * Math.pow(seen / prior, (double) detours.size() / (detours.size() + DOUBT_TRIPS));
        return Math.round(Math.max(1, Math.min(Calibration.GREATEST_FACTOR, factor)) * 1000) / 1000.0;
    }
}
