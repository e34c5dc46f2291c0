package couriereta.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.Field;
import couriereta.lambda.mapping.Mapping;
import couriereta.lambda.mapping.MappingFile;
import couriereta.lambda.mapping.Unit;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes a mapping for payloads that no schema matches, from their fields' names and values. */
final class DraftMapping {
    private static final int RECORDS_LOOKED_AT = 200;
    private static final int FIXES_FOR_UNITS = 20_000;
    private static final int PATHS_LISTED = 40;

    private final EventsFile events;
    private final Settings settings;
    private final FixDecoder decoder;
    private final PayloadFields fields;
    private final Map<Field, String> paths = new EnumMap<>(Field.class);
    private final Map<Field, Unit> units = new EnumMap<>(Field.class);
    private final Map<Field, String> remarks = new EnumMap<>(Field.class);

    private DraftMapping(EventsFile events, Sample sample, Settings settings, FixDecoder decoder) {
        this.decoder = decoder;
        this.events = events;
        this.settings = settings;
        int every = Math.max(1, sample.records().size() / RECORDS_LOOKED_AT);
        fields = new PayloadFields(
                IntStream.iterate(0, at -> at < sample.records().size(), at -> at + every)
                        .mapToObj(sample.records()::get)
                        .toList(),
                decoder);
    }

    static String of(
            EventsFile events, Sample sample, List<DeliverySpan> deliveries, Settings settings, FixDecoder decoder) {
        DraftMapping draft = new DraftMapping(events, sample, settings, decoder);
        draft.findPaths(deliveries.stream().map(DeliverySpan::delivery).toList());
        if (draft.paths.keySet().containsAll(Field.REQUIRED)) {
            draft.findUnits();
        }
        return draft.toYaml();
    }

    private void findPaths(List<Delivery> deliveries) {
        Map<Field, Set<String>> ids = Map.of(
                Field.DRIVER_ID, Matching.folded(deliveries.stream().map(Delivery::courierId)),
                Field.DELIVERY_ID, Matching.folded(deliveries.stream().map(Delivery::id)));
        for (Field field : Field.values()) {
            fields.holding(ids.getOrDefault(field, Set.of()))
                    .filter(path -> !paths.containsValue(path))
                    .or(() ->
                            fields.named(field).filter(path -> events.hasReceiptTimes() || !path.equals("$timestamp")))
                    .ifPresent(path -> paths.put(field, path));
        }
    }

    /** By reading the sample with the draft as it stands. */
    private void findUnits() {
        Mapping mapping = MappingFile.parse(toYaml().getBytes(UTF_8), "the draft");
        Sample read =
                Sample.of(events, new FixDecoder(mapping, settings.timeZone(), decoder.registry()), FIXES_FOR_UNITS);
        Unit speed = UnitCheck.speedUnitOf(read);
        units.put(Field.SPEED, requireNonNullElse(speed, Unit.METRES_PER_SECOND));
        remarks.put(Field.SPEED, speed == null ? "a guess: km/h, m/s, knots or mph" : "going by how the fixes move");
        if (UnitCheck.isFraction(read.fixes().toList())) {
            units.put(Field.BATTERY, Unit.FRACTION);
        }
    }

    private String toYaml() {
        StringBuilder yaml =
                new StringBuilder("# A draft from the payloads' fields. Check each line.\nschemas:\n  - name: own\n");
        String lat = paths.get(Field.LAT);
        if (fields.each != null) {
            yaml.append("    each: ").append(scalar(fields.each)).append('\n');
        } else if (lat != null) {
            yaml.append("    when: ").append(scalar(lat)).append('\n');
        }
        for (Field field : Field.values()) {
            String path = paths.get(field);
            Unit unit = units.get(field);
            if (path != null) {
                String value = unit == null ? scalar(path) : "{path: " + scalar(path) + ", unit: " + unit.label() + "}";
                String remark = remarks.containsKey(field) ? "   # " + remarks.get(field) : "";
                yaml.append("    ")
                        .append(field.label())
                        .append(": ")
                        .append(value)
                        .append(remark)
                        .append('\n');
            } else if (Field.REQUIRED.contains(field)) {
                yaml.append("    ").append(field.label()).append(":   # not found: fill it in\n");
            }
        }
        if (!paths.keySet().containsAll(Field.REQUIRED)) {
            yaml.append(fields.paths().stream()
                    .limit(PATHS_LISTED)
                    .map(DraftMapping::scalar)
                    .collect(joining("\n#   ", "# The payloads have:\n#   ", "\n")));
        }
        return yaml.toString();
    }

    /** A name is the user's own text, and must not become YAML of its own. */
    static String scalar(String path) {
        return path.matches("[$/][\\w/.-]*|(?!(?i:null)$)[A-Za-z]\\w*( \\w+)*")
                ? path
                : path.chars()
                        .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                                ? "\\u%04x".formatted(c)
                                : Character.toString(c))
                        .collect(joining("", "\"", "\""));
    }
}
