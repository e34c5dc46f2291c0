package couriereta.cli.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.SlaStatus;
import couriereta.route.Delivery;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why a delivery is at risk. Each cause is a what-if, answered by the estimator that made the row. */
final class Causes {
    /** A courier is slow when they need this much longer than the median courier, both in time and in proportion. */
    private static final Duration SLOW_BY = Duration.ofMinutes(2);

    private static final double SLOW_FACTOR = 1.25;

    /** Nearer than this, distance explains nothing, even with the promise already past. */
    private static final double NEAR_KM = 0.5;

    /** The title and the detail read as one sentence. */
    record Cause(String code, String title, String detail) {}

    private Causes() {}

    /** A doubtful signal is reported on any delivery, since it makes an "OK" doubtful too. */
    static List<Cause> of(EtaRow row, Delivery delivery, LiveFleet fleet) {
        List<Cause> causes = new ArrayList<>();
        signal(row).ifPresent(causes::add);
        Forecast forecast = row.forecast();
        if (row.isAtRisk() && forecast != null) {
            causes.addAll(journey(row, forecast, delivery, fleet));
        }
        if (row.slaStatus() == SlaStatus.LATE) {
            causes.add(new Cause("promise_passed", "Already late:", "the promise has passed."));
        }
        return causes;
    }

    private static Optional<Cause> signal(EtaRow row) {
        return Optional.ofNullable(
                switch (row.signal()) {
                    case LIVE -> null;
                    case STALE -> new Cause("signal_stale", "Stale position:", "the courier may have moved on since.");
                    case LOST ->
                        new Cause("signal_lost", "Signal lost:", "the ETA slides as if the courier stood still.");
                    case FAULTY -> new Cause("faulty_device", "Faulty device:", "its fixes are being rejected.");
                    case NONE ->
                        row.courierId() == null
                                ? new Cause("no_courier", "No courier", "is assigned or has reported.")
                                : new Cause("no_fix", "No fix yet", "for this delivery, so there is no ETA.");
                });
    }

    private static List<Cause> journey(EtaRow row, Forecast forecast, Delivery delivery, LiveFleet fleet) {
        List<Cause> causes = new ArrayList<>();
        Instant departure = forecast.sighting().eventTime();
        EtaRow direct = fleet.straightThere(forecast.sighting(), delivery);
        Instant typical = fleet.typicalArrival(forecast.sighting(), delivery).orElse(direct.arrival());

        if (forecast.stopsAhead() > 0) {
            String stops =
                    forecast.stopsAhead() == 1 ? "1 stop, which adds " : forecast.stopsAhead() + " stops, which add ";
            causes.add(
                    new Cause("queued", "Queued", "behind " + stops + minutes(direct.arrival(), row.arrival()) + "."));
        }
        if (isSlow(Duration.between(departure, direct.arrival()), Duration.between(departure, typical))) {
            String speed = Numbers.fixed(forecast.sighting().speedKmh(), 0);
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
            causes.add(new Cause("tight", "Tight:", "the ETA keeps the promise, but a small delay would not."));
        } else if (causes.isEmpty() && row.slaStatus() != SlaStatus.LATE) {
            causes.add(new Cause("distance", "Distance:", distance + " to go, too far at this courier's pace."));
        }
        return causes;
    }

    private static boolean isSlow(Duration own, Duration typical) {
        return own.minus(typical).compareTo(SLOW_BY) >= 0 && own.toMillis() >= SLOW_FACTOR * typical.toMillis();
    }

    private static String minutes(Instant from, Instant to) {
        return Math.max(1, Duration.between(from, to).plusSeconds(30).toMinutes()) + " min";
    }
}
