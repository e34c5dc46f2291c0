package couriereta.estimate;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What dispatchers see of one delivery.
 *
 * @param revision of the cached delivery that the row was scored against
 * @param forecast null until a courier has reported
 */
public record EtaRow(
        String deliveryId,
        @Nullable String courierId,
        String zone,
        String client,
        Instant promise,
        Instant revision,
        Instant calculatedAt,
        RiskLevel level,
        Signal signal,
        @Nullable Forecast forecast) {

    public boolean isAtRisk() {
        return level != RiskLevel.OK;
    }

    public @Nullable Sighting sighting() {
        return forecast == null ? null : forecast.sighting();
    }

    /** The estimated arrival; without a forecast, all that is known is that it is not before now. */
    public Instant arrival() {
        return forecast == null ? calculatedAt : forecast.arrival().likely();
    }

    public long etaMinutes() {
        return Duration.between(calculatedAt, arrival()).toMinutes();
    }

    public double minutesOver() {
        return Math.max(0, Duration.between(promise, arrival()).toMillis() / 60_000.0);
    }

    public SlaStatus slaStatus() {
        if (calculatedAt.isAfter(promise)) {
            return SlaStatus.LATE;
        }
        return isAtRisk() ? SlaStatus.AT_RISK : SlaStatus.ON_TIME;
    }
}
