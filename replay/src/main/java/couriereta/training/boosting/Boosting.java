package couriereta.training.boosting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.estimate.Input;
import couriereta.settings.UsageException;
import couriereta.trees.Forest;
import couriereta.trees.Tree;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** XGBoost's quantile regression, with one recipe for every fleet. */
final class Boosting {
    /** What a fit gives. An input's gain is by how much its splits lowered the loss. */
    record Fit(Forest forest, Map<Input, Double> gains) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int ROUNDS_FOR_EACH_RAISE = 10;

    private Boosting() {}

    /** Loads the native library, so that its absence shows before any work is done. */
    static void load() {
        try {
            new DMatrix(new float[] {0}, 1, 1, Float.NaN).dispose();
        } catch (XGBoostError | LinkageError e) {
            throw new UsageException(
                    "cannot load XGBoost. It needs OpenMP (libgomp1 on Debian, libgomp on Amazon Linux, `brew install libomp` on macOS) and a TMPDIR that allows programs: "
                            + e,
                    e);
        }
    }

    static Fit fit(List<Example> examples, double quantile, int rounds, Runnable afterEachRound) {
        try {
            Booster booster = train(examples, quantile, rounds, afterEachRound);
            try {
                return export(booster);
            } finally {
                booster.dispose();
            }
        } catch (XGBoostError | IOException e) {
            throw new IllegalStateException("XGBoost failed", e);
        }
    }

    static Booster train(List<Example> examples, double quantile, int rounds, Runnable afterEachRound)
            throws XGBoostError {
        long deliveries =
                examples.stream().mapToInt(Example::delivery).distinct().count();
        Map<String, Object> recipe = new HashMap<>();
        recipe.put("objective", "reg:quantileerror");
        recipe.put("quantile_alpha", quantile);
        recipe.put("tree_method", "hist");
        recipe.put("eta", 0.15);
        // The ends of the range need less detail, and every level costs the functions time.
        recipe.put("max_depth", quantile == 0.5 ? 8 : 6);
        recipe.put("colsample_bytree", 0.7);
        // The looks at one delivery are much alike, so a leaf needs those of many.
        double leafDeliveries = Math.max(10, Math.min(30, deliveries / 100.0));
        recipe.put("min_child_weight", leafDeliveries * examples.size() / deliveries);
        // Its own threads spin while they wait for each other, which is ruinous on a busy machine.
        recipe.put("nthread", 1);
        recipe.put("verbosity", 0);
        boolean bounded = examples.stream().anyMatch(Example::atLeast);
        DMatrix matrix = matrixOf(examples);
        try {
            if (bounded) {
                double usual = Quantiles.of(
                        quantile,
                        examples.stream().filter(example -> !example.atLeast()).mapToDouble(Example::target));
                raiseLowerBounds(examples, at -> usual, matrix);
            }
            Booster booster = XGBoost.train(matrix, recipe, 0, Map.of(), null, null);
            for (int round = 0; round < rounds; round++) {
                booster.update(matrix, round);
                if (bounded && round % ROUNDS_FOR_EACH_RAISE == 0) {
                    float[][] answers = booster.predict(matrix);
                    raiseLowerBounds(examples, at -> answers[at][0], matrix);
                }
                afterEachRound.run();
            }
            return booster;
        } finally {
            matrix.dispose();
        }
    }

    /** XGBoost's quantiles know no lower bounds. One that the trees have passed is moved up to their answer, so that it does not pull them back. */
    private static void raiseLowerBounds(List<Example> examples, IntToDoubleFunction answers, DMatrix matrix)
            throws XGBoostError {
        float[] targets = new float[examples.size()];
        for (int at = 0; at < targets.length; at++) {
            Example example = examples.get(at);
            targets[at] = example.atLeast() && answers.applyAsDouble(at) > example.target()
                    ? (float) answers.applyAsDouble(at)
                    : example.target();
        }
        matrix.setLabel(targets);
    }

    static DMatrix matrixOf(List<Example> examples) throws XGBoostError {
        int width = Input.values().length;
        float[] values = new float[examples.size() * width];
        float[] targets = new float[examples.size()];
        float[] weights = new float[examples.size()];
        double mean = examples.stream().mapToDouble(Example::weight).average().orElseThrow();
        for (int at = 0; at < examples.size(); at++) {
            Example example = examples.get(at);
            System.arraycopy(example.inputs(), 0, values, at * width, width);
            targets[at] = example.target();
            weights[at] = (float) (example.weight() / mean);
        }
        DMatrix matrix = new DMatrix(values, examples.size(), width, Float.NaN);
        matrix.setLabel(targets);
        matrix.setWeight(weights);
        return matrix;
    }

    static Fit export(Booster booster) throws XGBoostError, IOException {
        JsonNode learner = JSON.readTree(booster.toByteArray("json")).required("learner");
        double[] gains = new double[Input.values().length];
        List<Tree> trees = learner.requiredAt("/gradient_booster/model/trees")
                .valueStream()
                .map(tree -> nodeOf(tree, 0, gains))
                .toList();
        // A list, as text, with a value for each output.
        float base = JSON.readTree(
                        learner.requiredAt("/learner_model_param/base_score").asText())
                .required(0)
                .floatValue();
        return new Fit(
                new Forest(base, trees),
                Stream.of(Input.values()).collect(Collectors.toMap(input -> input, input -> gains[input.place()])));
    }

    /** XGBoost keeps a leaf's value where a split has its threshold. */
    private static Tree nodeOf(JsonNode tree, int node, double[] gains) {
        float value = tree.required("split_conditions").required(node).floatValue();
        int below = tree.required("left_children").required(node).intValue();
        if (below < 0) {
            return new Tree.Leaf(value);
        }
        int input = tree.required("split_indices").required(node).intValue();
        gains[input] += tree.required("loss_changes").required(node).doubleValue();
        return new Tree.Split(
                input,
                value,
                nodeOf(tree, below, gains),
                nodeOf(tree, tree.required("right_children").required(node).intValue(), gains));
    }
}
