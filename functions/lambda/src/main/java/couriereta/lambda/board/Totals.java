package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts of some deliveries.
 *
 * @param name of their zone or client, if they are grouped by one
 * @param noEta without an ETA, whatever their level; never among {@code onTime} or the level {@code ok}
 * @param savable at risk, with the promise still ahead and the courier not there yet
 * @param silent with an ETA, but without a live signal
 */
record Totals(
        @Nullable String name,
        int deliveries,
        long onTime,
        long noEta,
        long savable,
        long silent,
        Map<String, Long> levels) {
    static Totals of(@Nullable String name, List<EtaRow> rows) {
        Map<String, Long> levels = new LinkedHashMap<>();
        for (RiskLevel level : RiskLevel.values()) {
            levels.put(level.label(), count(rows, row -> Outlook.countsAs(row, level)));
        }
        return new Totals(
                name,
                rows.size(),
                count(rows, row -> Outlook.countsAs(row, SlaStatus.ON_TIME)),
                count(rows, row -> !Outlook.hasEta(row)),
                count(rows, Outlook::isSavable),
                count(rows, row -> Outlook.hasEta(row) && row.signal() != Signal.LIVE),
                levels);
    }

    /** The lowest share on time first. */
    static List<Totals> by(Function<EtaRow, String> group, List<EtaRow> rows) {
        return rows.stream().collect(Collectors.groupingBy(group)).entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> of(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingDouble(totals -> (double) totals.onTime / totals.deliveries))
                .toList();
    }

    private static long count(List<EtaRow> rows, Predicate<EtaRow> test) {
        return rows.stream().filter(test).count();
    }
}
