package couriereta.replay.accuracy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.Estimator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model of the earlier deliveries, tried on the later ones beside what it would replace.
 *
 * @param current null if no calibration is in use, or if it has seen these deliveries
 */
record Trial(
        Holdout.Split split,
        HeldOut classic,
        HeldOut unlearned,
        @Nullable HeldOut current,
        HeldOut learned,
        Calibration tried) {
    /** Played before the first look that counts, so that couriers have the habits of their whole shift. */
    private static final Duration RUN_UP = Duration.ofHours(12);

    static Trial of(TrainingData trainingData, Holdout.Split split, Calibration inUse, Calibration tried) {
        List<Dispatcher> dispatchers = new ArrayList<>();
        int first = trainingData.delivery(split.learnedFrom()).number();
        Entrant entrant = (name, title, kind, calibration) -> {
            HeldOut column = new HeldOut(name, title, first, trainingData.seenArrivals());
            dispatchers.add(trainingData.recording().dispatcher(kind, calibration, column::add));
            return column;
        };
        Trial trial = new Trial(
                split,
                entrant.enter("classic", "classic", Estimator.Kind.CLASSIC, Calibration.NONE),
                entrant.enter("before", "unlearned", Estimator.Kind.ADAPTIVE, Calibration.NONE),
                inUse.equals(Calibration.NONE) || !split.fairToCurrent()
                        ? null
                        : entrant.enter("current", "current", Estimator.Kind.ADAPTIVE, inUse),
                entrant.enter("after", "new", Estimator.Kind.ADAPTIVE, tried),
                tried);
        Instant firstLook = Collections.min(trainingData.deliveries().stream()
                .skip(split.learnedFrom())
                .map(FlagHistory::since)
                .toList());
        trainingData.recording().playFrom(firstLook.minus(RUN_UP), "Trying (4 of 5)", dispatchers);
        return trial;
    }

    private interface Entrant {
        HeldOut enter(String name, String title, Estimator.Kind kind, Calibration calibration);
    }

    Comparison comparison() {
        return compare(HeldOut::toDelivery);
    }

    String toText() {
        Comparison comparison = comparison();
        return "Tried on the latest deliveries after learning from the earliest %d: %s%n%n%s"
                .formatted(split.learnedFrom(), comparison.describe(), comparison.toText());
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("learned_from", split.learnedFrom());
        json.set("held_out", comparison().toJson());
        return json.set("held_out_arrivals", compare(HeldOut::toDoor).toJson());
    }

    private Comparison compare(Function<HeldOut, Scorecard> truth) {
        return new Comparison(
                Stream.of(classic, unlearned, current, learned)
                        .filter(Objects::nonNull)
                        .map(truth)
                        .toList(),
                tried.model());
    }
}
