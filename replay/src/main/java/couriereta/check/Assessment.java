package couriereta.check;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether a fleet would work, and why not. It is also what {@code check --json} prints; a figure is null where the sample
 * gives none.
 *
 * @param whole false if only the start of the file was read
 * @param ignored messages that the mapping says are no fixes
 * @param schemas how many fixes each has read
 * @param rejections the commonest first
 * @param openStops without the {@code plannedStops}, which were never today's work
 * @param closedOrders those that closed during the sample, and whose visit it could have shown
 * @param findings the fatal ones first
 */
public record Assessment(
        long records,
        long fixes,
        long ignored,
        boolean whole,
        int couriers,
        Map<String, Long> schemas,
        double acceptedShare,
        double duplicateShare,
        double idleShare,
        double rejectedShare,
        List<Rejected> rejections,
        @Nullable Double fixIntervalSeconds,
        @Nullable Double clockOffsetSeconds,
        int openStops,
        int plannedStops,
        @Nullable Double etaShare,
        int closedOrders,
        @Nullable Double visitShare,
        List<Finding> findings,
        @Nullable String draftMapping) {

    /** The fixes that were rejected for one reason. */
    public record Rejected(String reason, long count, String example, String cure) {}

    @JsonProperty
    public boolean wouldWork() {
        return findings.stream().noneMatch(Finding::fatal);
    }
}
