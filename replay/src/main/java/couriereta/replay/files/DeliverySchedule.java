package couriereta.replay.files;

import couriereta.route.Delivery;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** Plays a deliveries file forward in time: which rows enter and leave {@code active_deliveries}, and when. */
public final class DeliverySchedule {
    /** No id is in both. */
    public record Changes(List<Delivery> put, Set<String> removed) {}

    private final Queue<DeliverySpan> upcoming = new PriorityQueue<>(Comparator.comparing(DeliverySpan::start));
    private final Queue<DeliverySpan> active = new PriorityQueue<>(Comparator.comparing(DeliverySpan::end));

    public DeliverySchedule(List<DeliverySpan> spans) {
        upcoming.addAll(spans);
    }

    /** What changed since the previous call. */
    public Changes advanceTo(Instant now) {
        Set<String> removed = new HashSet<>();
        while (!active.isEmpty() && !active.element().activeAt(now)) {
            removed.add(active.remove().delivery().id());
        }
        Map<String, Delivery> put = new LinkedHashMap<>();
        while (!upcoming.isEmpty() && !upcoming.element().start().isAfter(now)) {
            DeliverySpan span = upcoming.remove();
            if (span.activeAt(now)) {
                active.add(span);
                put.put(span.delivery().id(), span.delivery());
            }
        }
        removed.removeAll(put.keySet());
        return new Changes(List.copyOf(put.values()), removed);
    }

    public boolean hasActive() {
        return !active.isEmpty();
    }

    /** {@link Instant#MAX} if nothing more will change. */
    public Instant nextChange() {
        Instant start = upcoming.isEmpty() ? Instant.MAX : upcoming.element().start();
        Instant end = active.isEmpty() ? Instant.MAX : active.element().end();
        return start.isBefore(end) ? start : end;
    }
}
