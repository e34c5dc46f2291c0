package couriereta.lambda.mapping;

import couriereta.fix.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One schema of a mapping.
 *
 * @param when null to take every message, or with {@code each}, every message that has it
 * @param each the JSON Pointer of the message's fixes; null if the message is one
 * @param sources of each field that the schema has, in the order in which they are tried
 */
public record Entry(
        String name, @Nullable When when, @Nullable String each, Map<Field, List<Source>> sources) {

    /**
     * How a message is recognized.
     *
     * @param value what must be there; null for anything
     * @param orAbsent whether nothing there will do too
     */
    public record When(Source source, @Nullable String value, boolean orAbsent) {}

    public List<Source> sourcesOf(Field field) {
        return sources.getOrDefault(field, List.of());
    }

    public Schema toSchema() {
        List<Source> speed = sourcesOf(Field.SPEED);
        return new Schema(
                name,
                nameOf(Field.LAT),
                nameOf(Field.LON),
                nameOf(Field.SPEED),
                speed.isEmpty() ? 1 : speed.get(0).factor(),
                nameOf(Field.ACCURACY),
                nameOf(Field.BATTERY));
    }

    private String nameOf(Field field) {
        return sourcesOf(field).isEmpty()
                ? field.label()
                : sourcesOf(field).get(0).name();
    }
}
