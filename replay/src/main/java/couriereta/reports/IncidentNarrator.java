package couriereta.reports;

import static java.util.Objects.requireNonNull;

import couriereta.notify.EventType;
import couriereta.warnings.IncidentEvent;
import couriereta.warnings.PastIncident;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Puts into words what an incident was to one of its stops. */
record IncidentNarrator(PastIncident incident, String deliveryId, ZoneId zone) {
    List<Story.Step> tell() {
        PastIncident.Part part = requireNonNull(incident.parts().get(deliveryId));
        IncidentEvent first = incident.first();
        boolean opens = first.type() == EventType.INCIDENT_OPENED;
        String whose = first.courierId() == null ? "its incident" : "the incident of " + first.courierId();
        List<Story.Step> steps = new ArrayList<>();
        if (opens && part.since().isAfter(first.at())) {
            steps.add(step(
                    part.since(),
                    "incident_joined",
                    "It is now part of %s, which opened at %s %s"
                            .formatted(whose, Phrases.clock(first.at(), part.since(), zone), state(first))));
        }
        for (IncidentEvent event : incident.events()) {
            if (event.type() == EventType.INCIDENT_CLOSED) {
                String after = opens
                        ? ", after "
                                + Phrases.length(
                                        Duration.between(first.at(), event.at()).toMillis() / 60_000.0)
                        : "";
                steps.add(step(event, Phrases.capitalized(whose) + " closed" + after + "."));
            } else if (!event.at().isBefore(part.since()) && !event.at().isAfter(part.until())) {
                String change = event.type() == EventType.INCIDENT_OPENED
                        ? "An incident opened" + (event.courierId() == null ? "" : " for " + event.courierId())
                        : Phrases.capitalized(whose) + " worsened";
                steps.add(step(event, change + " " + state(event)));
            }
        }
        return steps;
    }

    private static String state(IncidentEvent event) {
        int stops = event.deliveries().size();
        return "(%s, %s): %s."
                .formatted(
                        event.level().label(),
                        stops == 1 ? "1 stop" : stops + " stops",
                        event.cause().phrase());
    }

    private Story.Step step(IncidentEvent event, String text) {
        return step(event.at(), event.type().label(), text);
    }

    private Story.Step step(Instant time, String type, String text) {
        return new Story.Step(time.atZone(zone).toOffsetDateTime(), type, text);
    }
}
