package couriereta.replay.accuracy;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Quantiles by nearest rank; NaN of nothing. */
final class Quantiles {
    private record Weighted(double value, double weight) {}

    private Quantiles() {}

    static <T> double of(double share, Collection<T> items, ToDoubleFunction<T> value) {
        return weighted(share, items, value, item -> 1);
    }

    static <T> double weighted(
            double share, Collection<T> items, ToDoubleFunction<T> value, ToDoubleFunction<T> weight) {
        List<Weighted> sorted = items.stream()
                .map(item -> new Weighted(value.applyAsDouble(item), weight.applyAsDouble(item)))
                .sorted(Comparator.comparingDouble(Weighted::value))
                .toList();
        double wanted = share * sorted.stream().mapToDouble(Weighted::weight).sum();
        double passed = 0;
        double found = Double.NaN;
        for (Weighted next : sorted) {
            found = next.value();
            passed += next.weight();
            if (passed >= wanted) {
                break;
            }
        }
        return found;
    }
}
