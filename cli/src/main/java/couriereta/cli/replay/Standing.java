package couriereta.cli.replay;

import couriereta.cli.files.DeliverySpan;
import couriereta.estimate.EtaRow;
import couriereta.estimate.SlaStatus;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a delivery stands when the replay ends: by its row if it is still open, and by {@code delivered_at} if not.
 *
 * @param state in words, for the summary
 */
record Standing(String deliveryId, String zone, boolean onTime, double minutesOver, String state) {
    /** Of every delivery that was active at some time from start to end, worst first. */
    static List<Standing> of(List<DeliverySpan> spans, List<EtaRow> rows, Instant start, Instant end) {
        Map<String, DeliverySpan> lastSpans = new HashMap<>();
        for (DeliverySpan span : spans) {
            if (span.end().isAfter(start) && !span.end().isAfter(end)) {
                lastSpans.merge(
                        span.delivery().id(), span, (one, other) -> one.end().isAfter(other.end()) ? one : other);
            }
        }
        Map<String, Standing> standings = new HashMap<>();
        lastSpans.forEach((id, span) -> standings.put(id, delivered(span.delivery(), span.end())));
        rows.forEach(row -> standings.put(row.deliveryId(), open(row)));
        return standings.values().stream()
                .sorted(Comparator.comparing(Standing::onTime)
                        .thenComparingDouble(standing -> -standing.minutesOver())
                        .thenComparing(Standing::deliveryId))
                .toList();
    }

    private static Standing delivered(Delivery delivery, Instant at) {
        double minutesOver =
                Math.max(0, Duration.between(delivery.promise(), at).toMillis() / 60_000.0);
        return new Standing(delivery.id(), delivery.zone(), minutesOver == 0, minutesOver, "delivered");
    }

    private static Standing open(EtaRow row) {
        return new Standing(
                row.deliveryId(),
                row.zone(),
                row.slaStatus() == SlaStatus.ON_TIME,
                row.minutesOver(),
                "open, " + row.level().label() + ", signal " + row.signal().label());
    }
}
