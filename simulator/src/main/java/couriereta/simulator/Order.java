package couriereta.simulator;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code active_deliveries}, which is there from {@code createdAt} until {@code deliveredAt}.
 *
 * @param orderId only a pickup and its drop-off have one
 */
public record Order(
        String deliveryId,
        double destLat,
        double destLon,
        Instant promisedEta,
        String zone,
        String clientB2b,
        String driverId,
        int stopSequence,
        Instant createdAt,
        Instant deliveredAt,
        StopType stopType,
        @Nullable String orderId,
        @Nullable Instant windowStart,
        @Nullable Integer serviceMinutes,
        Vehicle vehicleType) {

    public Delivery asDelivery() {
        Duration serviceTime = serviceMinutes == null ? null : Duration.ofMinutes(serviceMinutes);
        return new Delivery(
                        deliveryId,
                        new Position(destLat, destLon),
                        promisedEta,
                        zone,
                        clientB2b,
                        driverId,
                        stopSequence)
                .withDetails(new StopDetails(stopType, orderId, windowStart, serviceTime, vehicleType, null));
    }

    Order replanned(Profile courier, int sequence, Instant closedAt) {
        return new Order(
                deliveryId,
                destLat,
                destLon,
                promisedEta,
                zone,
                clientB2b,
                courier.driverId(),
                sequence,
                createdAt,
                closedAt,
                stopType,
                orderId,
                windowStart,
                serviceMinutes,
                courier.vehicle());
    }
}
