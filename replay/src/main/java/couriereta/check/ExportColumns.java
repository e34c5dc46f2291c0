package couriereta.check;

import couriereta.fix.Fix;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.recording.ExportSample;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Which of an export's columns is likely which of ours, by their headings, their values and the fixes. */
final class ExportColumns {
    private static final String ID = "(id|uuid|no|nr|num|number|code|ref|reference)";
    private static final String AT = "(at|on|time|date|datetime|timestamp|ts|utc|local)*";
    private static final String DOOR =
            "(dest|destination|drop|dropoff|delivery|deliver|to|ship|shipping|customer|recipient)";
    private static final String SLOT = "(delivery|time)?(slot|window|tw|timewindow)";

    /** The other end of the trip, and where the courier is. */
    private static final String NOT_THE_DOOR =
            ".*(pickup|origin|store|depot|sender|restaurant|billing|driver|courier).*";

    /** The doors are in the fixes' town. */
    private static final double NEAR_DEGREES = 0.5;

    /** By a heading without case, accents or punctuation, likeliest first. */
    private record Guess(String column, Predicate<String> suits, List<String> names) {
        Guess(String column, Predicate<String> suits, String... names) {
            this(column, suits, List.of(names));
        }
    }

    private static final List<Guess> GUESSES = List.of(
            new Guess(
                    "driver_id",
                    value -> true,
                    "(assigned)?(driver|courier|rider|repartidor|conductor)" + ID,
                    ID + "?(driver|courier|rider|repartidor|conductor)",
                    "(employee|worker|agent|device|vehicle|van)" + ID + "|assignee|assignedto"),
            new Guess(
                    "delivery_id",
                    value -> true,
                    "(delivery|stop|task|job|shipment|parcel|package|tracking|consignment|waybill)" + ID
                            + "|tracking|awb|barcode",
                    ID + "?(order|pedido|envio)" + ID + "?",
                    ID,
                    "name"),
            new Guess(
                    "dest_lat",
                    value -> isDegrees(value, 90),
                    DOOR + ".*lat(itude?)?",
                    "lat(itude?)?",
                    ".*lat(itude?)?",
                    "lat.*",
                    "y"),
            new Guess(
                    "dest_lon",
                    value -> isDegrees(value, 180),
                    DOOR + ".*(lon|lng|long|longitude?)",
                    "lon|lng|long|longitude?",
                    ".*(lon|lng|long|longitude?)",
                    "(lon|lng).*",
                    "x"),
            new Guess(
                    "window_start",
                    ExportColumns::isTime,
                    SLOT + "(from|start|begin|open|opens)" + AT,
                    "(deliverfrom|deliverafter|completeafter|notbefore|earliest).*"),
            new Guess(
                    "promised_eta",
                    ExportColumns::isTime,
                    ".*(promis|prometid|deadline).*|sla.*",
                    SLOT + "(to|end|until|close|closes)" + AT,
                    "(due|deliverby|deliverbefore|deliveryby|completebefore|latest).*|.*(due|limite)" + AT,
                    "(eta|expected|scheduled|planned|target).*"),
            new Guess(
                    "created_at",
                    ExportColumns::isTime,
                    "(order)?(created|creation|placed|ordered|creado)" + AT,
                    "(assigned|dispatched)" + AT),
            new Guess(
                    "delivered_at",
                    ExportColumns::isTime,
                    "(closed|completed|completion|finished|ended|done|resolved|cerrado)" + AT,
                    "(delivered|entregado|pod|actualdelivery|fulfilled)" + AT),
            new Guess(
                    "stop_sequence",
                    value -> value.matches("\\d{1,4}(\\.0+)?"),
                    "(stop|route)?(seq|sequence|position)" + ID + "?|stop(no|nr|number|order|index)|secuencia"),
            new Guess(
                    "service_minutes",
                    value -> Numbers.parse(value) != null,
                    "(service|dwell|door)(time)?(min|mins|minutes)"),
            new Guess("time_zone", value -> true, "tz|tzname|timezonename"),
            new Guess("zone", value -> true, "(delivery)?(zone|zona|area|district)(name|code|id)?", "region|hub|depot"),
            new Guess("client_b2b", value -> true, "(client|merchant|shipper|account|retailer|brand)(name|code|id)?"));

    private static final List<String> STATUS_NAMES = List.of(
            "(delivery|stop|task|job|order|shipment|parcel)?(status|state|outcome|result|estado)(code|name)?",
            ".*status");

    private final ExportSample export;

    /** The export's heading for each of our columns that it seems to have. */
    final Map<String, String> headings = new LinkedHashMap<>();

    ExportColumns(ExportSample export, Sample sample) {
        this.export = export;
        DeliveryMapping.ALL.forEach(
                column -> Optional.ofNullable(DeliveryMapping.NONE.headingOf(column, export.headings()))
                        .ifPresent(heading -> headings.put(column, heading)));
        // Small numbers are in many columns, so a heading's word goes before them.
        take("driver_id", holding(withoutSmallNumbers(sample.byCourier().keySet().stream())));
        take(
                "delivery_id",
                holding(withoutSmallNumbers(Matching.folded(sample.fixes().map(Fix::deliveryId)).stream())));
        GUESSES.forEach(guess -> take(guess.column(), named(guess)));
        take("driver_id", holding(sample.byCourier().keySet()));
        take("dest_lat", near(sample, fix -> fix.position().lat()));
        take("dest_lon", near(sample, fix -> fix.position().lon()));
        take("delivery_id", free().filter(this::isUnique).findFirst());
        List<String> times = free().filter(
                        heading -> RejectionRemedies.most(export.valuesOf(heading), ExportColumns::isTime))
                .toList();
        take("promised_eta", times.size() == 1 ? Optional.of(times.get(0)) : Optional.empty());
        // "State" may be part of the address.
        take(
                "status",
                Stream.concat(STATUS_NAMES.stream().flatMap(this::matching), free().filter(this::hasFewWords))
                        .filter(heading -> plain(heading).endsWith("status")
                                || export.valuesOf(heading).stream().anyMatch(StatusGuess::endsAStop))
                        .filter(heading -> !plain(heading).matches("(financial|payment).*"))
                        .findFirst());
    }

    private void take(String column, Optional<String> heading) {
        heading.ifPresent(found -> headings.putIfAbsent(column, found));
    }

    /** An order_id may be the delivery's id as well. */
    private Stream<String> free() {
        return export.headings().stream()
                .filter(heading -> !heading.isEmpty())
                .filter(heading -> !headings.containsValue(heading)
                        || (heading.equals(headings.get("order_id")) && !headings.containsKey("delivery_id")));
    }

    private Stream<String> matching(String pattern) {
        return free().filter(heading -> plain(heading).matches(pattern));
    }

    private Optional<String> named(Guess guess) {
        return guess.names().stream()
                .flatMap(this::matching)
                .filter(heading -> guess.column().equals("driver_id")
                        || guess.column().equals("zone")
                        || !plain(heading).matches(NOT_THE_DOOR))
                .filter(heading -> export.valuesOf(heading).isEmpty()
                        || RejectionRemedies.most(export.valuesOf(heading), guess.suits()))
                .findFirst();
    }

    private static Set<String> withoutSmallNumbers(Stream<String> ids) {
        return Set.copyOf(ids.filter(id -> !id.matches("\\d{1,3}")).toList());
    }

    private Optional<String> holding(Set<String> ids) {
        ToLongFunction<String> matches = heading -> export.valuesOf(heading).stream()
                .map(Ids::fold)
                .filter(ids::contains)
                .count();
        return free().filter(heading -> matches.applyAsLong(heading) > 0).max(Comparator.comparingLong(matches));
    }

    private Optional<String> near(Sample sample, ToDoubleFunction<Fix> axis) {
        Double middle = Sample.quantile(sample.fixes().mapToDouble(axis), 0.5);
        return free().filter(heading -> middle != null
                        && !plain(heading).matches(NOT_THE_DOOR)
                        && RejectionRemedies.most(export.valuesOf(heading), value -> {
                            BigDecimal number = Numbers.parse(value);
                            return number != null
                                    && number.scale() > 0
                                    && Math.abs(number.doubleValue() - middle) < NEAR_DEGREES;
                        }))
                .findFirst();
    }

    private boolean isUnique(String heading) {
        List<String> values = export.valuesOf(heading);
        return !values.isEmpty()
                && Set.copyOf(values).size() == values.size()
                && !RejectionRemedies.most(values, value -> value.contains(" ") || value.contains(":"));
    }

    private boolean hasFewWords(String heading) {
        List<String> values = export.valuesOf(heading);
        return Set.copyOf(values).size() <= StatusGuess.MOST_WORDS
                && values.stream().allMatch(value -> value.length() <= 24);
    }

    private static boolean isDegrees(String value, int most) {
        BigDecimal number = Numbers.parse(value);
        return number != null && Math.abs(number.doubleValue()) <= most;
    }

    private static boolean isTime(String value) {
        Instant time = Timestamps.parse(value, ZoneOffset.UTC, Instant.EPOCH);
        // One in a form that is not read is still the column, and reading it then says what is wrong.
        return time == null
                ? value.matches(".*\\d[-/.:]\\d.*")
                : time.atOffset(ZoneOffset.UTC).getYear() >= 2000;
    }

    /** In lower case, without accents, spaces or punctuation. */
    static String plain(String text) {
        return DeliveryMapping.bare(Normalizer.normalize(text, Normalizer.Form.NFD));
    }
}
