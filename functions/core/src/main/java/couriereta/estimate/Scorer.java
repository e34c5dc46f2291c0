package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows. Ingest and watch share it, so the same fix at the same moment gives the same row in both. */
public final class Scorer {
    /** A delivery to score, with the level it last had. */
    public record Stop(Delivery delivery, @Nullable RiskLevel previousLevel) {}

    private final EtaRules rules;
    private final Estimator estimator;
    private final RiskRule risk;

    public Scorer(EtaRules rules, Calibration calibration) {
        this(rules.estimator(), rules, calibration);
    }

    /** With this estimator, whichever the rules name. */
    public Scorer(Estimator.Kind kind, EtaRules rules, Calibration calibration) {
        this.rules = rules;
        if (kind == Estimator.Kind.CLASSIC) {
            estimator = new ClassicEstimator(rules.urbanFactor(), rules.minSpeedKmh(), calibration);
            risk = rules.bands();
        } else {
            estimator = new AdaptiveEstimator(rules.urbanFactor(), calibration);
            risk = new SteadyRisk(rules.bands());
        }
    }

    public EtaRules rules() {
        return rules;
    }

    /** The row of a delivery that the courier is heading straight for. */
    public EtaRow score(Sighting sighting, boolean faulty, Stop stop, Instant now) {
        return scoreRoute(sighting, faulty, List.of(stop), now).get(0);
    }

    /** The rows of stops that the courier makes in this order, leg by leg. */
    public List<EtaRow> scoreRoute(Sighting sighting, boolean faulty, List<Stop> stops, Instant now) {
        Duration silence = Duration.between(sighting.eventTime(), now);
        Signal signal = faulty ? Signal.FAULTY : signalAfter(silence);
        // A courier who has been lost is taken to stand still, so the delivery turns red by the clock.
        Duration lostFor = silence.minus(rules.lostAfter());
        Arrival departure = Arrival.exactly(
                lostFor.isNegative()
                        ? sighting.eventTime()
                        : sighting.eventTime().plus(lostFor));
        Position from = sighting.position();
        double distanceKm = 0;

        List<EtaRow> rows = new ArrayList<>(stops.size());
        for (Stop stop : stops) {
            Delivery delivery = stop.delivery();
            Instant setsOff = rows.isEmpty() ? sighting.eventTime() : departure.likely();
            Pace pace = delivery.id().equals(sighting.deliveryId())
                    ? sighting.pace()
                    : sighting.pace().settingOffFrom(from);
            Leg leg = new Leg(from, delivery.destination(), delivery.zone(), setsOff, sighting.speedKmh(), pace);
            Travel travel = estimator.travel(leg);
            Arrival arrival = departure.plus(travel).notBefore(now);
            distanceKm += travel.distanceKm();
            RiskLevel level = risk.level(arrival, delivery.promise(), now, stop.previousLevel());
            rows.add(row(
                    delivery,
                    now,
                    level,
                    signal,
                    new Forecast(sighting, distanceKm, arrival, estimator.givesRange(), rows.size())));
            Duration leftAtDoor = rules.doorTime().minus(estimator.spentAtDoor(leg));
            departure = leftAtDoor.isNegative() ? arrival : arrival.plus(leftAtDoor);
            from = delivery.destination();
        }
        return rows;
    }

    /** The row of a delivery without a fix. It is at risk once its promise has passed. */
    public EtaRow scoreUnreported(Delivery delivery, Instant now) {
        return row(delivery, now, rules.bands().of(Duration.between(delivery.promise(), now)), Signal.NONE, null);
    }

    /** The signal of a courier whose newest good fix is this old. */
    public Signal signalAfter(Duration silence) {
        if (silence.compareTo(rules.lostAfter()) > 0) {
            return Signal.LOST;
        }
        return silence.compareTo(rules.staleAfter()) > 0 ? Signal.STALE : Signal.LIVE;
    }

    private static EtaRow row(
            Delivery delivery, Instant now, RiskLevel level, Signal signal, @Nullable Forecast forecast) {
        String courierId =
                forecast == null ? delivery.courierId() : forecast.sighting().courierId();
        return new EtaRow(
                delivery.id(),
                courierId,
                delivery.zone(),
                delivery.client(),
                delivery.promise(),
                delivery.revision(),
                now,
                level,
                signal,
                forecast);
    }
}
