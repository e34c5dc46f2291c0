package couriereta.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What rows said of the chance of being late, before their promises, and how they ended. */
final class Chances {
    private static final int TENTHS = 10;

    /** The looks whose probability lay in one tenth. Both figures are shares. */
    record Group(long looks, double said, double late) {}

    /** A flag that went by the probability alone, from some threshold. */
    record Choice(double precision, double recall) {}

    /** By the percentage that the row shows. */
    private final long[] looks = new long[101];

    private final long[] late = new long[101];

    void add(Look look) {
        Double chance = look.row().lateProbability();
        if (chance != null && look.isBeforePromise()) {
            int percent = (int) Math.round(chance * 100);
            looks[percent]++;
            late[percent] += look.endsLate() ? 1 : 0;
        }
    }

    /** Without the empty ones. */
    List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        for (int tenth = 0; tenth < TENTHS; tenth++) {
            int from = tenth * TENTHS;
            int to = tenth == TENTHS - 1 ? looks.length : from + TENTHS;
            long count = sum(looks, from, to);
            if (count > 0) {
                double said = IntStream.range(from, to)
                        .mapToDouble(percent -> looks[percent] * percent / 100.0)
                        .sum();
                groups.add(new Group(count, said / count, (double) sum(late, from, to) / count));
            }
        }
        return groups;
    }

    /** The mean distance between what a group said and how it ended; NaN of nothing. */
    double gap() {
        return groups().stream()
                        .mapToDouble(group -> group.looks() * Math.abs(group.said() - group.late()))
                        .sum()
                / sum(looks, 0, looks.length);
    }

    /** From the lowest threshold to the highest; none without a late delivery. */
    List<Choice> choices() {
        long allLate = sum(late, 0, late.length);
        return IntStream.range(0, looks.length)
                .filter(from -> allLate > 0 && looks[from] > 0)
                .mapToObj(from -> {
                    double caught = (double) sum(late, from, late.length);
                    return new Choice(caught / sum(looks, from, looks.length), caught / allLate);
                })
                .toList();
    }

    private static long sum(long[] counts, int from, int to) {
        return Arrays.stream(counts, from, to).sum();
    }
}
