package couriereta.lambda.events;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Any number of escalations as a few lines of plain text: the worst one by one, and the others in sum. */
public final class Digest {
    private static final int MOST_NAMED = 5;
    private static final int MOST_GROUPS = 3;

    private static final Comparator<Escalation> WORST_FIRST = Comparator.comparing(Escalation::level)
            .thenComparingDouble(Escalation::minutesOver)
            .reversed()
            .thenComparing(Escalation::deliveryId);

    private Digest() {}

    /** A delivery is told once, as it last stood. */
    public static List<String> of(Collection<Escalation> escalations) {
        List<Escalation> latest = escalations.stream()
                .collect(Collectors.toMap(
                        Escalation::deliveryId,
                        Function.identity(),
                        BinaryOperator.maxBy(Comparator.comparing(Escalation::time))))
                .values()
                .stream()
                .sorted(WORST_FIRST)
                .toList();
        // A summary of one would be no shorter than its line.
        int named = latest.size() <= MOST_NAMED + 1 ? latest.size() : MOST_NAMED;
        List<String> lines = new ArrayList<>(
                latest.subList(0, named).stream().map(Escalation::line).toList());
        if (named < latest.size()) {
            List<Escalation> rest = latest.subList(named, latest.size());
            lines.add(String.format(
                    Locale.ROOT,
                    "And %,d more: %s. By cause: %s. By zone: %s.",
                    rest.size(),
                    commonest(rest, one -> one.level().label()),
                    commonest(rest, one -> one.cause().label().replace('_', ' ')),
                    commonest(rest, one -> Escalation.shown(one.zone()))));
        }
        return lines;
    }

    private static String commonest(List<Escalation> all, Function<Escalation, String> group) {
        Map<String, Long> counts =
                all.stream().collect(Collectors.groupingBy(group, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_GROUPS)
                .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
                .collect(Collectors.joining(", ", "", counts.size() > MOST_GROUPS ? " and others" : ""));
    }
}
