package couriereta.estimate;

import couriereta.text.Numbers;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was learned from a fleet's own deliveries. Values that cannot be right are an {@link IllegalArgumentException}.
 *
 * @param urbanFactor for zones that are not listed; null leaves it to the setting
 * @param timeZone of {@code hours}, and of the model's
 * @param hours the time factor for each hour of the day, from midnight
 * @param distances nearest first; between two, the factors are interpolated so that an ETA does not jump
 * @param model if there is one, it alone times the adaptive estimator's routes, and the urban factors only their distances
 */
public record Calibration(
        @Nullable Double urbanFactor,
        Map<String, Zone> zones,
        ZoneId timeZone,
        List<Double> hours,
        List<Distance> distances,
        @Nullable LearnedModel model) {
    public static final double LEAST_FACTOR = 0.1;
    public static final double GREATEST_FACTOR = 10;
    public static final int HOURS = 24;

    public static final Calibration NONE = new Calibration(
            null,
            Map.of(),
            ZoneOffset.UTC,
            Collections.nCopies(HOURS, 1.0),
            List.of(new Distance(0, Factors.NONE)),
            null);

    /** A zone's road distance per straight kilometre, and its factor on travel time. */
    public record Zone(double urbanFactor, double time) {
        public Zone {
            requireFactor("urban_factor", urbanFactor, 1);
            requireFactor("time", time, LEAST_FACTOR);
        }
    }

    /** The factors at this straight-line distance from the door. */
    public record Distance(double km, Factors factors) {
        public Distance {
            requireFactor("time", factors.time(), LEAST_FACTOR);
            requireFactor("earliest", factors.earliest(), LEAST_FACTOR);
            requireFactor("latest", factors.latest(), LEAST_FACTOR);
        }
    }

    /** {@code time} scales a whole estimate; the other two then scale the ends of its range. */
    public record Factors(double time, double earliest, double latest) {
        public static final Factors NONE = new Factors(1, 1, 1);
    }

    public Calibration {
        zones = Map.copyOf(zones);
        hours = List.copyOf(hours);
        distances = List.copyOf(distances);
        if (urbanFactor != null) {
            requireFactor("urban_factor", urbanFactor, 1);
        }
        require(hours.size() == HOURS, "hours has " + hours.size() + " factors, not " + HOURS);
        hours.forEach(factor -> requireFactor("hours", factor, LEAST_FACTOR));
        require(!distances.isEmpty(), "distances is empty");
        double nearerKm = -Double.MIN_VALUE;
        for (Distance distance : distances) {
            require(
                    distance.km() > nearerKm && Double.isFinite(distance.km()),
                    "distances must rise from 0 km or more, but km " + distance.km() + " does not");
            nearerKm = distance.km();
        }
    }

    /** Without time factors, which are what release 0.1.0 learned. */
    public static Calibration of(
            @Nullable Double urbanFactor, Map<String, Zone> zones, ZoneId timeZone, LearnedModel model) {
        return new Calibration(urbanFactor, zones, timeZone, NONE.hours(), NONE.distances(), model);
    }

    /** Road distance per straight kilometre in this zone; {@code setting} where nothing was learned. */
    public double urbanFactor(String zone, double setting) {
        Zone known = zoneNamed(zone);
        if (known != null) {
            return known.urbanFactor();
        }
        return urbanFactor == null ? setting : urbanFactor;
    }

    /** The corrections for zone, time of day and distance, together. */
    Factors factors(String zone, Instant departure, double straightKm) {
        Zone known = zoneNamed(zone);
        double byPlaceAndTime = (known == null ? 1 : known.time()) * hours.get(hourOf(departure));
        Factors byDistance = factorsAt(straightKm);
        return new Factors(byDistance.time() * byPlaceAndTime, byDistance.earliest(), byDistance.latest());
    }

    /** An accent can be stored with its letter or after it, and an editor may have changed the one into the other. */
    private @Nullable Zone zoneNamed(String name) {
        Zone known = zones.get(name);
        if (known != null || zones.isEmpty()) {
            return known;
        }
        known = zones.get(Normalizer.normalize(name, Normalizer.Form.NFC));
        return known != null ? known : zones.get(Normalizer.normalize(name, Normalizer.Form.NFD));
    }

    private int hourOf(Instant time) {
        ZoneOffset offset = timeZone instanceof ZoneOffset fixed
                ? fixed
                : timeZone.getRules().getOffset(time);
        return Math.floorMod(Math.floorDiv(time.getEpochSecond() + offset.getTotalSeconds(), 3600L), HOURS);
    }

    private Factors factorsAt(double km) {
        Distance near = distances.get(0);
        for (Distance far : distances) {
            if (km < far.km() && km > near.km()) {
                double share = (km - near.km()) / (far.km() - near.km());
                Factors from = near.factors();
                Factors to = far.factors();
                return new Factors(
                        from.time() + share * (to.time() - from.time()),
                        from.earliest() + share * (to.earliest() - from.earliest()),
                        from.latest() + share * (to.latest() - from.latest()));
            }
            if (km >= far.km()) {
                near = far;
            }
        }
        return near.factors();
    }

    private static void requireFactor(String name, double value, double least) {
        require(
                value >= least && value <= GREATEST_FACTOR,
                name + " " + value + " is outside " + Numbers.brief(least) + " to " + Numbers.brief(GREATEST_FACTOR));
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
