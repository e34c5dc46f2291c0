package couriereta.recording;

import static java.util.stream.Collectors.joining;

import couriereta.route.DeliverySource.UnknownValue;
import couriereta.route.StopColumn;
import couriereta.text.Labelled;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the values of a deliveries file that mean nothing to us, into one warning for each column. */
final class UnknownValues {
    private static final int NAMED_VALUES = 3;

    private final Map<StopColumn, Tally> byColumn = new EnumMap<>(StopColumn.class);

    void add(long line, UnknownValue unknown) {
        byColumn.computeIfAbsent(Labelled.parse(StopColumn.class, unknown.column()), column -> new Tally())
                .add(line, unknown.value());
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        byColumn.forEach((column, tally) -> warnings.add(tally.describe(column)));
        return warnings;
    }

    private static final class Tally {
        private final Map<String, Long> firstLines = new LinkedHashMap<>();
        private long count;

        void add(long line, String value) {
            count++;
            firstLines.putIfAbsent(value, line);
        }

        String describe(StopColumn column) {
            String named = firstLines.entrySet().stream()
                    .limit(NAMED_VALUES)
                    .map(first -> "\"" + first.getKey() + "\" (line " + first.getValue() + ")")
                    .collect(joining(", ", "", firstLines.size() > NAMED_VALUES ? ", ..." : ""));
            return column.label() + " has " + count + (count == 1 ? " unknown value" : " unknown values")
                    + ", read as blank: " + named + "; use " + column.choices();
        }
    }
}
