package couriereta.lambda.aurora;

import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.StopColumn;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.rdsdata.model.Field;

/** Sorts the rows of the query into deliveries and bad rows. */
final class DeliveryRows {
    /** In the order that the query has them, after the required ones. */
    static final List<String> OPTIONAL_COLUMNS = Stream.concat(
                    Stream.of("driver_id", "stop_sequence"),
                    Stream.of(StopColumn.values()).map(StopColumn::label))
            .toList();

    private static final int REQUIRED_COLUMNS = 6;

    private final ZoneId zone;
    private final Map<String, Delivery> deliveries = new LinkedHashMap<>();
    private final List<DeliverySource.BadRow> badRows = new ArrayList<>();
    private final Set<DeliverySource.UnknownValue> unknownValues = new LinkedHashSet<>();
    private final Set<String> repeated = new HashSet<>();

    DeliveryRows(ZoneId zone) {
        this.zone = zone;
    }

    void add(List<Field> row) {
        String id = requireNonNullElse(text(row, 0), "");
        try {
            StopColumn.Values stop = StopColumn.read(
                    id, column -> text(row, REQUIRED_COLUMNS + OPTIONAL_COLUMNS.indexOf(column.label())), zone);
            Delivery delivery = read(id, row, stop.zone()).withDetails(stop.details());
            if (!deliveries.computeIfAbsent(id, first -> delivery).equals(delivery) && repeated.add(id)) {
                throw new IllegalArgumentException("delivery_id is on several rows that differ");
            }
            unknownValues.addAll(stop.unknown());
        } catch (IllegalArgumentException bad) {
            badRows.add(new DeliverySource.BadRow(
                    Ids.isTooLong(id) ? id.substring(0, Ids.MAX_LENGTH) + "..." : id,
                    String.valueOf(bad.getMessage())));
        }
    }

    /** Of rows that disagree, none is taken: which came first is chance. */
    DeliverySource.Listing toListing() {
        return new DeliverySource.Listing(
                deliveries.values().stream()
                        .filter(delivery -> !repeated.contains(delivery.id()))
                        .toList(),
                badRows,
                unknownValues.stream()
                        .filter(value -> !repeated.contains(value.id()))
                        .toList());
    }

    private static Delivery read(String id, List<Field> row, ZoneId zone) {
        check(!id.isEmpty() && isId(id), "delivery_id is blank, too long or has control characters");
        Position destination = new Position(
                number(row, 1, "dest_lat").doubleValue(),
                number(row, 2, "dest_lon").doubleValue());
        // 0, 0 is a failed geocode: the delivery is real, and its row will say what is wrong with it.
        check(destination.isOnGlobe(), "dest_lat and dest_lon are off the globe");
        Instant promise = Timestamps.parse(requireNonNullElse(text(row, 3), ""), zone, Instant.EPOCH);
        if (promise == null) {
            throw new IllegalArgumentException("promised_eta is not a time");
        }
        String courierId = text(row, 6);
        check(courierId == null || isId(courierId), "driver_id is too long or has control characters");
        return new Delivery(
                id,
                destination,
                promise,
                Delivery.nameOf(text(row, 4)),
                Delivery.nameOf(text(row, 5)),
                courierId,
                stopSequence(row));
    }

    private static @Nullable Integer stopSequence(List<Field> row) {
        if (text(row, 7) == null) {
            return null;
        }
        BigDecimal sequence = number(row, 7, "stop_sequence");
        check(sequence.compareTo(BigDecimal.valueOf(sequence.intValue())) == 0, "stop_sequence is not a whole number");
        return sequence.intValue();
    }

    private static BigDecimal number(List<Field> row, int column, String name) {
        BigDecimal number = Numbers.parse(requireNonNullElse(text(row, column), ""));
        if (number == null) {
            throw new IllegalArgumentException(name + " is not a number");
        }
        return number;
    }

    private static @Nullable String text(List<Field> row, int column) {
        return Ids.clean(row.get(column).stringValue());
    }

    private static boolean isId(String text) {
        return !Ids.isTooLong(text) && Ids.isPrintable(text);
    }

    private static void check(boolean good, String problem) {
        if (!good) {
            throw new IllegalArgumentException(problem);
        }
    }
}
