package couriereta.replay.accuracy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Kilometres driven per straight kilometre, for the fleet and for each zone that it delivered in. */
record UrbanFactors(double fleet, Map<String, Double> byZone) {
    /** Nearer than this, the ratio is mostly parking. */
    private static final double NEAREST_KM = 0.5;

    private static final int DOUBT_DELIVERIES = 10;

    /** A zone is shrunk toward the fleet, and the fleet toward the setting. */
    static UrbanFactors learn(List<Trip> trips, double setting) {
        Map<String, List<Double>> detours = new HashMap<>();
        for (Trip trip : trips) {
            List<Double> inZone = detours.computeIfAbsent(trip.stop().zone(), zone -> new ArrayList<>());
            double detour = detour(trip);
            if (!Double.isNaN(detour)) {
                inZone.add(detour);
            }
        }
        double fleet = shrink(
                Factor.tidy(setting),
                detours.values().stream().flatMap(List::stream).toList());
        Map<String, Double> byZone = new HashMap<>();
        detours.forEach((zone, seen) -> byZone.put(zone, shrink(fleet, seen)));
        return new UrbanFactors(fleet, byZone);
    }

    private static double shrink(double prior, List<Double> detours) {
        double median = Quantiles.of(0.5, detours, detour -> detour);
        // Steps too short to count can leave a straight way a little under 1.
        return Factor.shrink(prior, Math.max(1, median), detours.size(), DOUBT_DELIVERIES);
    }

    /** The median, along the trip, of the way still to drive over the straight line; NaN for a very short trip. */
    private static double detour(Trip trip) {
        List<Trip.Moment> far = trip.moments().stream()
                .filter(moment -> trip.straightKm(moment.sighting()) >= NEAREST_KM)
                .toList();
        return Quantiles.of(
                0.5, far, moment -> (trip.drivenKm() - moment.drivenKm()) / trip.straightKm(moment.sighting()));
    }
}
