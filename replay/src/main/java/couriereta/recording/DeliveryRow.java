package couriereta.recording;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import couriereta.geo.Position;
import couriereta.lambda.orders.Intervals;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource.UnknownValue;
import couriereta.route.OrderTimes;
import couriereta.route.StopColumn;
import couriereta.settings.UsageException;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One row of a deliveries file. A cell that cannot be read stops the run, with its line, column and value, unless it is
 * in a {@link StopColumn}.
 */
record DeliveryRow(
        InputFile file,
        long line,
        DeliveryColumns columns,
        List<String> cells,
        @Nullable ZoneId defaultZone) {
    static final Set<String> NO_VALUE = Set.of("", "NULL", "null", "\\N", "N/A", "n/a", "#N/A", "NaN", "NaT");
    private static final Pattern PADDING = Pattern.compile("^[\\h\\v]++|(?<![\\h\\v])[\\h\\v]++$");

    /** What a database's shell prints around a table: a rule, {@code (2 rows)} in any language, a timing. */
    private static final Pattern DECORATION = Pattern.compile(
            "[-+=|:, \\u2500-\\u257F]*|\\(\\d+ [\\p{L} ]+\\)|\\d+ rows? in set.*|Time: [\\d.,]+ ms.*|COPY \\d+");

    /** Earlier than this, a number is a spreadsheet's day count or a date without dashes, and no epoch. */
    private static final Instant EARLIEST = Instant.parse("1980-01-01T00:00:00Z");

    /** A number that gives a later time is no epoch. In words, it may be a placeholder for "never". */
    private static final Instant LATEST_EPOCH = Instant.parse("2200-01-01T00:00:00Z");

    private static final int SHOWN_CHARACTERS = 60;

    /** False for a blank row, a rule or a footer, and for the header again where files were joined. */
    boolean holdsData() {
        return !DECORATION
                        .matcher(cells.stream().map(DeliveryRow::trimmed).collect(joining()))
                        .matches()
                && !columns.mapping().isHeadingOf("delivery_id", cell("delivery_id"));
    }

    DeliverySpan toSpan(Consumer<UnknownValue> unknown) {
        if (cells.stream().skip(columns.headings().size()).anyMatch(cell -> !cell.isBlank())) {
            throw file.problem(
                    line,
                    cells.size() + " cells under " + columns.headings().size()
                            + " columns; quote any value that holds a '" + columns.separator() + "'");
        }
        String id = required("delivery_id", id("delivery_id"));
        StopColumn.Values stop =
                StopColumn.read(id, column -> Intervals.asMinutes(column, stopText(id, column, unknown)), defaultZone);
        stop.unknown().forEach(unknown);
        ZoneId zone = stop.zone();
        Delivery delivery = new Delivery(
                id,
                destination(),
                required("promised_eta", time("promised_eta", zone)),
                Delivery.nameOf(text("zone")),
                Delivery.nameOf(text("client_b2b")),
                id("driver_id"),
                stopSequence());
        DeliverySpan span = new DeliverySpan(
                delivery.withDetails(stop.details()), time("created_at", zone), time("delivered_at", zone));
        if (span.end().isBefore(span.start())) {
            throw invalid("delivered_at", "is before created_at");
        }
        return stop.closing() == null ? span : span.closedBy(stop.closing());
    }

    /** Text that was damaged in saving is unknown: as an order's id, it could tie strangers together. */
    private @Nullable String stopText(String id, StopColumn column, Consumer<UnknownValue> unknown) {
        // The export of a join has order_id once for each table.
        List<String> texts = columns.placesOf(column.label()).stream()
                .map(at -> cell(column.label(), at))
                .filter(cell -> !NO_VALUE.contains(cell))
                .map(cell -> column == StopColumn.ORDER_ID ? Ids.withoutZeroFraction(cell) : cell)
                .distinct()
                .toList();
        if (texts.isEmpty()) {
            return null;
        }
        String text = texts.get(0);
        boolean rounded = column == StopColumn.ORDER_ID && isRoundedId(text);
        if (texts.size() > 1 || rounded || !isUtf8(text)) {
            unknown.accept(column.unknown(id, String.join(" and ", texts)));
            return null;
        }
        return text;
    }

    private Position destination() {
        Position position = new Position(
                required("dest_lat", number("dest_lat")).doubleValue(),
                required("dest_lon", number("dest_lon")).doubleValue());
        // 0, 0 is a failed geocode: the delivery is real, and its row will say what is wrong with it.
        if (!position.isOnGlobe()) {
            throw invalid("dest_lat", "with dest_lon \"" + cell("dest_lon") + "\" is no place; give degrees");
        }
        return position;
    }

    private @Nullable Integer stopSequence() {
        BigDecimal number = number("stop_sequence");
        try {
            return number == null ? null : number.intValueExact();
        } catch (ArithmeticException e) {
            throw invalid("stop_sequence", "is not a whole number");
        }
    }

    private @Nullable String id(String column) {
        String id = text(column);
        if (id != null && (Ids.isTooLong(id) || !Ids.isPrintable(id))) {
            throw invalid(column, "is longer than " + Ids.MAX_LENGTH + " characters or holds a control character");
        }
        if (id != null && isRoundedId(id)) {
            throw invalid(column, "was rounded by a spreadsheet; export the column as text");
        }
        return id == null ? null : Ids.withoutZeroFraction(id);
    }

    private static boolean isRoundedId(String id) {
        return Numbers.looksRounded(id, Integer.MAX_VALUE);
    }

    private @Nullable BigDecimal number(String column) {
        String text = text(column);
        BigDecimal number = text == null ? null : Numbers.parse(text.replace('\u2212', '-'));
        if (text != null && number == null) {
            throw invalid(column, "is not a number");
        }
        return number;
    }

    private @Nullable Instant time(String column, @Nullable ZoneId zone) {
        String text = text(column);
        if (text == null) {
            return null;
        }
        if (Timestamps.looksRounded(text)) {
            throw invalid(
                    column,
                    "was rounded by a spreadsheet, which has lost the minutes; export the column as text or in ISO 8601");
        }
        Instant time = OrderTimes.parse(text, zone);
        if (time == null || time.isBefore(EARLIEST) || (time.isAfter(LATEST_EPOCH) && Numbers.parse(text) != null)) {
            throw invalid(
                    column,
                    requireNonNullElse(
                            OrderTimes.ambiguity(text, zone),
                            "is not a time; write it like 2026-03-10T12:30:00Z or 2026-03-10 12:30"));
        }
        return time;
    }

    private @Nullable String text(String column) {
        String cell = cell(column);
        if (!isUtf8(cell)) {
            throw invalid(column, "is not UTF-8 text; save the file as \"CSV UTF-8\"");
        }
        return NO_VALUE.contains(cell) ? null : cell;
    }

    private static boolean isUtf8(String cell) {
        return cell.indexOf('\uFFFD') < 0 && cell.indexOf(0) < 0;
    }

    private String cell(String column) {
        List<Integer> places = columns.placesOf(column);
        return places.isEmpty() ? "" : cell(column, places.get(0));
    }

    private String cell(String column, int at) {
        return at >= cells.size() ? "" : columns.mapping().translate(column, trimmed(cells.get(at)));
    }

    private static String trimmed(String cell) {
        return PADDING.matcher(cell).replaceAll("");
    }

    private <T> T required(String column, @Nullable T value) {
        if (value == null) {
            throw file.problem(line, columns.mapping().describe(column) + " has no value");
        }
        return value;
    }

    private UsageException invalid(String column, String why) {
        String cell = Ids.printable(cell(column));
        String shown = cell.length() > SHOWN_CHARACTERS ? cell.substring(0, SHOWN_CHARACTERS) + "..." : cell;
        return file.problem(line, columns.mapping().describe(column) + " \"" + shown + "\" " + why);
    }
}
