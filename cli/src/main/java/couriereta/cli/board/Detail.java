package couriereta.cli.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code /api/delivery} says of one row.
 *
 * @param destination null if the delivery has just finished; it then has no causes and no alternatives
 * @param route the courier's stops, this one among them
 */
record Detail(
        Map<String, Object> delivery,
        @Nullable Position destination,
        @Nullable Courier courier,
        List<Stop> route,
        List<Causes.Cause> causes,
        List<LiveFleet.Alternative> alternatives) {

    record Courier(Position position, Instant positionAt) {}

    record Stop(
            String deliveryId, String riskLevel, @Nullable Position destination) {}

    static Detail of(EtaRow row, Snapshot snapshot, Scorer scorer) {
        Delivery delivery = snapshot.delivery(row);
        Sighting seen = snapshot.lastSeen(row);
        List<EtaRow> stops = row.courierId() == null ? List.of() : snapshot.stopsOf(row.courierId());
        LiveFleet fleet = new LiveFleet(snapshot, scorer);
        return new Detail(
                snapshot.attributes(row),
                snapshot.destination(row),
                seen == null ? null : new Courier(seen.position(), seen.eventTime()),
                stops.stream()
                        .map(stop -> new Stop(stop.deliveryId(), stop.level().label(), snapshot.destination(stop)))
                        .toList(),
                delivery == null ? List.of() : Causes.of(row, delivery, fleet),
                delivery == null ? List.of() : fleet.soonest(row, delivery));
    }
}
