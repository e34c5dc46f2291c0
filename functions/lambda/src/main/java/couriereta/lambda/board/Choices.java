package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How many deliveries each of the page's buttons would list, with the other filters as they are. */
record Choices(Map<String, Long> levels, long noEta, long savable, long silent) {
    static Choices of(List<EtaRow> rows, Filter filter) {
        Map<String, Long> levels = new LinkedHashMap<>();
        for (RiskLevel level : RiskLevel.values()) {
            levels.put(level.label(), count(rows, filter.with(level)));
        }
        return new Choices(
                levels,
                count(rows, filter.with(Set.of(Signal.NONE))),
                count(rows, filter.with(SlaStatus.AT_RISK)),
                count(rows, filter.with(Set.of(Signal.STALE, Signal.LOST, Signal.FAULTY))));
    }

    private static long count(List<EtaRow> rows, Filter filter) {
        return rows.stream().filter(filter::admits).count();
    }
}
