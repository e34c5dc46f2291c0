package couriereta.replay.accuracy;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import couriereta.estimate.Calibration;
import couriereta.estimate.Calibration.Distance;
import couriereta.estimate.Calibration.Factors;
import couriereta.estimate.Calibration.Zone;
import couriereta.estimate.Estimator;
import couriereta.estimate.EtaRules;
import couriereta.estimate.Scorer;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Learns a calibration step by step, each step from the error that the production scorer still makes. */
record Calibrator(EtaRules rules, ZoneId timeZone) {
    private static final List<Double> DISTANCES_KM = List.of(0.1, 0.5, 1.5, 4.0, 10.0);

    /** Shorter estimates are too small to divide by. */
    private static final double SHORTEST_MINUTES = 0.05;

    /** Trips differ far more than zones or hours do, so it takes many to show a real difference. */
    private static final int TIME_DOUBT_DELIVERIES = 40;

    private static final int RANGE_DOUBT_DELIVERIES = 10;

    private interface Step {
        Calibration improve(Calibration old, List<TravelEstimate> itsEstimates);
    }

    private interface Correction {
        Factors of(Factors old, List<TravelEstimate> theirEstimates);
    }

    Calibration learn(List<Trip> trips) {
        Calibration calibration = withUrbanFactors(trips);
        List<Step> steps = List.of(
                forFleet(Calibrator::correctTime),
                byDistance(Calibrator::correctTime),
                this::byHour,
                Calibrator::byZone,
                forFleet(Calibrator::correctRange),
                byDistance(Calibrator::correctRange),
                // Interpolating between distances blurs the ends, so the coverage is set once more.
                forFleet(Calibrator::correctRange));
        for (Step step : steps) {
            Scorer scorer = new Scorer(Estimator.Kind.ADAPTIVE, rules, calibration);
            List<TravelEstimate> estimates = trips.parallelStream()
                    .flatMap(trip -> TravelEstimate.allOf(trip, scorer).stream())
                    .filter(estimate -> estimate.earliest() >= SHORTEST_MINUTES)
                    .toList();
            calibration = step.improve(calibration, estimates);
        }
        return calibration;
    }

    private Calibration withUrbanFactors(List<Trip> trips) {
        UrbanFactors urban = UrbanFactors.learn(trips, rules.urbanFactor());
        Map<String, Zone> zones = new HashMap<>();
        urban.byZone().forEach((name, factor) -> zones.put(name, new Zone(factor, 1)));
        List<Distance> distances =
                DISTANCES_KM.stream().map(km -> new Distance(km, Factors.NONE)).toList();
        return new Calibration(urban.fleet(), zones, timeZone, Calibration.NONE.hours(), distances);
    }

    /** Comes before the finer steps, so that a thin group is shrunk toward the fleet. */
    private static Step forFleet(Correction correction) {
        return (old, estimates) -> withDistances(old, at -> correction.of(at.factors(), estimates));
    }

    private static Step byDistance(Correction correction) {
        return (old, estimates) -> {
            Map<Double, List<TravelEstimate>> groups =
                    estimates.stream().collect(groupingBy(Calibrator::nearestDistance));
            return withDistances(old, at -> correction.of(at.factors(), groups.getOrDefault(at.km(), List.of())));
        };
    }

    private Calibration byHour(Calibration old, List<TravelEstimate> estimates) {
        Map<Integer, List<TravelEstimate>> groups = estimates.stream()
                .collect(groupingBy(
                        estimate -> estimate.from().eventTime().atZone(timeZone).getHour()));
        List<Double> hours = IntStream.range(0, Calibration.HOURS)
                .mapToObj(hour -> timeFactor(around(hour, groups)))
                .toList();
        return new Calibration(old.urbanFactor(), old.zones(), timeZone, hours, old.distances());
    }

    private static Calibration byZone(Calibration old, List<TravelEstimate> estimates) {
        Map<String, List<TravelEstimate>> groups = estimates.stream()
                .collect(groupingBy(estimate -> estimate.trip().stop().zone()));
        Map<String, Zone> zones = new HashMap<>(old.zones());
        zones.replaceAll(
                (name, zone) -> new Zone(zone.urbanFactor(), timeFactor(groups.getOrDefault(name, List.of()))));
        return new Calibration(old.urbanFactor(), zones, old.timeZone(), old.hours(), old.distances());
    }

    private static Calibration withDistances(Calibration old, Function<Distance, Factors> factors) {
        List<Distance> distances = old.distances().stream()
                .map(at -> new Distance(at.km(), factors.apply(at)))
                .toList();
        return new Calibration(old.urbanFactor(), old.zones(), old.timeZone(), old.hours(), distances);
    }

    private static Factors correctTime(Factors old, List<TravelEstimate> estimates) {
        return new Factors(Factor.tidy(old.time() * timeFactor(estimates)), old.earliest(), old.latest());
    }

    /** The median of truth over estimate, weighted by the estimate, is the factor with the least mean error. */
    private static double timeFactor(List<TravelEstimate> estimates) {
        double best = Quantiles.weighted(
                0.5, estimates, estimate -> estimate.truth() / estimate.likely(), TravelEstimate::weightedMinutes);
        return Factor.shrink(1, best, deliveriesIn(estimates), TIME_DOUBT_DELIVERIES);
    }

    /** Leaves one arrival in ten outside each end. */
    private static Factors correctRange(Factors old, List<TravelEstimate> all) {
        List<TravelEstimate> estimates =
                all.stream().filter(TravelEstimate::underWay).toList();
        return new Factors(
                old.time(),
                Factor.tidy(old.earliest() * endFactor(0.1, estimates, TravelEstimate::earliest)),
                Factor.tidy(old.latest() * endFactor(0.9, estimates, TravelEstimate::latest)));
    }

    private static double endFactor(
            double share, List<TravelEstimate> estimates, ToDoubleFunction<TravelEstimate> end) {
        double best = Quantiles.weighted(
                share, estimates, estimate -> estimate.truth() / end.applyAsDouble(estimate), TravelEstimate::looks);
        return Factor.shrink(1, best, deliveriesIn(estimates), RANGE_DOUBT_DELIVERIES);
    }

    /** Traffic changes gradually, so an hour also learns from its neighbours. */
    private static List<TravelEstimate> around(int hour, Map<Integer, List<TravelEstimate>> byHour) {
        return IntStream.rangeClosed(hour - 1, hour + 1)
                .mapToObj(near -> byHour.getOrDefault(Math.floorMod(near, Calibration.HOURS), List.of()))
                .flatMap(List::stream)
                .toList();
    }

    private static double nearestDistance(TravelEstimate estimate) {
        double straightKm = estimate.trip().straightKm(estimate.from());
        return Collections.min(DISTANCES_KM, Comparator.comparingDouble(km -> Math.abs(km - straightKm)));
    }

    /** Kish's effective count: a group in which one very long trip outweighs the rest is worth about one delivery. */
    private static double deliveriesIn(List<TravelEstimate> estimates) {
        Collection<Double> weights = estimates.stream()
                .collect(groupingBy(
                        estimate -> estimate.trip().completed().number(),
                        summingDouble(TravelEstimate::weightedMinutes)))
                .values();
        double sum = weights.stream().mapToDouble(weight -> weight).sum();
        return weights.isEmpty()
                ? 0
                : sum
                        * sum
                        / weights.stream()
                                .mapToDouble(weight -> weight * weight)
                                .sum();
    }
}
