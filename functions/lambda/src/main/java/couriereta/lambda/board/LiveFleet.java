package couriereta.lambda.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Vehicle;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The couriers with a live signal, idle ones too, and what the pipeline's own scorer says they could do. */
final class LiveFleet {
    /** How many of the nearest couriers show what is typical. */
    static final int NEIGHBOURS = 25;

    private final Snapshot snapshot;
    private final Scorer scorer;
    private final List<Sighting> couriers = new ArrayList<>();

    LiveFleet(Snapshot snapshot, Scorer scorer) {
        this.snapshot = snapshot;
        this.scorer = scorer;
        for (CourierState state : snapshot.states().values()) {
            Sighting newest = state.newest();
            if (newest != null && state.isLive(scorer, snapshot.readAt())) {
                couriers.add(newest);
            }
        }
    }

    /** When the median neighbour who is at work and on wheels would arrive, going straight there from where this one is. */
    Optional<Instant> typicalArrival(Sighting from, Delivery delivery) {
        List<Instant> arrivals = couriers.stream()
                .filter(other -> !Ids.same(other.courierId(), from.courierId()))
                .sorted(Comparator.comparingDouble(
                                (Sighting other) -> other.position().kmTo(from.position()))
                        .thenComparing(Sighting::courierId))
                .limit(NEIGHBOURS)
                .filter(other -> !snapshot.routes().workOf(other.courierId()).isEmpty()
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
}
