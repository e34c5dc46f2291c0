package couriereta.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.geo.Position;
import couriereta.geo.ServiceArea;
import couriereta.settings.Settings;
import couriereta.text.Numbers;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** What would end each kind of rejection. */
record RejectionRemedies(Sample sample, Settings settings) {
    /** Around the fixes that were seen, for the rest of the city. */
    private static final double MARGIN_DEGREES = 0.3;

    private static final double OUTLIERS = 0.01;

    String of(Reason reason) {
        return switch (reason) {
            case MALFORMED ->
                "values must be JSON in UTF-8, or Avro with ETA_SCHEMA_REGISTRY_URL; Protobuf is not read";
            case TOO_LARGE -> "send smaller batches, or shorter ids";
            case UNKNOWN_SCHEMA, MISSING_FIELD, INVALID_FIELD ->
                "say with ETA_MAPPING where your payloads have each value, or which of them to ignore";
            case FUTURE_TIMESTAMP -> "set ETA_TIME_ZONE if times have no offset, or raise ETA_MAX_FUTURE_SECONDS";
            case TOO_OLD -> "raise ETA_MAX_AGE_HOURS, if such fixes are of use";
            case OUTSIDE_AREA -> area();
            case IMPOSSIBLE_SPEED -> "correct the speed's unit with ETA_MAPPING, or raise ETA_MAX_SPEED_KMH";
            case INVALID_BATTERY -> "correct the battery's unit with ETA_MAPPING, or leave it out there";
            case POOR_ACCURACY -> accuracy();
            case JUMP -> "give each phone its own id, or raise ETA_JUMP_DISTANCE_M or ETA_JUMP_SPEED_KMH";
            case FAULTY_DEVICE -> "mend the other rejections, which open the breaker (ETA_BREAKER_OPENS_AFTER)";
            case INTERNAL_ERROR -> "none: this is a bug in courier-eta";
        };
    }

    private String area() {
        ServiceArea area = settings.routes().area();
        List<Position> outside = sample.fixes()
                .map(Fix::position)
                .filter(position -> !area.contains(position))
                .toList();
        if (most(outside, position -> !position.isReal() && position.isOnGlobe())) {
            return "mend the phones: most of these are 0, 0, which no ETA_SERVICE_AREA takes";
        }
        if (most(
                outside,
                position -> area.contains(new Position(/* lat= */ position.lon(), /* lon= */ position.lat())))) {
            return "swap lat and lon with ETA_MAPPING, or else change ETA_SERVICE_AREA";
        }
        if (most(outside, position -> !position.isOnGlobe())) {
            return "send degrees; these are outside any ETA_SERVICE_AREA, and may be degrees times a million or ten million";
        }
        return "set ETA_SERVICE_AREA="
                + boxAround(sample.fixes()
                        .map(Fix::position)
                        .filter(Position::isReal)
                        .toList()) + ", or world";
    }

    static String boxAround(List<Position> positions) {
        return DoubleStream.of(
                        Math.max(-90, edge(positions, Position::lat, OUTLIERS) - MARGIN_DEGREES),
                        Math.max(-180, edge(positions, Position::lon, OUTLIERS) - MARGIN_DEGREES),
                        Math.min(90, edge(positions, Position::lat, 1 - OUTLIERS) + MARGIN_DEGREES),
                        Math.min(180, edge(positions, Position::lon, 1 - OUTLIERS) + MARGIN_DEGREES))
                .mapToObj(degrees -> Numbers.fixed(degrees, 1))
                .collect(joining(","));
    }

    private static double edge(List<Position> positions, ToDoubleFunction<Position> axis, double share) {
        return requireNonNullElse(Sample.quantile(positions.stream().mapToDouble(axis), share), 0.0);
    }

    private String accuracy() {
        Double usual = Sample.quantile(
                sample.fixes().map(Fix::accuracyM).filter(Objects::nonNull).mapToDouble(metres -> metres), 0.9);
        return usual == null || usual < settings.couriers().filter().maxAccuracyM()
                ? "raise ETA_MAX_ACCURACY_M, though a few such fixes are usual"
                : "ask the phones for better accuracy, or set ETA_MAX_ACCURACY_M=" + ((long) usual.doubleValue() + 1)
                        + ", which takes nine in ten";
    }

    static <T> boolean most(Collection<T> all, Predicate<T> test) {
        return 2 * all.stream().filter(test).count() > all.size();
    }
}
