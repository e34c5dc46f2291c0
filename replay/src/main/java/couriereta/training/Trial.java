package couriereta.training;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import couriereta.warnings.ShiftFigures;
import couriereta.warnings.ShiftScorer;
import couriereta.warnings.WarningLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model of the earlier days, tried on the later ones beside what it would replace. */
record Trial(
        TrainingData data,
        Holdout.Split split,
        Calibration tried,
        Map<Column, HeldOut> etas,
        Map<Column, ShiftFigures> shifts) {
    /** Played before the first look that counts, so that couriers have the habits of their whole shift. */
    private static final Duration RUN_UP = Duration.ofHours(12);

    enum Column {
        CLASSIC("classic", "classic", "the classic estimator"),
        UNLEARNED("before", "unlearned", "no model"),
        /** Absent if no calibration is in use, or if it has seen these deliveries. */
        CURRENT("current", "current", "the current model"),
        NEW("after", "new", "the new model");

        private final String key;
        private final String title;
        private final String phrase;

        Column(String key, String title, String phrase) {
            this.key = key;
            this.title = title;
            this.phrase = phrase;
        }
    }

    static Trial of(TrainingData data, Holdout.Split split, Calibration inUse, Calibration tried) {
        Map<Column, Calibration> calibrations = new EnumMap<>(
                Map.of(Column.CLASSIC, Calibration.NONE, Column.UNLEARNED, Calibration.NONE, Column.NEW, tried));
        if (!inUse.equals(Calibration.NONE) && split.fairToCurrent()) {
            calibrations.put(Column.CURRENT, inUse);
        }
        List<Dispatcher> dispatchers = new ArrayList<>();
        Map<Column, HeldOut> etas = new EnumMap<>(Column.class);
        Map<Column, WarningLog> logs = new EnumMap<>(Column.class);
        calibrations.forEach((column, calibration) -> {
            HeldOut looks = new HeldOut(
                    column.key, column.title, data.delivery(split.learnedFrom()).number());
            Estimator.Kind kind = column == Column.CLASSIC ? Estimator.Kind.CLASSIC : Estimator.Kind.ADAPTIVE;
            Dispatcher dispatcher = data.recording().dispatcher(kind, calibration, looks::add);
            dispatchers.add(dispatcher);
            etas.put(column, looks);
            logs.put(column, dispatcher.listen());
        });
        Instant firstLook = Collections.min(data.deliveries().stream()
                .skip(split.learnedFrom())
                .map(FlagHistory::since)
                .toList());
        data.recording().playFrom(firstLook.minus(RUN_UP), "Trying (4 of 5)", dispatchers);
        ShiftScorer scorer = data.recording().truth().scorerAfter(data.endOf(split.learnedFrom()));
        Map<Column, ShiftFigures> shifts = new EnumMap<>(Column.class);
        logs.forEach((column, log) -> shifts.put(column, scorer.score(log)));
        return new Trial(data, split, tried, etas, shifts);
    }

    @Nullable
    Contender contender(Column column) {
        HeldOut looks = etas.get(column);
        return looks == null
                ? null
                : new Contender(column.phrase, looks.against(data.target()), requireNonNull(shifts.get(column)));
    }

    int learnedDays() {
        return data.days().before(split.learnedFrom());
    }

    int heldOutDays() {
        return data.days().count() - learnedDays();
    }

    /** Against what the model learns. */
    Comparison comparison() {
        return compare(data.target());
    }

    ShiftComparison shiftComparison() {
        Map<String, ShiftFigures> byTitle = new LinkedHashMap<>();
        shifts.forEach((column, figures) -> byTitle.put(column.title, figures));
        return ShiftComparison.of(byTitle);
    }

    /** The data and its dates, for people. */
    String describe() {
        int count = data.deliveries().size();
        return "The data has %d deliveries of %s. A model of the first %d was tried on the other %d, %s.%s"
                .formatted(
                        count,
                        data.days().describe(),
                        split.learnedFrom(),
                        count - split.learnedFrom(),
                        heldOutDays() == 0
                                ? "of the same day"
                                : "of the last " + (heldOutDays() == 1 ? "day" : heldOutDays() + " days"),
                        data.target() == Target.ARRIVAL ? " " + Target.OF_ARRIVALS : "");
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("learned_from", split.learnedFrom())
                .put("first_day", data.days().first().toString())
                .put("last_day", data.days().last().toString())
                .put("learned_days", learnedDays())
                .put("held_out_days", heldOutDays())
                .put("judged_by", data.target() == Target.ARRIVAL ? "held_out_arrivals" : "held_out");
        json.set("held_out", compare(Target.DELIVERED_AT).toJson());
        json.set("held_out_arrivals", compare(Target.ARRIVAL).toJson());
        Map<String, ShiftFigures> byKey = new LinkedHashMap<>();
        shifts.forEach((column, figures) -> byKey.put(column.key, figures));
        ShiftComparison.of(byKey).addTo(json);
        return json;
    }

    private Comparison compare(Target target) {
        return new Comparison(
                etas.values().stream().map(looks -> looks.against(target)).toList(), tried.model());
    }
}
