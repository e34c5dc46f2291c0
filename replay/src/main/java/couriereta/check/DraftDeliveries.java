package couriereta.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.recording.ExportSample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a mapping's {@code deliveries} for an export that has headings or status words of its own. */
final class DraftDeliveries {
    private static final int HEADINGS_LISTED = 60;

    private final ExportSample export;
    private final Map<String, String> headings;

    /** The status words that are not read without a mapping, each with a guess. */
    private final Map<String, String> words = new LinkedHashMap<>();

    DraftDeliveries(ExportSample export, Sample sample) {
        this.export = export;
        headings = new ExportColumns(export, sample).headings;
        String status = headings.get("status");
        if (status != null) {
            Map<String, String> spellings = new LinkedHashMap<>();
            export.valuesOf(status).forEach(word -> spellings.putIfAbsent(word.toLowerCase(Locale.ROOT), word));
            spellings.values().stream()
                    .filter(word -> !StatusGuess.isKnown(word))
                    .limit(StatusGuess.MOST_WORDS)
                    .forEach(word -> words.put(word, StatusGuess.of(word).orElse("open")));
            // A table or a topic has no delivered_at.
            if (isRenamed("delivered_at")) {
                headings.putIfAbsent("completed_at", headings.get("delivered_at"));
            }
        }
    }

    static boolean isNeededFor(ExportSample export) {
        return DeliveryMapping.REQUIRED.stream()
                .anyMatch(column -> DeliveryMapping.NONE.headingOf(column, export.headings()) == null);
    }

    /** The required columns that were not found. */
    List<String> missing() {
        return DeliveryMapping.REQUIRED.stream()
                .filter(column -> !headings.containsKey(column))
                .toList();
    }

    /** Whether couriers or closings would be lost without it, in a file that can be read as it is. */
    boolean addsMuch() {
        return isRenamed("driver_id")
                || (isRenamed("status")
                        && export.valuesOf(requireNonNull(headings.get("status"))).stream()
                                .anyMatch(StatusGuess::endsAStop))
                || words.values().stream().anyMatch(ours -> !ours.equals("open"));
    }

    private boolean isRenamed(String column) {
        String heading = headings.get(column);
        return heading != null && !DeliveryMapping.NONE.isHeadingOf(column, heading);
    }

    String toYaml() {
        StringBuilder yaml = new StringBuilder("# A draft from the export's headings. Check each line.\ndeliveries:\n");
        for (String column : DeliveryMapping.ALL) {
            String heading = headings.get(column);
            if (heading == null) {
                if (DeliveryMapping.REQUIRED.contains(column)) {
                    yaml.append("  ").append(column).append(":   # not found: fill it in\n");
                }
            } else if (column.equals("status") && !words.isEmpty()) {
                yaml.append("  status:\n    column: ").append(DraftMapping.scalar(heading));
                yaml.append("\n    values:   # guesses: delivered, failed, cancelled or open\n");
                words.forEach(
                        (theirs, ours) -> yaml.append("      " + DraftMapping.scalar(theirs) + ": " + ours + "\n"));
            } else if (isRenamed(column)) {
                yaml.append("  ")
                        .append(column)
                        .append(": ")
                        .append(DraftMapping.scalar(heading))
                        .append('\n');
            }
        }
        List<String> unused = export.headings().stream()
                .filter(heading -> !heading.isEmpty() && !headings.containsValue(heading))
                .toList();
        if (!unused.isEmpty()) {
            yaml.append(unused.stream()
                    .limit(HEADINGS_LISTED)
                    .map(DraftMapping::scalar)
                    .collect(joining(", ", "# Not read: ", "\n")));
        }
        return yaml.toString();
    }
}
