package couriereta.warnings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.incident.Incident;
import couriereta.notify.EventType;
import couriereta.notify.IncidentNews;
import couriereta.settings.UsageException;
import couriereta.text.Labelled;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was announced of an incident. */
public record IncidentEvent(
        String incidentId,
        EventType type,
        Instant at,
        @Nullable String courierId,
        RiskLevel level,
        RiskCause cause,
        List<String> deliveries) {
    /** Of the table {@code %s}, which has the timeline's columns: each event once. A late repeat of a closing is the real one. */
    public static final String SQL = """
            SELECT incident_id, type, epoch_ms(event_at), driver_id, risk_level, cause, deliveries
            FROM %s WHERE type IN ('incident_opened', 'incident_worsened', 'incident_closed')
            QUALIFY row_number() OVER (
                PARTITION BY event_id ORDER BY if(type = 'incident_closed', -1, 1) * epoch_ms(event_at)) = 1""";

    private static final ObjectReader IDS = new JsonMapper().readerForListOf(String.class);

    static IncidentEvent of(IncidentNews news) {
        Incident incident = news.incident();
        return new IncidentEvent(
                incident.id(),
                news.type(),
                news.time(),
                incident.courierId(),
                news.level(),
                incident.cause(),
                incident.deliveries());
    }

    /** From a row of {@link #SQL}. */
    public static IncidentEvent of(List<Object> row) {
        try {
            return new IncidentEvent(
                    (String) row.get(0),
                    Labelled.parse(EventType.class, (String) row.get(1)),
                    Instant.ofEpochMilli(((Number) row.get(2)).longValue()),
                    (String) row.get(3),
                    Labelled.parse(RiskLevel.class, (String) row.get(4)),
                    Labelled.parse(RiskCause.class, (String) row.get(5)),
                    IDS.readValue((String) row.get(6)));
        } catch (JsonProcessingException e) {
            throw new UsageException(
                    "the timeline's deliveries of the incident " + row.get(0) + " are no JSON array", e);
        }
    }
}
