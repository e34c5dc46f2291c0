package couriereta.warnings;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.notify.EventType;
import couriereta.notify.Notification;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an event of a stop shows of its risk.
 *
 * @param atRisk whether it is flagged, and the courier has yet to get there
 */
public record StopEvent(
        String deliveryId,
        Instant at,
        @Nullable String courierId,
        Instant promise,
        boolean atRisk,
        boolean escalation) {
    /** Whether a row of the timeline, or the like, shows a stop {@link #atRisk}. */
    public static boolean showsRisk(EventType type, RiskLevel level, boolean arrived) {
        return level != RiskLevel.OK && !arrived && type != EventType.FINISHED;
    }

    static StopEvent of(Notification news) {
        EtaRow row = news.row();
        return new StopEvent(
                row.deliveryId(),
                news.time(),
                row.courierId(),
                row.promise(),
                showsRisk(news.type(), row.level(), row.stop().arrivedAt() != null),
                news.isEscalation());
    }
}
