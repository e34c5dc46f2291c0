package couriereta.simulator;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import couriereta.route.Closing;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a pipeline with the default settings must count, named as in replay's report. A reason that never occurred is
 * left out.
 *
 * @param closings how many attempts ended with each {@code status}. Replay's report has no such count.
 */
@JsonNaming(SnakeCaseStrategy.class)
public record TrueCounts(
        long records,
        Map<String, Long> outcomes,
        Map<String, Long> rejectedByReason,
        long late,
        Map<String, Long> closings) {
    static TrueCounts of(long records, Map<ExpectedVerdict, Long> fates, Map<Closing.Kind, Long> endings) {
        Map<String, Long> outcomes = new LinkedHashMap<>();
        for (String outcome : new String[] {"accepted", "duplicate", "idle", "rejected", "ignored", "empty"}) {
            outcomes.put(outcome, 0L);
        }
        Map<String, Long> reasons = new TreeMap<>();
        fates.forEach((fate, count) -> {
            String name = fate.name().toLowerCase(Locale.ROOT);
            switch (fate) {
                case ACCEPTED, LATE -> outcomes.merge("accepted", count, Long::sum);
                case DUPLICATE, IDLE, EMPTY -> outcomes.put(name, count);
                default -> {
                    outcomes.merge("rejected", count, Long::sum);
                    reasons.put(name, count);
                }
            }
        });
        Map<String, Long> closings = new LinkedHashMap<>();
        Stream.of(Closing.Kind.DELIVERED, Closing.Kind.FAILED, Closing.Kind.CANCELLED)
                .forEach(kind -> closings.put(kind.label(), endings.getOrDefault(kind, 0L)));
        return new TrueCounts(records, outcomes, reasons, fates.getOrDefault(ExpectedVerdict.LATE, 0L), closings);
    }
}
