package couriereta.board;

import static couriereta.board.Cause.minutes;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.estimate.SlaStatus;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Why a courier on the way will be late. Each cause is a what-if, answered by the estimator that made the row. */
final class JourneyCauses {
    /** A courier is slow when they need this much longer than the median courier, both in time and in proportion. */
    private static final Duration SLOW_BY = Duration.ofMinutes(2);

    private static final double SLOW_FACTOR = 1.25;

    /** Nearer than this, distance explains nothing, even with the promise already past. */
    private static final double NEAR_KM = 0.5;

    private static final Cause TIGHT =
            new Cause("tight", "Tight:", "the ETA keeps the promise, but a small delay would not.");

    private JourneyCauses() {}

    /** {@code seen} is the courier's newest position, which a later stop's row may not have. */
    static List<Cause> of(EtaRow row, int stopsAhead, Sighting seen, Delivery delivery, LiveFleet fleet) {
        Instant opens = row.stop().windowStart();
        if (opens != null && !row.arrival().isAfter(opens)) {
            return List.of(
                    row.minutesOver() == 0 ? TIGHT : new Cause("window", "Window:", "it opens after the promise."));
        }
        List<Cause> causes = new ArrayList<>();
        Instant departure = seen.eventTime();
        Delivery anyTime = withoutWindow(delivery);
        EtaRow direct = fleet.straightThere(seen, anyTime);
        Instant typical = fleet.typicalArrival(seen, anyTime).orElse(direct.arrival());

        if (stopsAhead > 0) {
            String stops = stopsAhead == 1 ? "1 stop, which adds " : stopsAhead + " stops, which add ";
            Instant unqueued = fleet.straightThere(seen, delivery).arrival();
            causes.add(new Cause("queued", "Queued", "behind " + stops + minutes(unqueued, row.arrival()) + "."));
        }
        if (isSlow(Duration.between(departure, direct.arrival()), Duration.between(departure, typical))) {
            String speed = Numbers.fixed(seen.speedKmh(), 0);
            causes.add(new Cause(
                    "slow",
                    "Slow:",
                    speed + " km/h now; a typical courier would be " + minutes(typical, direct.arrival())
                            + " quicker."));
        }
        double directKm = direct.forecast() == null ? 0 : direct.forecast().distanceKm();
        String distance = Numbers.fixed(directKm, 1) + " km";
        if (typical.isAfter(row.promise()) && directKm >= NEAR_KM) {
            causes.add(new Cause(
                    "distance",
                    "Distance:",
                    "the " + distance + " alone take about " + minutes(departure, typical) + "."));
        }
        if (row.minutesOver() == 0) {
            causes.add(TIGHT);
        } else if (causes.isEmpty() && row.slaStatus() != SlaStatus.LATE && !isStanding(row)) {
            causes.add(new Cause("distance", "Distance:", distance + " to go, too far at this courier's pace."));
        }
        return causes;
    }

    private static boolean isSlow(Duration own, Duration typical) {
        return own.minus(typical).compareTo(SLOW_BY) >= 0 && own.toMillis() >= SLOW_FACTOR * typical.toMillis();
    }

    private static boolean isStanding(EtaRow row) {
        return row.forecast() != null && row.forecast().standingSince() != null;
    }

    /** A wait for the window is neither distance nor slowness. */
    private static Delivery withoutWindow(Delivery delivery) {
        StopDetails own = delivery.details();
        return delivery.withDetails(
                new StopDetails(own.type(), own.orderId(), null, own.serviceTime(), own.vehicle(), own.timeZone()));
    }
}
