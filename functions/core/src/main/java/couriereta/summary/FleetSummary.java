package couriereta.summary;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Signal;
import couriereta.geo.Position;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a fleet, or a part of it, is doing, and under which keys its rows are found.
 *
 * @param counts how many rows have each outlook
 * @param holders by the folded id of a courier, idle ones too, or of a stand-in
 * @param followed the couriers who have a stop with an ETA
 * @param silent those of them without a live signal
 */
public record FleetSummary(Map<Outlook, Long> counts, Map<String, Holder> holders, int followed, int silent) {
    public static final FleetSummary EMPTY = new FleetSummary(Map.of(), Map.of(), 0, 0);

    /** {@code zones} are those of their stops. Only a courier with a live signal has a {@code position}. */
    public record Holder(Set<String> zones, @Nullable Position position, Instant lastReceivedAt) {}

    public static FleetSummary of(Collection<EtaRow> rows, Map<String, Holder> holders) {
        Map<String, Boolean> isLive = rows.stream()
                .filter(row -> row.forecast() != null)
                .collect(Collectors.toMap(
                        row -> Objects.requireNonNull(row.courierId()),
                        row -> row.signal() == Signal.LIVE,
                        Boolean::logicalOr));
        int silent = (int) isLive.values().stream().filter(live -> !live).count();
        return new FleetSummary(count(rows), holders, isLive.size(), silent);
    }

    public static Map<Outlook, Long> count(Collection<EtaRow> rows) {
        return rows.stream().collect(Collectors.groupingBy(Outlook::of, HashMap::new, Collectors.counting()));
    }

    /** Where both have a holder, the other's stands. */
    public FleetSummary plus(FleetSummary other) {
        Map<Outlook, Long> sum = new HashMap<>(counts);
        other.counts.forEach((outlook, count) -> sum.merge(outlook, count, Long::sum));
        Map<String, Holder> all = new HashMap<>(holders);
        all.putAll(other.holders);
        return new FleetSummary(sum, all, followed + other.followed, silent + other.silent);
    }

    public long deliveries() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
