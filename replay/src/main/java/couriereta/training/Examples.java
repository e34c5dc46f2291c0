package couriereta.training;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All the looks at a few deliveries, to plot one of them. */
final class Examples {
    private static final int DELIVERIES = 15;
    private static final int MOST_LOOKS = 600;

    private final DeliverySample<List<Look>> sample = new DeliverySample<>(DELIVERIES);
    private final Map<Integer, List<Look>> byNumber = new HashMap<>();

    /** For a delivery's first look with an ETA. */
    void start(Look look) {
        sample.offer(look.completed(), new ArrayList<>(List.of(look)));
        byNumber.clear();
        sample.values().forEach(looks -> byNumber.put(looks.get(0).completed().number(), looks));
    }

    void extend(Look look) {
        List<Look> looks = byNumber.get(look.completed().number());
        if (looks != null && looks.size() < MOST_LOOKS) {
            looks.add(look);
        }
    }

    /** Chosen by its length alone, so that it flatters no estimator. */
    List<Look> ofMedianLength() {
        List<List<Look>> sorted = sample.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        return sorted.get(sorted.size() / 2);
    }
}
