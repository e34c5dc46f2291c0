package couriereta.replay.accuracy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Scorer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Estimators side by side, on the same trips. */
record Comparison(List<Trip> trips, List<Column> columns) {
    /** One estimator's results. */
    record Column(String name, List<ScoredTrip> scored, Map<Measure, Double> figures) {
        static Column of(String name, Scorer scorer, List<Trip> trips) {
            List<ScoredTrip> scored = ScoredTrip.all(trips, scorer);
            Map<Measure, Double> figures = new EnumMap<>(Measure.class);
            Stream.of(Measure.values()).forEach(measure -> figures.put(measure, measure.of(scored)));
            return new Column(name, scored, figures);
        }

        double figure(Measure measure) {
            return figures.getOrDefault(measure, Double.NaN);
        }
    }

    /** A line of the table. */
    record Row(String title, List<String> cells) {}

    long late() {
        return trips.stream().filter(Trip::wasLate).count();
    }

    int estimates() {
        return trips.stream().mapToInt(trip -> trip.moments().size()).sum();
    }

    String describe() {
        return estimates() + " estimates for " + trips.size() + " deliveries, of which " + late() + " were late.";
    }

    Row header() {
        return new Row("", columns.stream().map(Column::name).toList());
    }

    List<Row> rows() {
        return Stream.of(Measure.values())
                .map(measure -> new Row(
                        measure.title(),
                        columns.stream()
                                .map(column -> measure.format(column.figure(measure)))
                                .toList()))
                .toList();
    }

    String toTable() {
        StringBuilder table = new StringBuilder();
        Stream.concat(Stream.of(header()), rows().stream()).forEach(row -> {
            table.append("%-40s".formatted(row.title()));
            row.cells().forEach(cell -> table.append("%12s".formatted(cell)));
            table.append(System.lineSeparator());
        });
        return table.toString();
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("deliveries", trips.size())
                .put("late_deliveries", late())
                .put("estimates", estimates());
        ObjectNode estimators = json.putObject("estimators");
        for (Column column : columns) {
            ObjectNode figures = estimators.putObject(column.name());
            column.figures()
                    .forEach((measure, value) ->
                            figures.put(measure.label(), value.isNaN() ? null : Math.round(value * 1e4) / 1e4));
        }
        return json;
    }
}
