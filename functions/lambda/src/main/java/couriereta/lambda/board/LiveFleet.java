package couriereta.lambda.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Vehicle;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The couriers with a live signal, idle ones too, and what the pipeline's own scorer says they could do. */
final class LiveFleet {
    private static final int ALTERNATIVES = 3;

    /**
     * A courier who goes straight to the destination.
     *
     * @param load the stops that they have yet to leave
     */
    record Alternative(
            String driverId,
            Position position,
            double distanceKm,
            Instant arrival,
            String riskLevel,
            int load,
            long loadAtRisk) {}

    private final Snapshot snapshot;
    private final Scorer scorer;
    private final List<Sighting> couriers = new ArrayList<>();

    LiveFleet(Snapshot snapshot, Scorer scorer) {
        this.snapshot = snapshot;
        this.scorer = scorer;
        for (CourierState state : snapshot.states().values()) {
            Sighting newest = state.newest();
            if (newest != null && snapshot.isLive(state, scorer)) {
                couriers.add(newest);
            }
        }
    }

    /** The other couriers who could get there soonest. */
    List<Alternative> soonest(EtaRow row, Delivery delivery) {
        return couriers.stream()
                .filter(courier -> !Ids.same(courier.courierId(), row.courierId())
                        && !Ids.same(courier.courierId(), delivery.courierId()))
                .map(courier -> inPlaceOf(courier, courier, delivery))
                .sorted(Comparator.comparing(EtaRow::arrival)
                        .thenComparing(offer -> Objects.requireNonNull(offer.courierId())))
                .limit(ALTERNATIVES)
                .map(this::alternative)
                .toList();
    }

    /** When the median courier who is at work and on wheels would arrive, going straight there from where this one is. */
    Optional<Instant> typicalArrival(Sighting from, Delivery delivery) {
        List<Instant> arrivals = couriers.stream()
                .filter(other -> !Ids.same(other.courierId(), from.courierId())
                        && !snapshot.routes().workOf(other.courierId()).isEmpty()
                        && !other.pace().isStanding()
                        && vehicleOf(other) != Vehicle.FOOT)
                .map(other -> inPlaceOf(other, from, delivery).arrival())
                .sorted()
                .toList();
        return arrivals.stream().skip(arrivals.size() / 2).findFirst();
    }

    EtaRow straightThere(Sighting courier, Delivery delivery) {
        return scorer.straightTo(delivery, courier, null, snapshot.readAt());
    }

    /** A delivery names its own courier's vehicle, and another courier would come with theirs. */
    private EtaRow inPlaceOf(Sighting courier, Sighting from, Delivery delivery) {

        return straightThere(
                settingOff(courier, from),
                delivery.withDetails(delivery.details().by(vehicleOf(courier))));
    }

    private @Nullable Vehicle vehicleOf(Sighting courier) {
        for (EtaRow stop : snapshot.routes().stopsOf(courier.courierId())) {
            Delivery delivery = snapshot.orders().delivery(stop);
            if (delivery != null && delivery.details().vehicle() != null) {
                return delivery.details().vehicle();
            }
        }
        return null;
    }

    /** The courier at the start of a new leg, at the place and time of {@code from}. */
    private static Sighting settingOff(Sighting courier, Sighting from) {
        return new Sighting(
                courier.courierId(),
                null,
                from.eventTime(),
                from.position(),
                courier.speedKmh(),
                courier.pace().settingOffFrom(from.position()));
    }

    private Alternative alternative(EtaRow offer) {
        var forecast = Objects.requireNonNull(offer.forecast());
        String courierId = forecast.sighting().courierId();
        List<EtaRow> load = snapshot.routes().workOf(courierId);
        return new Alternative(
                courierId,
                forecast.sighting().position(),
                forecast.distanceKm(),
                offer.arrival(),
                offer.level().label(),
                load.size(),
                load.stream()
                        .filter(stop -> stop.isAtRisk() && !Outlook.isReached(stop))
                        .count());
    }
}
