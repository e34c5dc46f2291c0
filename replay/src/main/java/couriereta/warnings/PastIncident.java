package couriereta.warnings;

import couriereta.notify.EventType;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One incident, with the stops that were part of it. Its events name only those of their moment, so the stops that its
 * courier had at risk in between are added.
 *
 * @param events in order of time
 * @param parts by the deliveries' ids
 */
public record PastIncident(List<IncidentEvent> events, Map<String, Part> parts) {
    /** From when a stop first was part of the incident to when it last was. */
    public record Part(Instant since, Instant until) {
        private Part joinedWith(Part other) {
            return new Part(Collections.min(List.of(since, other.since)), Collections.max(List.of(until, other.until)));
        }
    }

    /** The {@code spells} are those of its courier. */
    static PastIncident of(List<IncidentEvent> events, List<RiskSpell> spells) {
        Instant opened = events.get(0).at();
        Instant closed = closingOf(events);
        Map<String, Part> parts = new HashMap<>();
        for (IncidentEvent event : events) {
            event.deliveries().forEach(id -> parts.merge(id, new Part(event.at(), event.at()), Part::joinedWith));
        }
        for (RiskSpell spell : spells) {
            // The opening passed over a stop that was long overdue: nothing could be done for it any more.
            boolean givenUp = spell.since().isBefore(opened)
                    && spell.promise().isBefore(opened)
                    && !parts.containsKey(spell.deliveryId());
            if (spell.since().isBefore(closed) && spell.until().isAfter(opened) && !givenUp) {
                parts.merge(
                        spell.deliveryId(),
                        new Part(
                                Collections.max(List.of(opened, spell.since())),
                                Collections.min(List.of(closed, spell.until()))),
                        Part::joinedWith);
            }
        }
        return new PastIncident(events, parts);
    }

    /** The opening, unless that was before the days that were read. */
    public IncidentEvent first() {
        return events.get(0);
    }

    /** {@link Instant#MAX} while it is open. */
    public Instant closedAt() {
        return closingOf(events);
    }

    private static Instant closingOf(List<IncidentEvent> events) {
        IncidentEvent last = events.get(events.size() - 1);
        return last.type() == EventType.INCIDENT_CLOSED ? last.at() : Instant.MAX;
    }
}
