package couriereta.reports;

import static java.util.Objects.requireNonNullElse;

import couriereta.lambda.firehose.TimelineSql;
import couriereta.notify.EventType;
import couriereta.route.Lifetime;
import couriereta.route.StopType;
import couriereta.warnings.IncidentEvent;
import couriereta.warnings.PastIncident;
import couriereta.warnings.StopEvent;
import couriereta.warnings.WarningLog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the timeline has on one delivery.
 *
 * @param events each once, in the order in which they happened
 * @param last the one that shows its final state
 * @param finish null while it is open
 * @param pickups of a drop-off: the last event of each pickup of its order at which the courier was seen
 * @param incidents those that it was part of
 * @param actions what dispatchers did about those
 */
record DeliveryEvents(
        List<Event> events,
        Event last,
        @Nullable FinishedEvent finish,
        List<Event> pickups,
        List<PastIncident> incidents,
        List<PastAction> actions) {
    /** The incidents that name the id, or are of a courier who had it. The couriers' spellings are told apart later. */
    private static final String NEAR_INCIDENTS = """
        (FROM timeline WHERE incident_id IN (
            SELECT incident_id FROM timeline
            WHERE incident_id IS NOT NULL AND (contains(deliveries, to_json(?::VARCHAR))
                OR regexp_replace(lower(driver_id), '\\.0+$', '') IN (SELECT regexp_replace(lower(driver_id), '\\.0+$', '') FROM own))))""";

    /** The deliveries that had this id on the loaded days, the earliest first. */
    static List<DeliveryEvents> allOf(String id, Timeline timeline) {
        timeline.execute(
                "CREATE OR REPLACE TABLE own AS SELECT DISTINCT ON (event_id) * FROM events WHERE delivery_id = ? ORDER BY event_at DESC",
                id);
        List<FinishedEvent> finishes = timeline.query(FinishedEvent.allIn("own"), FinishedEvent::read);
        List<Event> pickups = timeline.query("""
                FROM events
                WHERE stop_type = 'pickup' AND order_key IN (SELECT order_key FROM own WHERE stop_type <> 'pickup')
                ORDER BY""" + " " + TimelineSql.ORDER, Event::read);
        List<IncidentEvent> incidents = timeline.query(
                IncidentEvent.SQL.formatted(NEAR_INCIDENTS), row -> IncidentEvent.of(Timeline.values(row)), id);
        List<DeliveryEvents> deliveries = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        for (Map.Entry<Event, Boolean> row : timeline.query(
                "SELECT *, %s AS is_last FROM own %s ORDER BY %s"
                        .formatted(TimelineSql.IS_LAST, TimelineSql.WINDOW, TimelineSql.ORDER),
                row -> Map.entry(Event.read(row), row.getBoolean("is_last")))) {
            events.add(row.getKey());
            if (row.getValue()) {
                deliveries.add(of(events, finishes, pickups, incidents, timeline));
                events.clear();
            }
        }
        return deliveries;
    }

    private static DeliveryEvents of(
            List<Event> events,
            List<FinishedEvent> finishes,
            List<Event> pickups,
            List<IncidentEvent> incidents,
            Timeline timeline) {
        Event last = events.get(events.size() - 1);
        List<Event> inTime = events.stream()
                .sorted(Comparator.comparing(Event::at).thenComparing(Event::type))
                .toList();
        List<PastIncident> own = incidentsOf(inTime, last, incidents);
        return new DeliveryEvents(
                inTime,
                last,
                finishes.stream()
                        .filter(finish -> finish.eventId().equals(last.id()))
                        .findAny()
                        .orElse(null),
                last.stopType() == StopType.PICKUP ? List.of() : pickupsOf(events.get(0), last, pickups),
                own,
                own.stream()
                        .flatMap(incident -> PastAction.allOf(incident.first().incidentId(), timeline).stream())
                        .toList());
    }

    /** An incident that names the id outside the delivery's own time means another delivery. */
    private static List<PastIncident> incidentsOf(List<Event> events, Event last, List<IncidentEvent> candidates) {
        WarningLog log = new WarningLog();
        candidates.forEach(log::add);
        for (Event event : events) {
            boolean atRisk = StopEvent.showsRisk(event.type(), event.level(), event.arrivedAt() != null);
            log.add(new StopEvent(event.deliveryId(), event.at(), event.courierId(), event.promise(), atRisk, false));
        }
        Instant from =
                requireNonNullElse(events.get(0).listedAt(), events.get(0).revisedAt());
        Instant to = last.type() == EventType.FINISHED ? last.at() : Instant.MAX;
        return log.incidents().stream()
                .filter(incident -> incident.parts().containsKey(last.deliveryId())
                        && !incident.first().at().isAfter(to)
                        && incident.closedAt().isAfter(from))
                .toList();
    }

    /** An order's id may be used again too, so only the pickups' events in the drop-off's own time are looked at. */
    private static List<Event> pickupsOf(Event first, Event last, List<Event> candidates) {
        Instant from = requireNonNullElse(first.listedAt(), first.revisedAt());
        Instant to = last.type() == EventType.FINISHED ? last.at() : last.at().plus(Lifetime.RETURNS_WITHIN);
        Map<String, Event> latest = new LinkedHashMap<>();
        for (Event event : candidates) {
            if (event.orderKey() != null
                    && event.orderKey().equals(last.orderKey())
                    && !event.at().isBefore(from)
                    && !event.at().isAfter(to)) {
                latest.put(event.deliveryId(), event);
            }
        }
        return latest.values().stream()
                .filter(event -> event.arrivedAt() != null)
                .toList();
    }
}
