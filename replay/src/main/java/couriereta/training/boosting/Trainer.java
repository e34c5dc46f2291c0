package couriereta.training.boosting;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.EtaRules;
import couriereta.estimate.Input;
import couriereta.estimate.LearnedModel;
import couriereta.estimate.TrainingRange;
import couriereta.replay.Progress;
import couriereta.trees.Forest;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/** Makes models from examples. How many trees help, and how wide the range must be, is found on later ones than they learn from. */
public final class Trainer {

    /** With this many deliveries to check on, an end of the range moves half as far as they suggest. */
    private static final double DOUBT_DELIVERIES = 20;

    private enum Part {
        LIKELY(0.5, 600),
        EARLIEST(0.1, 200),
        LATEST(0.9, 200);

        final double quantile;
        final int mostTrees;

        Part(double quantile, int mostTrees) {
            this.quantile = quantile;
            this.mostTrees = mostTrees;
        }
    }

    private record Size(int trees, float shift) {}

    private final Map<Part, Size> sizes;

    private Trainer(Map<Part, Size> sizes) {
        this.sizes = sizes;
    }

    /** Refuses a machine that cannot train. */
    public static void requireNativeLibrary() {
        Boosting.load();
    }

    /** There is at least one {@code earlier} example. */
    public static Trainer sizedOn(List<Example> earlier, List<Example> later, String task) {
        long checked = later.stream().mapToInt(Example::delivery).distinct().count();
        if (checked == 0) {
            return new Trainer(forEachPart(part -> new Size(1, 0)));
        }
        try (ProgressBar progress = Progress.of(
                task, Stream.of(Part.values()).mapToInt(part -> part.mostTrees).sum())) {
            return new Trainer(forEachPart(part -> {
                Forest forest = Boosting.fit(earlier, part.quantile, part.mostTrees, progress::step)
                        .forest();
                int trees = treesThatHelp(forest, part.quantile, later);
                Forest kept = new Forest(forest.base(), forest.trees().subList(0, trees));
                // Trees fit their own examples too well, so an end that is right for those is too tight for new ones.
                double missed = Quantiles.of(
                        part.quantile,
                        later.stream().mapToDouble(example -> example.missedBy(kept.predict(example.inputs()))));
                return new Size(
                        trees, part == Part.LIKELY ? 0 : (float) (missed * checked / (checked + DOUBT_DELIVERIES)));
            }));
        }
    }

    /** Side by side: the likely time on one core takes about as long as both ends on another. */
    private static <T> Map<Part, T> forEachPart(Function<Part, T> work) {
        return Stream.of(Part.values()).parallel().collect(Collectors.toMap(part -> part, work));
    }

    /** The number of its first trees that has the least pinball loss. */
    private static int treesThatHelp(Forest forest, double quantile, List<Example> unseen) {
        double[] losses = new double[forest.trees().size()];
        for (Example example : unseen) {
            double missed = example.target() - forest.base();
            double weight = example.weight();
            float[] answers = forest.answers(example.inputs());
            for (int at = 0; at < losses.length; at++) {
                missed -= answers[at];
                double off = example.atLeast() ? Math.max(0, missed) : missed;
                losses[at] += weight * Math.max(quantile * off, (quantile - 1) * off);
            }
        }
        return 1
                + IntStream.range(0, losses.length)
                        .boxed()
                        .min(Comparator.comparingDouble(at -> losses[at]))
                        .orElseThrow();
    }

    /** {@code rules} are those that the examples were gathered under, and {@code until} is the last delivery's time. */
    public LearnedModel train(
            List<Example> examples, EtaRules rules, LearnedModel.Recipe recipe, Instant until, String task) {
        try (ProgressBar progress =
                Progress.of(task, sizes.values().stream().mapToInt(Size::trees).sum())) {
            Map<Part, Boosting.Fit> fits = forEachPart(
                    part -> Boosting.fit(examples, part.quantile, sizeOf(part).trees(), progress::step));
            Function<Part, Forest> shifted = part -> {
                Forest forest = requireNonNull(fits.get(part)).forest();
                return new Forest(forest.base() + sizeOf(part).shift(), forest.trees());
            };
            return new LearnedModel(
                    recipe,
                    rules.urbanFactor(),
                    rules.doorTime(),
                    until,
                    TrainingRange.in(examples.stream().map(Example::inputs).toList()),
                    shifted.apply(Part.EARLIEST),
                    shifted.apply(Part.LIKELY),
                    shifted.apply(Part.LATEST),
                    sharesOf(requireNonNull(fits.get(Part.LIKELY)).gains()));
        }
    }

    private Size sizeOf(Part part) {
        return requireNonNull(sizes.get(part));
    }

    private static Map<Input, Double> sharesOf(Map<Input, Double> gains) {
        double total = Math.max(
                Double.MIN_NORMAL,
                gains.values().stream().mapToDouble(Double::doubleValue).sum());
        return gains.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, gain -> Math.round(gain.getValue() / total * 1e4) / 1e4));
    }
}
