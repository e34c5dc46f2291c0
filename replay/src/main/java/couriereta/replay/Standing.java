package couriereta.replay;

import couriereta.estimate.EtaRow;
import couriereta.estimate.SlaStatus;
import couriereta.local.LocalArchive;
import couriereta.notify.Outcome;
import couriereta.recording.DeliverySpan;
import couriereta.route.StopType;
import couriereta.text.Labelled;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a stop stands when the replay ends: by its row if it is still open, and by its last {@code finished} event if not.
 *
 * @param state in words, for the summary
 */
record Standing(String deliveryId, String zone, boolean pickup, Kind kind, double minutesOver, String state) {
    private static final String FINISHED = """
            SELECT delivery_id, coalesce(epoch_ms(listed_at), 0), zone, stop_type, outcome, minutes_late, unconfirmed
            FROM timeline WHERE type = 'finished'
            QUALIFY row_number() OVER (PARTITION BY delivery_id, listed_at ORDER BY event_at DESC, event_id) = 1""";

    /** Worst first. */
    enum Kind {
        /** Finished late, or open and not on course. */
        NOT_ON_TIME,
        /** Open without an ETA, and not known to be late. */
        NO_ETA,
        ON_TIME,
        FAILED,
        CANCELLED,
        UNKNOWN,
        /** Open, and not yet today's work. */
        PLANNED,
        /** It has left the orders table, but refresh still doubts that so many have finished at once. */
        UNDECIDED;

        /** Whether it was made, or is under way. */
        boolean counts() {
            return this == NOT_ON_TIME || this == NO_ETA || this == ON_TIME;
        }
    }

    /** An id that is used again is another delivery. */
    private record Key(String deliveryId, long listedAtMillis) {}

    /** Of every stop that has finished or has a row at the {@code end}, worst first. */
    static List<Standing> of(List<DeliverySpan> spans, Collection<EtaRow> rows, LocalArchive archive, Instant end) {
        Map<Key, Standing> standings = new HashMap<>();
        for (List<Object> event : archive.timeline().query(FINISHED)) {
            standings.put(new Key((String) event.get(0), ((Number) event.get(1)).longValue()), finished(event));
        }
        Set<String> open = spans.stream()
                .filter(span -> span.activeAt(end))
                .map(span -> span.delivery().id())
                .collect(Collectors.toSet());
        for (EtaRow row : rows) {
            if (row.stop().ending() == null) {
                standings.put(
                        new Key(
                                row.deliveryId(),
                                row.stop().attempt().listedAt().toEpochMilli()),
                        of(row, open.contains(row.deliveryId()) ? kindOf(row) : Kind.UNDECIDED));
            }
        }
        return standings.values().stream()
                .sorted(Comparator.comparing(Standing::kind)
                        .thenComparingDouble(standing -> -standing.minutesOver())
                        .thenComparing(Standing::deliveryId))
                .toList();
    }

    private static Standing finished(List<Object> event) {
        Kind kind = switch (Labelled.parse(Outcome.Kind.class, (String) event.get(4))) {
            case ON_TIME -> Kind.ON_TIME;
            case LATE -> Kind.NOT_ON_TIME;
            case FAILED -> Kind.FAILED;
            case CANCELLED -> Kind.CANCELLED;
            case UNKNOWN -> Kind.UNKNOWN;
        };
        return new Standing(
                (String) event.get(0),
                (String) event.get(2),
                StopType.PICKUP.label().equals(event.get(3)),
                kind,
                ((Number) event.get(5)).doubleValue(),
                (Boolean) event.get(6) ? "closed, no arrival seen" : "delivered");
    }

    private static Standing of(EtaRow row, Kind kind) {
        return new Standing(
                row.deliveryId(),
                row.zone(),
                row.stop().type() == StopType.PICKUP,
                kind,
                row.minutesOver(),
                (row.stop().arrivedAt() == null ? "open, " : "arrived, ")
                        + row.level().label() + ", signal " + row.signal().label());
    }

    private static Kind kindOf(EtaRow row) {
        if (row.stop().planned()) {
            return Kind.PLANNED;
        }
        if (row.forecast() == null && !row.isOverdue()) {
            return Kind.NO_ETA;
        }
        return row.slaStatus() == SlaStatus.ON_TIME ? Kind.ON_TIME : Kind.NOT_ON_TIME;
    }
}
