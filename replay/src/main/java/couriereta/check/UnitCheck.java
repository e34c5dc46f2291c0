package couriereta.check;

import couriereta.fix.Fix;
import couriereta.fix.Schema;
import couriereta.lambda.mapping.Field;
import couriereta.lambda.mapping.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds units that look wrong: a speed by how far the fixes really move, and a battery level by its range. */
final class UnitCheck {
    /** Over a shorter stretch, GPS noise is too much of the way. */
    private static final double STRETCH_M = 70;

    /** Over a longer one, the straight line is too much shorter than the way. */
    private static final double LONGEST_STRETCH_SECONDS = 120;

    private static final int FEWEST_STRETCHES = 2;

    /** Of the reported speed to the straight line's. Corners make it more than 1, and mph read as km/h makes it 0.62. */
    private static final double LEAST_RATIO = 0.72;

    private static final double MOST_RATIO = 1.5;

    private UnitCheck() {}

    static List<Finding> of(Sample sample) {
        List<Finding> findings = new ArrayList<>();
        Map<Schema, List<Sample.Hop>> hops = sample.hops()
                .collect(Collectors.groupingBy(hop -> hop.to().schema(), LinkedHashMap::new, Collectors.toList()));
        hops.forEach((schema, own) -> {
            Double ratio = speedRatio(own);
            if (ratio != null
                    && !isPlausible(ratio)
                    && likelyUnit(schema.kmhPerSpeedUnit() / ratio).factor() != schema.kmhPerSpeedUnit()) {
                findings.add(Finding.of(
                        "speed_unit",
                        2L * own.size() > sample.hops().count(),
                        "%s of schema %s is %.2f times the speed at which the fixes move, so it is likely in %s. Set its unit with ETA_MAPPING.",
                        schema.speed(),
                        schema.label(),
                        ratio,
                        likelyUnit(schema.kmhPerSpeedUnit() / ratio).label()));
            }
        });
        sample.fixes()
                .collect(Collectors.groupingBy(Fix::schema, LinkedHashMap::new, Collectors.toList()))
                .forEach((schema, fixes) -> {
                    if (isFraction(fixes)) {
                        findings.add(Finding.of(
                                "battery_unit",
                                false,
                                "%s of schema %s is never over 1, so it is likely a fraction. Set its unit with ETA_MAPPING.",
                                schema.battery(),
                                schema.label()));
                    }
                });
        return findings;
    }

    /** Of fixes that were read as km/h; null if they do not tell. */
    static @Nullable Unit speedUnitOf(Sample sample) {
        Double ratio = speedRatio(sample.hops().toList());
        return ratio == null ? null : isPlausible(ratio) ? Unit.KMH : likelyUnit(1 / ratio);
    }

    static boolean isFraction(List<Fix> fixes) {
        DoubleSummaryStatistics levels = fixes.stream()
                .map(Fix::batteryPct)
                .filter(Objects::nonNull)
                .mapToDouble(level -> level)
                .summaryStatistics();
        return levels.getMax() > 0 && levels.getMax() <= 1;
    }

    private static boolean isPlausible(double ratio) {
        return ratio >= LEAST_RATIO && ratio <= MOST_RATIO;
    }

    private static @Nullable Double speedRatio(List<Sample.Hop> hops) {
        List<Double> ratios = new ArrayList<>();
        Fix start = null;
        Fix last = null;
        double reportedM = 0;
        for (Sample.Hop hop : hops) {
            Double fromKmh = hop.from().speedKmh();
            Double toKmh = hop.to().speedKmh();
            if (fromKmh == null || toKmh == null || fromKmh <= 0 || toKmh <= 0) {
                continue;
            }
            if (start == null
                    || !hop.from().equals(last)
                    || new Sample.Hop(start, hop.to()).seconds() > LONGEST_STRETCH_SECONDS) {
                start = hop.from();
                reportedM = 0;
            }
            last = hop.to();
            reportedM += (fromKmh + toKmh) / 2 / Unit.METRES_PER_SECOND.factor() * hop.seconds();
            double straightM = start.position().metresTo(last.position());
            if (straightM >= STRETCH_M && hop.seconds() <= LONGEST_STRETCH_SECONDS) {
                ratios.add(reportedM / straightM);
                start = null;
            }
        }
        return ratios.size() < FEWEST_STRETCHES
                ? null
                : Sample.quantile(ratios.stream().mapToDouble(ratio -> ratio), 0.5);
    }

    private static Unit likelyUnit(double kmhPerUnit) {
        return Collections.min(
                Field.SPEED.units(),
                Comparator.comparingDouble(unit -> Math.abs(Math.log(unit.factor() / kmhPerUnit))));
    }
}
