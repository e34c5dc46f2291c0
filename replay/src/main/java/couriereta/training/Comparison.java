package couriereta.training;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.text.Numbers;
import couriereta.training.Slice.Breakdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimators side by side, on the same looks.
 *
 * @param model that of the last column, if it has one
 */
record Comparison(List<Scorecard> columns, @Nullable LearnedModel model) {
    private static final int INPUTS_SHOWN = 10;

    /** The tables break these down; the JSON has every figure of a look. */
    private static final List<Measure> BROKEN_DOWN = List.of(Measure.MEAN_ERROR_MINUTES, Measure.RANGE_COVERAGE);

    /** A line of a table. */
    record Row(String title, List<String> cells) {}

    record Table(Row header, List<Row> rows) {}

    /** For what is the same in every column: which looks there were, and which of them had an ETA. */
    Scorecard any() {
        return columns.get(0);
    }

    String describe() {
        return any().all().looks() + " looks gave " + any().all().estimates() + " estimates for "
                + any().deliveries().size() + " deliveries, of which "
                + any().lateDeliveries().size() + " were late.";
    }

    Table overall() {
        List<Map<Measure, Double>> figures =
                columns.stream().map(Scorecard::figures).toList();
        return new Table(
                header(""),
                Stream.of(Measure.values())
                        .map(measure -> new Row(
                                measure.title(),
                                figures.stream().map(measure::formatIn).toList()))
                        .toList());
    }

    List<Table> breakdowns() {
        List<Table> tables = new ArrayList<>();
        for (Measure measure : BROKEN_DOWN) {
            for (Breakdown breakdown : Breakdown.values()) {
                tables.add(new Table(
                        header(measure.title() + ", " + breakdown.title()),
                        breakdown.slices().stream()
                                .filter(slice -> columns.stream()
                                        .anyMatch(column ->
                                                column.of(breakdown, slice).estimates() > 0))
                                .map(slice -> row(breakdown, slice, measure))
                                .toList()));
            }
        }
        return tables;
    }

    /** The inputs that mattered most, with their shares of what the trees gained. */
    List<Table> inputs() {
        List<Row> rows = model == null
                ? List.of()
                : model.importance().entrySet().stream()
                        .sorted(Map.Entry.<Input, Double>comparingByValue()
                                .reversed()
                                .thenComparing(Map.Entry.comparingByKey()))
                        .limit(INPUTS_SHOWN)
                        .map(input -> new Row(
                                input.getKey().title(), List.of(Numbers.fixed(input.getValue() * 100, 1) + "%")))
                        .toList();
        return rows.isEmpty()
                ? List.of()
                : List.of(new Table(new Row("Inputs that mattered most", List.of("share")), rows));
    }

    private Row header(String title) {
        return new Row(title, columns.stream().map(Scorecard::title).toList());
    }

    /** By the ETA, each column has other looks in a slice. */
    private Row row(Breakdown breakdown, Slice slice, Measure measure) {
        return new Row(
                slice.title()
                        + (breakdown == Breakdown.BY_ETA
                                ? ""
                                : " (" + any().of(breakdown, slice).estimates() + " estimates)"),
                columns.stream()
                        .map(column ->
                                measure.formatIn(column.of(breakdown, slice).figures()))
                        .toList());
    }

    String toText() {
        List<String> tables = new ArrayList<>(List.of(toText(overall(), "")));
        Stream.concat(breakdowns().stream(), inputs().stream()).forEach(table -> tables.add(toText(table, "  ")));
        return String.join(System.lineSeparator(), tables);
    }

    static String toText(Table table, String indent) {
        StringBuilder text = new StringBuilder(line("", table.header()));
        table.rows().forEach(row -> text.append(line(indent, row)));
        return text.toString();
    }

    private static String line(String indent, Row row) {
        StringBuilder line = new StringBuilder("%-42s".formatted(indent + row.title()));
        row.cells().forEach(cell -> line.append("%12s".formatted(cell)));
        return line + System.lineSeparator();
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("deliveries", any().deliveries().size())
                .put("late_deliveries", any().lateDeliveries().size());
        ObjectNode estimators = putCounts(json, any().all()).putObject("estimators");
        for (Scorecard column : columns) {
            ObjectNode estimator = estimators.putObject(column.name());
            putFigures(estimator, column.figures());
            ArrayNode reliability = estimator.putArray("reliability");
            column.chances()
                    .groups()
                    .forEach(group -> reliability
                            .addObject()
                            .put("looks", group.looks())
                            .put("said", rounded(group.said()))
                            .put("late", rounded(group.late())));
            for (Breakdown breakdown : Breakdown.values()) {
                ObjectNode slices = estimator.putObject(breakdown.label());
                for (Slice slice : breakdown.slices()) {
                    LookTally tally = column.of(breakdown, slice);
                    putFigures(putCounts(slices.putObject(slice.label()), tally), tally.figures());
                }
            }
        }
        return json;
    }

    private static ObjectNode putCounts(ObjectNode json, LookTally tally) {
        return json.put("looks", tally.looks()).put("estimates", tally.estimates());
    }

    private static void putFigures(ObjectNode json, Map<Measure, Double> figures) {
        figures.forEach((measure, value) -> json.put(measure.label(), value.isNaN() ? null : rounded(value)));
    }

    private static double rounded(double value) {
        return Math.round(value * 1e4) / 1e4;
    }
}
