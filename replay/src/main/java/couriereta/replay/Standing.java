package couriereta.replay;

import couriereta.estimate.EtaRow;
import couriereta.estimate.SlaStatus;
import couriereta.replay.files.DeliverySpan;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a delivery stands when the replay ends: by its row if it is still open, and by {@code delivered_at} if not.
 *
 * @param state in words, for the summary
 */
record Standing(String deliveryId, String zone, Outcome outcome, double minutesOver, String state) {

    /** Worst first. */
    enum Outcome {
        NOT_ON_TIME,
        /** Not known to be late, but open without an ETA, or finished without ever having had one. */
        NO_ETA,
        ON_TIME
    }

    /** Of every delivery that was active at some time from start to end, worst first. */
    static List<Standing> of(
            List<DeliverySpan> spans, Collection<EtaRow> rows, Set<String> withEta, Instant start, Instant end) {
        Map<String, DeliverySpan> lastSpans = new HashMap<>();
        for (DeliverySpan span : spans) {
            if (span.end().isAfter(start) && !span.end().isAfter(end)) {
                lastSpans.merge(
                        span.delivery().id(), span, (one, other) -> one.end().isAfter(other.end()) ? one : other);
            }
        }
        Map<String, Standing> standings = new HashMap<>();
        lastSpans.forEach(
                (id, span) -> standings.put(id, delivered(span.delivery(), span.end(), withEta.contains(id))));
        // A row can outlast its delivery, while refresh doubts that so many have finished at once.
        Set<String> open = spans.stream()
                .filter(span -> span.activeAt(end))
                .map(span -> span.delivery().id())
                .collect(Collectors.toSet());
        rows.stream()
                .filter(row -> open.contains(row.deliveryId()))
                .forEach(row -> standings.put(row.deliveryId(), open(row)));
        return standings.values().stream()
                .sorted(Comparator.comparing(Standing::outcome)
                        .thenComparingDouble(standing -> -standing.minutesOver())
                        .thenComparing(Standing::deliveryId))
                .toList();
    }

    private static Standing delivered(Delivery delivery, Instant at, boolean hadEta) {
        double minutesOver =
                Math.max(0, Duration.between(delivery.promise(), at).toMillis() / 60_000.0);
        return new Standing(
                delivery.id(),
                delivery.zone(),
                minutesOver > 0 ? Outcome.NOT_ON_TIME : hadEta ? Outcome.ON_TIME : Outcome.NO_ETA,
                minutesOver,
                "delivered");
    }

    private static Standing open(EtaRow row) {
        return new Standing(
                row.deliveryId(),
                row.zone(),
                outcomeOf(row),
                row.minutesOver(),
                (row.stop().arrivedAt() == null ? "open, " : "arrived, ")
                        + row.level().label() + ", signal " + row.signal().label());
    }

    private static Outcome outcomeOf(EtaRow row) {
        if (row.forecast() == null && !row.isOverdue()) {
            return Outcome.NO_ETA;
        }
        return row.slaStatus() == SlaStatus.ON_TIME ? Outcome.ON_TIME : Outcome.NOT_ON_TIME;
    }
}
