package couriereta.recording;

import static couriereta.lambda.mapping.DeliveryMapping.bare;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.exc.StreamReadException;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.route.StopColumn;
import couriereta.text.Ids;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The header of a deliveries file.
 *
 * @param places where each of our columns is among the headings
 */
record DeliveryColumns(
        char separator, List<String> headings, DeliveryMapping mapping, Map<String, List<Integer>> places) {
    /** Two of these make a line the header, and none may be there twice. */
    private static final List<String> MAIN = DeliveryMapping.ALL.stream()
            .filter(column -> Stream.of(StopColumn.values())
                    .noneMatch(stop -> stop.label().equals(column)))
            .toList();

    static final String OWN_NAMES = "Other headings take a mapping, which `courier-eta check --draft` drafts";

    static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', '\u2502');

    private static final int SHOWN_CHARACTERS = 300;

    /** Null for a line that is no header, such as a title. */
    static @Nullable DeliveryColumns ofHeader(String text, DeliveryMapping mapping, InputFile file, long line)
            throws IOException {
        for (char separator : SEPARATORS) {
            List<String> headings = headings(text, separator);
            Map<String, List<Integer>> places = DeliveryMapping.ALL.stream()
                    .collect(toMap(column -> column, column -> placesOf(column, headings, mapping)));
            DeliveryColumns columns = new DeliveryColumns(separator, headings, mapping, places);
            if (MAIN.stream().filter(columns::has).count() > 1) {
                columns.check(file, line);
                return columns;
            }
        }
        return null;
    }

    private static List<Integer> placesOf(String column, List<String> headings, DeliveryMapping mapping) {
        return IntStream.range(0, headings.size())
                .filter(at -> mapping.isHeadingOf(column, headings.get(at)))
                .boxed()
                .toList();
    }

    static List<String> headings(String text, char separator) throws IOException {
        try (CsvRows csv = new CsvRows(new StringReader(text), separator)) {
            return requireNonNullElse(csv.next(), List.of());
        } catch (StreamReadException misplacedQuote) { // In a heading such as `"Big" box`, quotes are punctuation.
            return List.of(text.split(Pattern.quote(String.valueOf(separator)), -1));
        }
    }

    List<Integer> placesOf(String column) {
        return places.getOrDefault(column, List.of());
    }

    private boolean has(String column) {
        return !placesOf(column).isEmpty();
    }

    /** One for each optional column that is absent while a heading is very like it or depends on it. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (String name : DeliveryMapping.ALL) {
            if (!has(name)) {
                misspelling(name)
                        .ifPresent(found ->
                                warnings.add("the column \"" + found + "\" is not read; is " + name + " meant?"));
            }
        }
        if (has(StopColumn.COMPLETED_AT.label()) && !has(StopColumn.STATUS.label())) {
            warnings.add("the column completed_at ends no delivery without a column status");
        }
        return warnings;
    }

    private Optional<String> misspelling(String column) {
        String absent = mapping.nameOf(column);
        List<String> unknown = headings.stream()
                .filter(heading -> !bare(heading).equals("updatedat")
                        && DeliveryMapping.ALL.stream().noneMatch(known -> mapping.isHeadingOf(known, heading)))
                .toList();
        String nearest = ClosestName.to(absent, unknown);
        // "lon" for dest_lon, or "promised" for promised_eta.
        return nearest != null || !mapping.needs(column)
                ? Optional.ofNullable(nearest).map(DeliveryColumns::shown)
                : unknown.stream()
                        .filter(name -> bare(name).length() > 2
                                && (bare(absent).contains(bare(name))
                                        || bare(name).contains(bare(absent))))
                        .findFirst()
                        .map(DeliveryColumns::shown);
    }

    /** Fit for a terminal. */
    static String shown(String text) {
        String printable = Ids.printable(text);
        return printable.length() > SHOWN_CHARACTERS ? printable.substring(0, SHOWN_CHARACTERS) + "..." : printable;
    }

    private void check(InputFile file, long line) {
        String lacks = DeliveryMapping.ALL.stream()
                .filter(column -> mapping.needs(column) && !has(column))
                .map(column -> mapping.describe(column)
                        + misspelling(column)
                                .map(found -> " (is \"" + found + "\" meant?)")
                                .orElse(""))
                .collect(joining(", "));
        if (!lacks.isEmpty()) {
            throw file.problem(
                    line,
                    "the header lacks " + lacks + "; it has " + shown(String.join(", ", headings)) + ". " + OWN_NAMES);
        }
        for (String column : MAIN) {
            if (placesOf(column).size() > 1) {
                throw file.problem(line, "the header has " + mapping.describe(column) + " twice");
            }
        }
    }
}
