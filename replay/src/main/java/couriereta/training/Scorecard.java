package couriereta.training;

import couriereta.training.Slice.Breakdown;
import couriereta.training.boosting.Quantiles;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One estimator's results. It grows with the deliveries, but not with the looks. */
final class Scorecard {
    /** The error is kept for each minute of horizon up to this one. */
    static final int LONGEST_PLOTTED_MINUTES = 24 * 60;

    private final String name;
    private final String title;
    private final LookTally all = new LookTally();
    private final Map<Breakdown, Map<Slice, LookTally>> slices = new EnumMap<>(Breakdown.class);
    private final Map<Integer, FlagHistory> flags = new HashMap<>();
    private final Histogram horizons = new Histogram();
    private final long[] estimatesByMinuteLeft = new long[LONGEST_PLOTTED_MINUTES];
    private final long[] errorMillisByMinuteLeft = new long[LONGEST_PLOTTED_MINUTES];
    private final Examples examples = new Examples();
    private final Chances chances = new Chances();

    Scorecard(String name) {
        this(name, name);
    }

    /** The name is its key in JSON, and the title is one word for people. */
    Scorecard(String name, String title) {
        this.name = name;
        this.title = title;
    }

    /** A delivery's looks come in order of time. */
    void add(Look look) {
        all.add(look);
        for (Breakdown breakdown : Breakdown.values()) {
            Slice slice = breakdown.of(look);
            if (slice != null) {
                of(breakdown, slice).add(look);
            }
        }
        if (look.row().forecast() == null) {
            return;
        }
        FlagHistory history = flags.get(look.completed().number());
        if (history == null) {
            history = new FlagHistory(look);
            flags.put(look.completed().number(), history);
            examples.start(look);
        } else {
            examples.extend(look);
        }
        history.add(look);
        chances.add(look);

        Duration left = look.reallyLeft();
        horizons.add(left.toMillis());
        if (left.toMinutes() < LONGEST_PLOTTED_MINUTES) {
            estimatesByMinuteLeft[(int) left.toMinutes()]++;
            errorMillisByMinuteLeft[(int) left.toMinutes()] += Math.abs(look.errorMillis());
        }
    }

    String name() {
        return name;
    }

    String title() {
        return title;
    }

    Chances chances() {
        return chances;
    }

    LookTally all() {
        return all;
    }

    LookTally of(Breakdown breakdown, Slice slice) {
        return slices.computeIfAbsent(breakdown, unseen -> new EnumMap<>(Slice.class))
                .computeIfAbsent(slice, unseen -> new LookTally());
    }

    /** The times really left, at the looks that had an ETA. */
    Histogram horizons() {
        return horizons;
    }

    Examples examples() {
        return examples;
    }

    /** Those that had an ETA, in order of delivery. */
    List<FlagHistory> histories() {
        return flags.values().stream()
                .sorted(Comparator.comparingInt(history -> history.completed().number()))
                .toList();
    }

    List<Completed> deliveries() {
        return histories().stream().map(FlagHistory::completed).toList();
    }

    List<FlagHistory> lateDeliveries() {
        return flags.values().stream()
                .filter(history -> history.completed().wasLate())
                .toList();
    }

    Map<Measure, Double> figures() {
        Map<Measure, Double> figures = all.figures();
        figures.put(
                Measure.MEDIAN_WARNING_MINUTES,
                Quantiles.of(0.5, lateDeliveries().stream().mapToDouble(FlagHistory::warningMinutes)));
        figures.put(Measure.PROBABILITY_GAP, chances.gap());
        figures.put(
                Measure.FLIPS_PER_TRIP,
                flags.values().stream().mapToInt(FlagHistory::flips).average().orElse(Double.NaN));
        return figures;
    }

    /** Of the looks that had from {@code from} to just under {@code to} minutes really left. */
    double meanErrorMinutes(int from, int to) {
        return Arrays.stream(errorMillisByMinuteLeft, from, to).sum()
                / Minutes.MILLIS
                / Arrays.stream(estimatesByMinuteLeft, from, to).sum();
    }
}
