package couriereta.reports;

import static java.util.Objects.requireNonNull;

import couriereta.lambda.firehose.TimelineColumn;
import couriereta.notify.EventType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a dispatcher did about an incident, as the timeline has it. */
record PastAction(
        EventType type,
        Instant at,
        @Nullable String courierId,
        String dispatcher,
        @Nullable String note) {
    /** Those of one incident, each once, in order. */
    static List<PastAction> allOf(String incidentId, Timeline timeline) {
        return timeline.query(
                "SELECT DISTINCT ON (event_id) * FROM timeline WHERE incident_id = ? AND dispatcher IS NOT NULL ORDER BY event_at",
                PastAction::read,
                incidentId);
    }

    private static PastAction read(ResultSet row) throws SQLException {
        return new PastAction(
                requireNonNull(Event.label(row, TimelineColumn.TYPE, EventType.class)),
                requireNonNull(Event.time(row, TimelineColumn.EVENT_AT)),
                row.getString(TimelineColumn.DRIVER_ID.label()),
                row.getString(TimelineColumn.DISPATCHER.label()),
                row.getString(TimelineColumn.NOTE.label()));
    }

    String text() {
        String incident = courierId == null ? "its incident" : "the incident of " + courierId;
        return dispatcher
                + switch (type) {
                    case INCIDENT_TAKEN -> " took " + incident + ".";
                    case INCIDENT_RELEASED -> " gave " + incident + " back.";
                    case INCIDENT_SNOOZED -> " snoozed " + incident + " until it gets worse.";
                    case INCIDENT_UNSNOOZED -> " ended the snooze of " + incident + ".";
                    default -> " noted on " + incident + ": \"" + note + "\"";
                };
    }
}
