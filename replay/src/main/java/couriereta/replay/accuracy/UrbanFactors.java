package couriereta.replay.accuracy;

import couriereta.geo.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Kilometres driven per straight kilometre, for the fleet and for each zone that it delivered in. */
record UrbanFactors(double fleet, Map<String, Double> byZone) {
    /** Shorter steps may be GPS noise, which would add up while a courier stands. */
    private static final double STEP_KM = 0.04;

    /** Nearer than this, the ratio is mostly parking. */
    private static final double NEAREST_KM = 0.5;

    private static final int DOUBT_DELIVERIES = 10;

    /** A zone is shrunk toward the fleet, and the fleet toward the setting. */
    static UrbanFactors learn(List<Trip> trips, double setting) {
        Map<String, List<Double>> detours = new HashMap<>();
        for (Trip trip : trips) {
            List<Double> inZone = detours.computeIfAbsent(trip.delivery().zone(), zone -> new ArrayList<>());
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
        return Factor.shrink(prior, Quantiles.of(0.5, detours, detour -> detour), detours.size(), DOUBT_DELIVERIES);
    }

    /** The median, along the trip, of the way still to drive over the straight line; NaN for a very short trip. */
    private static double detour(Trip trip) {
        Position door = trip.delivery().destination();
        Position later = door;
        double aheadKm = 0;
        List<Double> ratios = new ArrayList<>();
        for (int at = trip.moments().size() - 1; at >= 0; at--) {
            Position here = trip.moments().get(at).sighting().position();
            if (here.kmTo(later) > STEP_KM) {
                aheadKm += here.kmTo(later);
                later = here;
                if (here.kmTo(door) >= NEAREST_KM) {
                    ratios.add(aheadKm / here.kmTo(door));
                }
            }
        }
        return Quantiles.of(0.5, ratios, ratio -> ratio);
    }
}
