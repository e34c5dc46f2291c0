package couriereta.training;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.text.Numbers;
import couriereta.training.Comparison.Row;
import couriereta.training.Comparison.Table;
import couriereta.warnings.ShiftFigures;
import couriereta.warnings.ShiftFigures.Warnings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a shift would be like with each estimator, and with each value of {@code ETA_AT_RISK_PERCENT}.
 *
 * @param byEstimator in the order of the columns
 * @param tried the estimator that {@code byPercent} is of
 */
record ShiftComparison(
        Map<String, ShiftFigures> byEstimator,
        String tried,
        SortedMap<Integer, ShiftFigures> byPercent,
        int percentInUse) {
    private static final JsonMapper JSON = new JsonMapper();

    /** With the value in use alone. */
    static ShiftComparison of(Map<String, ShiftFigures> byEstimator) {
        return new ShiftComparison(byEstimator, "", new TreeMap<>(), 0);
    }

    String describe() {
        ShiftFigures any = byEstimator.values().iterator().next();
        return "What a shift would be like, from " + any.count() + " shifts with " + any.lateStops() + " late stops.";
    }

    List<Table> tables() {
        List<String> percents = byPercent.keySet().stream()
                .map(percent -> percent + (percent == percentInUse ? " (in use)" : ""))
                .toList();
        Table estimators = table(new Row("By estimator", List.copyOf(byEstimator.keySet())), byEstimator.values());
        return percents.isEmpty()
                ? List.of(estimators)
                : List.of(estimators, table(new Row("By ETA_AT_RISK_PERCENT, " + tried, percents), byPercent.values()));
    }

    private static Table table(Row header, Collection<ShiftFigures> columns) {
        List<Row> rows = new ArrayList<>();
        rows.addAll(
                rows("Incidents", columns.stream().map(ShiftFigures::incidents).toList()));
        rows.addAll(rows(
                "Escalations", columns.stream().map(ShiftFigures::escalations).toList()));
        return new Table(header, rows);
    }

    private static List<Row> rows(String kind, List<Warnings> columns) {
        return List.of(
                row(kind + " per shift", columns, one -> fixed(one.perShift(), 2)),
                row(kind + " that were right", columns, one -> percent(one.rightShare())),
                row(kind + ": late stops caught", columns, one -> percent(one.caughtShare())),
                row(kind + ": median warning, min", columns, one -> fixed(one.medianWarningMinutes(), 1)));
    }

    private static Row row(String title, List<Warnings> columns, Function<Warnings, String> cell) {
        return new Row(title, columns.stream().map(cell).toList());
    }

    private static String fixed(@Nullable Double value, int decimals) {
        return value == null ? "-" : Numbers.fixed(value, decimals);
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "-" : Numbers.fixed(100 * share, 1) + "%";
    }

    String toText() {
        return tables().stream()
                .map(table -> Comparison.toText(table, "  "))
                .collect(Collectors.joining(System.lineSeparator()));
    }

    void addTo(ObjectNode json) {
        json.set("shifts", JSON.valueToTree(byEstimator));
        byPercent.forEach((percent, figures) -> json.withArrayProperty("by_at_risk_percent")
                .addObject()
                .put("percent", percent)
                .put("in_use", percent == percentInUse)
                .put("estimator", tried)
                .set("shifts", JSON.valueToTree(figures)));
    }
}
