package couriereta.lambda.dynamo;

import couriereta.estimate.OrderTerms;
import couriereta.geo.Position;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import couriereta.text.Ids;
import couriereta.text.Labelled;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link OrderTerms} as one short attribute, so that a row stays within one write unit. */
final class OrderTermsText {
    private static final int FIELDS = 6;

    private OrderTermsText() {}

    static String of(OrderTerms terms) {
        WorkingDay day = terms.day();
        String shift = day.equals(WorkingDay.NONE)
                ? ""
                : Stream.of(
                                secondsOf(day.start()),
                                secondsOf(day.end()),
                                secondsOf(day.breakStart()),
                                day.breakTime() == null ? null : day.breakTime().toSeconds())
                        .map(seconds -> seconds == null ? "," : "," + Long.toString(seconds, Character.MAX_RADIX))
                        .collect(Collectors.joining());
        return String.join(
                        ",",
                        Item.decimalText(terms.destination().lat()),
                        Item.decimalText(terms.destination().lon()),
                        Objects.toString(terms.sequence(), ""),
                        Objects.toString(terms.serviceSeconds(), ""),
                        terms.vehicle() == null ? "" : terms.vehicle().label(),
                        Objects.toString(terms.orderKey(), ""))
                + shift;
    }

    private static @Nullable Long secondsOf(@Nullable Instant time) {
        return time == null ? null : time.getEpochSecond();
    }

    private static <T> @Nullable T shiftField(String[] fields, int place, LongFunction<T> ofSeconds) {
        String text = FIELDS + place < fields.length ? fields[FIELDS + place] : "";
        return text.isEmpty() ? null : ofSeconds.apply(Long.parseLong(text, Character.MAX_RADIX));
    }

    static OrderTerms read(String text) {
        String[] fields = text.split(",", -1);
        if (fields.length < FIELDS) {
            throw new IllegalArgumentException("the errand has " + fields.length + " fields");
        }
        return new OrderTerms(
                new Position(Double.parseDouble(fields[0]), Double.parseDouble(fields[1])),
                fields[2].isEmpty() ? null : Integer.valueOf(fields[2]),
                fields[3].isEmpty() ? null : Long.valueOf(fields[3]),
                fields[4].isEmpty() ? null : Labelled.parse(Vehicle.class, fields[4]),
                Ids.clean(fields[5]),
                new WorkingDay(
                        shiftField(fields, 0, Instant::ofEpochSecond),
                        shiftField(fields, 1, Instant::ofEpochSecond),
                        shiftField(fields, 2, Instant::ofEpochSecond),
                        shiftField(fields, 3, Duration::ofSeconds)));
    }
}
