package couriereta.lambda;

import static couriereta.lambda.CalibrationFile.list;
import static couriereta.lambda.CalibrationFile.number;
import static couriereta.lambda.CalibrationFile.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.Priors;
import couriereta.estimate.TrainingRange;
import couriereta.text.Ids;
import couriereta.text.Timestamps;
import couriereta.trees.Forest;
import couriereta.trees.Tree;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code model} of a calibration file. What is wrong with one is an {@link IllegalArgumentException}. */
final class ModelJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Its files do not say what they learned. They have always been scored against {@code delivered_at}. */
    private static final LearnedModel.Recipe FORMAT_2 = new LearnedModel.Recipe(Priors.WEAK, false, false, false);

    private static final String ARRIVAL = "arrival";
    private static final String DELIVERED_AT = "delivered_at";

    /** The file's inputs, in its order. */
    private final List<Input> inputs;

    private ModelJson(List<Input> inputs) {
        this.inputs = inputs;
    }

    static LearnedModel read(JsonNode model, boolean format2) {
        List<Input> inputs = new ArrayList<>();
        Map<Input, Double> importance = new EnumMap<>(Input.class);
        Map<Input, Float> most = new EnumMap<>(Input.class);
        for (JsonNode entry : list(model, "inputs")) {
            Input input = inputNamed(text(entry, "name"));
            inputs.add(input);
            importance.put(input, number(entry, "importance"));
            if (entry.has("most_seen")) {
                most.put(input, finite(entry.get("most_seen")));
            }
        }
        TrainingRange seen = new TrainingRange(
                list(model, "cells")
                        .valueStream()
                        .map(cell -> new TrainingRange.Cell((int) finite(cell.path(0)), (int) finite(cell.path(1))))
                        .collect(Collectors.toSet()),
                most,
                list(model, "vehicles").valueStream().map(ModelJson::finite).collect(Collectors.toSet()));
        ModelJson reader = new ModelJson(inputs);
        return new LearnedModel(
                format2
                        ? FORMAT_2
                        : LearnedModel.Recipe.current(
                                learnedArrivals(text(model, "learned")), ofScans(model.path("scans_only"))),
                number(model, "urban_factor"),
                Duration.ofMillis(Math.round(number(model, "door_seconds") * 1000)),
                learnedUntil(text(model, "learned_until")),
                seen,
                reader.forest(model.path("earliest")),
                reader.forest(model.path("likely")),
                reader.forest(model.path("latest")),
                importance);
    }

    private static boolean learnedArrivals(String text) {
        if (!text.equals(ARRIVAL) && !text.equals(DELIVERED_AT)) {
            throw new IllegalArgumentException(
                    "learned " + Ids.printable(text) + " is neither arrival nor delivered_at");
        }
        return text.equals(ARRIVAL);
    }

    private static boolean ofScans(JsonNode value) {
        if (!value.isBoolean()) {
            throw new IllegalArgumentException("scans_only must be true or false");
        }
        return value.booleanValue();
    }

    private static Instant learnedUntil(String text) {
        Instant time = Timestamps.parse(text, ZoneOffset.UTC, Instant.EPOCH);
        if (time == null) {
            throw new IllegalArgumentException("learned_until " + Ids.printable(text) + " is not a time");
        }
        return time;
    }

    private static Input inputNamed(String name) {
        return Stream.of(Input.values())
                .filter(input -> input.label().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the model has the input " + Ids.printable(name) + ", which this version does not know"));
    }

    private Forest forest(JsonNode forest) {
        return new Forest(
                finite(forest.path("base")),
                list(forest, "trees").valueStream().map(this::tree).toList());
    }

    private Tree tree(JsonNode node) {
        if (!node.isArray()) {
            return new Tree.Leaf(finite(node));
        }
        int input = node.path(0).canConvertToExactIntegral() && node.path(0).canConvertToInt()
                ? node.get(0).intValue()
                : -1;
        if (node.size() != 4 || input < 0 || input >= inputs.size()) {
            throw new IllegalArgumentException("the model has a split that is not [input, threshold, below, above]");
        }
        return new Tree.Split(inputs.get(input).place(), finite(node.get(1)), tree(node.get(2)), tree(node.get(3)));
    }

    private static float finite(JsonNode value) {
        if (!value.isNumber() || !Float.isFinite(value.floatValue())) {
            throw new IllegalArgumentException(
                    "the model " + (value.isMissingNode() ? "lacks a number" : "has " + value + " in place of a number")
                            + "; calibrate again");
        }
        return value.floatValue();
    }

    /** Each tree is one line. */
    static ObjectNode write(LearnedModel model) {
        ObjectNode json = NODES.objectNode()
                .put("learned", model.recipe().ofArrivals() ? ARRIVAL : DELIVERED_AT)
                .put("scans_only", model.recipe().ofScans())
                .put("learned_until", model.learnedUntil().toString())
                .put("urban_factor", model.urbanFactor())
                .put("door_seconds", model.doorTime().toMillis() / 1000.0);
        ArrayNode inputs = json.putArray("inputs");
        for (Input input : Input.values()) {
            ObjectNode entry = NODES.objectNode()
                    .put("name", input.label())
                    .put("importance", model.importance().getOrDefault(input, 0.0));
            Optional.ofNullable(model.seen().most().get(input)).ifPresent(most -> entry.put("most_seen", most));
            inputs.addRawValue(new RawValue(entry.toString()));
        }
        model.seen().vehicles().stream().sorted().forEach(json.putArray("vehicles")::add);
        ArrayNode cells = json.putArray("cells");
        model.seen().cells().stream()
                .sorted(Comparator.comparingInt(TrainingRange.Cell::north).thenComparingInt(TrainingRange.Cell::east))
                .forEach(cell -> cells.addRawValue(
                        new RawValue(List.of(cell.north(), cell.east()).toString())));
        write(model.earliest(), json.putObject("earliest"));
        write(model.likely(), json.putObject("likely"));
        write(model.latest(), json.putObject("latest"));
        return json;
    }

    private static void write(Forest forest, ObjectNode json) {
        ArrayNode trees = json.put("base", forest.base()).putArray("trees");
        forest.trees()
                .forEach(tree -> trees.addRawValue(new RawValue(write(tree).toString())));
    }

    private static JsonNode write(Tree tree) {
        return tree instanceof Tree.Split split
                ? NODES.arrayNode()
                        .add(split.input())
                        .add(split.threshold())
                        .add(write(split.below()))
                        .add(write(split.above()))
                : NODES.numberNode(((Tree.Leaf) tree).value());
    }
}
