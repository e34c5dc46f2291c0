package couriereta.warnings;

import couriereta.notify.IncidentNews;
import couriereta.notify.News;
import couriereta.notify.Notification;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The incidents and escalations that dispatchers were told of. It grows with those, and not with the other events. */
public final class WarningLog {
    private static final Comparator<IncidentEvent> IN_TIME = Comparator.comparing(IncidentEvent::at)
            .thenComparing(IncidentEvent::type)
            .thenComparing(IncidentEvent::level);

    private final Map<String, List<IncidentEvent>> incidents = new HashMap<>();
    private final List<StopEvent> escalations = new ArrayList<>();
    private final Map<String, List<RiskSpell>> endedByCourier = new HashMap<>();

    /** Of each stop that is at risk now, the event with which that began. */
    private final Map<String, StopEvent> atRisk = new HashMap<>();

    public void add(News news) {
        if (news instanceof Notification ofStop) {
            add(StopEvent.of(ofStop));
        } else {
            add(IncidentEvent.of((IncidentNews) news));
        }
    }

    /** In any order. */
    public void add(IncidentEvent event) {
        incidents.computeIfAbsent(event.incidentId(), id -> new ArrayList<>()).add(event);
    }

    /** One stop's events must come in order of time. */
    public void add(StopEvent event) {
        if (event.escalation()) {
            escalations.add(event);
        }
        StopEvent began = atRisk.get(event.deliveryId());
        if (began != null && !(event.atRisk() && Ids.same(began.courierId(), event.courierId()))) {
            atRisk.remove(event.deliveryId());
            addSpell(began, event.at(), endedByCourier);
        }
        if (event.atRisk()) {
            atRisk.putIfAbsent(event.deliveryId(), event);
        }
    }

    private static void addSpell(StopEvent began, Instant until, Map<String, List<RiskSpell>> byCourier) {
        if (began.courierId() != null) {
            byCourier
                    .computeIfAbsent(Ids.fold(began.courierId()), id -> new ArrayList<>())
                    .add(new RiskSpell(began.deliveryId(), began.promise(), began.at(), until));
        }
    }

    List<StopEvent> escalations() {
        return escalations;
    }

    /** In order of opening. */
    public List<PastIncident> incidents() {
        Map<String, List<RiskSpell>> spells = new HashMap<>();
        endedByCourier.forEach((courier, ended) -> spells.put(courier, new ArrayList<>(ended)));
        atRisk.values().forEach(began -> addSpell(began, Instant.MAX, spells));
        return incidents.values().stream()
                .map(events -> events.stream().sorted(IN_TIME).toList())
                .sorted(Comparator.comparing(events -> events.get(0), IN_TIME.thenComparing(IncidentEvent::incidentId)))
                .map(events -> {
                    String courier = events.get(0).courierId();
                    return PastIncident.of(
                            events, courier == null ? List.of() : spells.getOrDefault(Ids.fold(courier), List.of()));
                })
                .toList();
    }
}
