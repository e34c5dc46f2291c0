package couriereta.estimate;

import static java.util.Objects.requireNonNullElse;

import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What dispatchers see of one delivery.
 *
 * @param revision of the cached delivery that the row was scored against
 * @param forecast null without an ETA: no courier has reported, or the destination is bad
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
        StopFacts stop,
        @Nullable Forecast forecast,
        Announced announced) {

    /** An overdue row's minutes grow with the clock, so they are rounded up to these, and then to doublings. */
    private static final List<Long> OVERDUE_STEPS = List.of(5L, 15L, 30L, 45L, 60L, 90L, 120L, 180L, 240L, 360L);

    public EtaRow with(Announced told) {
        return with(told, null);
    }

    /** Its forecast, if it has one, then names this model. */
    public EtaRow with(Announced told, @Nullable String model) {
        return new EtaRow(
                deliveryId,
                courierId,
                zone,
                client,
                promise,
                revision,
                calculatedAt,
                level,
                signal,
                stop,
                forecast == null || model == null ? forecast : forecast.madeBy(model),
                told);
    }

    public @Nullable String model() {
        return forecast == null ? null : forecast.model();
    }

    /** Nothing rewrites a planned row, so it must last until it is due. */
    public Instant expiresAt(Duration rowTtl) {
        return (stop.planned() ? promise : calculatedAt).plus(rowTtl);
    }

    /** Whether the courier has yet to get there. */
    public boolean isAhead() {
        return stop.arrivedAt() == null && !stop.isMadeUnseen() && !stop.planned();
    }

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

    /** What is held against the promise: the arrival that was seen, else the closing, else the estimated arrival. */
    public Instant judgedArrival() {
        return requireNonNullElse(
                stop.arrivedAt(),
                stop.ending() == null ? arrival() : stop.ending().at());
    }

    public long etaMinutes() {
        return Timestamps.between(calculatedAt, arrival()).toMinutes();
    }

    public double minutesOver() {
        return stop.isMadeUnseen()
                ? 0
                : Math.max(0, Timestamps.between(promise, judgedArrival()).toMillis() / 60_000.0);
    }

    /** Null without a range to take it from. */
    public @Nullable Double lateProbability() {
        if (forecast == null || !forecast.ranged() || stop.isMadeUnseen()) {
            return null;
        }
        if (stop.arrivedAt() != null) {
            return stop.arrivedAt().isAfter(promise) ? 1.0 : 0.0;
        }
        return forecast.arrival().chanceAfter(promise, calculatedAt);
    }

    /** The promise has passed, and the courier is not there yet. */
    public boolean isOverdue() {
        return stop.arrivedAt() == null && !stop.isMadeUnseen() && calculatedAt.isAfter(promise);
    }

    /** The minutes over, rounded up, by which a zone's at-risk rows are sorted. */
    public long riskMinutes() {
        long minutes = (long) Math.ceil(minutesOver());
        if (!isOverdue()) {
            return minutes;
        }
        long step = 0;
        for (int at = 0; step < minutes; at++) {
            step = at < OVERDUE_STEPS.size() ? OVERDUE_STEPS.get(at) : 2 * step;
        }
        return step;
    }

    public SlaStatus slaStatus() {
        if (stop.arrivedAt() == null ? isOverdue() : stop.arrivedAt().isAfter(promise)) {
            return SlaStatus.LATE;
        }
        return isAtRisk() ? SlaStatus.AT_RISK : SlaStatus.ON_TIME;
    }

    /**
     * The order of a delivery's rows, which the store enforces. A later revision that changes the courier or has no
     * ETA always goes over an earlier one. Otherwise neither the revision nor the fix may go back, and of two rows
     * from one fix the later calculation stands.
     */
    public boolean mayReplace(EtaRow stored) {
        if (revision.isBefore(stored.revision)) {
            return false;
        }
        boolean revised = revision.isAfter(stored.revision);
        boolean calculatedLater = !calculatedAt.isBefore(stored.calculatedAt);
        Sighting own = sighting();
        Sighting other = stored.sighting();
        if (own == null) {
            return revised || (other == null && calculatedLater);
        }
        return other == null
                || own.isNewerThan(other)
                || (!other.isNewerThan(own) && (revised || calculatedLater))
                || (revised
                        && (stop.assigned() || stored.stop.assigned())
                        && !own.courierId().equals(other.courierId()));
    }
}
