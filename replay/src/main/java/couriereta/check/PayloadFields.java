package couriereta.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Field;
import couriereta.lambda.registry.UnreadableValueException;
import couriereta.local.TopicRecord;
import couriereta.recording.LenientJson;
import couriereta.text.Ids;
import couriereta.text.Numbers;
import couriereta.text.Timestamps;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that a sample's payloads have, as a mapping would name them, and which of them is likely which. */
final class PayloadFields {
    private static final int MOST_VALUES = 200;
    private static final int MOST_PATHS = 500;
    private static final int MOST_ELEMENTS = 3;

    /** By the last name in a path, without case or punctuation, likeliest first. */
    private static final Map<Field, List<String>> NAMES = Map.of(
            Field.DRIVER_ID,
                    List.of(
                            "(driver|courier|rider)(id|uuid|code)?",
                            "(user|employee|worker|vehicle|unit|tracker|device|unique)(id|uuid|name)?",
                            "imei|tid",
                            "\\$key",
                            "id"),
            Field.DELIVERY_ID, List.of("(delivery|shipment|stop|order|job|task|parcel)(id|uuid|ref)"),
            Field.TIMESTAMP,
                    List.of(
                            "(fix|gps|event|recorded|captured|location)(time|timestamp|at|ts)\\w*",
                            "(timestamp|time|tst|ts|datetime|at|t)(ms|utc)?",
                            "\\w*(time|date|at|when)\\w*",
                            "\\$timestamp"),
            Field.LAT, List.of("lat|latitude", "(gps|pos)?lat\\w*", "y"),
            Field.LON, List.of("lon|lng|long|longitude", "(gps|pos)?(lon|lng)\\w*", "x"),
            Field.SPEED,
                    List.of(
                            "speed|vel|velocity|spd",
                            "(gps|ground)?(speed|vel)(ms|mps|kmh|kph|mph|knots|kn)?|kmh|kph|mph|knots|sog"),
            Field.HEADING, List.of("(heading|bearing|course|cog|direction|hdg)(deg|degrees)?"),
            Field.ACCURACY, List.of("(horizontal|h)?(accuracy|acc|precision)(m|meters|metres)?"),
            Field.BATTERY, List.of("(battery|batt|bat)(level|pct|percent|percentage)?"));

    /** The pointer of the array that holds the fixes, if they are in one. */
    final @Nullable String each;

    private final Map<String, List<String>> values = new LinkedHashMap<>();

    PayloadFields(List<TopicRecord> records, FixDecoder decoder) {
        List<JsonNode> messages = new ArrayList<>();
        for (TopicRecord record : records) {
            JsonNode json = jsonOf(record, decoder);
            (json.isArray() ? json.valueStream() : Stream.of(json))
                    .filter(JsonNode::isObject)
                    .limit(MOST_ELEMENTS)
                    .forEach(messages::add);
        }
        String array = messages.stream()
                .flatMap(message -> arrayOfFixes(message, "").stream())
                .findFirst()
                .orElse(null);
        each = array;
        for (JsonNode message : messages) {
            if (array != null) {
                JsonNode fixes = message.at(array);
                (fixes.isArray() ? fixes.valueStream() : Stream.of(fixes))
                        .limit(MOST_ELEMENTS)
                        .forEach(fix -> collect(fix, ""));
            }
            collect(message, array == null ? "" : "$root");
        }
        for (TopicRecord record : records) {
            byte[] key = record.key();
            add("$key", key == null ? null : decoder.plainKey(key));
            record.headers().forEach(header -> add("$header." + header.name(), header.value()));
        }
        values.put("$timestamp", List.of(records.get(0).receivedAt().toString()));
    }

    private static JsonNode jsonOf(TopicRecord record, FixDecoder decoder) {
        try {
            return LenientJson.read(decoder.registry().toJson(requireNonNullElse(record.value(), new byte[0])));
        } catch (UnreadableValueException unreadable) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<String> arrayOfFixes(JsonNode node, String path) {
        if (node.isArray()) {
            boolean hasPosition = Pattern.compile("(?i)\"(lat\\w*|coordinates)\":")
                    .matcher(node.path(0).toString())
                    .find();
            return hasPosition ? Optional.of(path) : Optional.empty();
        }
        return node.propertyStream()
                .flatMap(field -> arrayOfFixes(field.getValue(), child(path, field.getKey())).stream())
                .findFirst();
    }

    private void collect(JsonNode node, String path) {
        if (node.isMissingNode() || path.equals("$root" + each)) {
            return;
        }
        if (node.isObject()) {
            node.forEachEntry((name, value) -> collect(value, child(path, name)));
        } else if (node.isArray()) {
            for (int at = 0; at < Math.min(MOST_ELEMENTS, node.size()); at++) {
                collect(node.get(at), path + "/" + at);
            }
        } else if (!node.isNull()) {
            add(path, node.asText().getBytes(UTF_8));
        }
    }

    private static String child(String path, String name) {
        return path + JsonPointer.empty().appendProperty(name);
    }

    private void add(String path, byte @Nullable [] value) {
        if (value != null && value.length > 0 && (values.size() < MOST_PATHS || values.containsKey(path))) {
            List<String> seen = values.computeIfAbsent(path, any -> new ArrayList<>());
            if (seen.size() < MOST_VALUES) {
                seen.add(new String(value, UTF_8).strip());
            }
        }
    }

    Set<String> paths() {
        return values.keySet();
    }

    /** The path that most often has one of these folded ids, if any has. */
    Optional<String> holding(Set<String> ids) {
        Function<String, Long> matches = path -> valuesAt(path).stream()
                .map(Ids::fold)
                .distinct()
                .filter(ids::contains)
                .count();
        // A small number may be a speed or a count just as well.
        return paths().stream()
                .filter(path -> matches.apply(path) > 0
                        && Stream.of(Field.SPEED, Field.HEADING, Field.ACCURACY, Field.BATTERY)
                                .noneMatch(field -> isNamedAs(path, field)))
                .max(Comparator.comparing(matches));
    }

    private static boolean isNamedAs(String path, Field field) {
        return requireNonNull(NAMES.get(field)).stream().anyMatch(pattern -> hasName(path, pattern));
    }

    /** The path whose name and values are likeliest for this field. */
    Optional<String> named(Field field) {
        Stream<String> byName = requireNonNull(NAMES.get(field)).stream()
                .flatMap(pattern -> paths().stream().filter(path -> hasName(path, pattern)));
        // GeoJSON has the longitude first.
        Stream<String> byPlace = paths().stream()
                .filter(path -> (field == Field.LAT && path.endsWith("/coordinates/1"))
                        || (field == Field.LON && path.endsWith("/coordinates/0")));
        return Stream.concat(byName, byPlace)
                .filter(path -> RejectionRemedies.most(valuesAt(path), value -> suits(field, value)))
                .findFirst();
    }

    /** By its last name, or its last two: {@code battery/level}, {@code driver/id}. */
    private static boolean hasName(String path, String pattern) {
        List<String> names = List.of(path.replace("$header.", "/")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9/$]", "")
                .split("/", -1));
        String last = names.get(names.size() - 1);
        return last.matches(pattern) || (names.size() > 1 && (names.get(names.size() - 2) + last).matches(pattern));
    }

    private static boolean suits(Field field, String value) {
        if (field == Field.TIMESTAMP) {
            Instant time = Timestamps.parse(value, ZoneOffset.UTC, Instant.EPOCH);
            return time != null && time.atOffset(ZoneOffset.UTC).getYear() >= 2000;
        }
        return field.isText() || Numbers.parse(value) != null;
    }

    private List<String> valuesAt(String path) {
        return requireNonNull(values.get(path));
    }
}
