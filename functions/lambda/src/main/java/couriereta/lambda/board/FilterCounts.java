package couriereta.lambda.board;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.summary.Outlook;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** How many deliveries each of the page's buttons stands for, with the other filters as they are. */
record FilterCounts(Map<String, Long> levels, long noEta, long savable, long silent) {
    static FilterCounts of(Map<Outlook, Long> counts, Filter filter) {
        Map<String, Long> levels = new LinkedHashMap<>();
        for (RiskLevel level : RiskLevel.values()) {
            levels.put(level.label(), Totals.count(counts, filter.with(level)::admits));
        }
        return new FilterCounts(
                levels,
                Totals.count(counts, filter.with(Set.of(Signal.NONE))::admits),
                Totals.count(counts, filter.with(SlaStatus.AT_RISK)::admits),
                Totals.count(counts, filter.with(Set.of(Signal.STALE, Signal.LOST, Signal.FAULTY))::admits));
    }
}
