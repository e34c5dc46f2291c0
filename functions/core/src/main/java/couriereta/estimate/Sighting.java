package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A good fix, reduced to what an estimate needs.
 *
 * @param deliveryId the delivery that the fix named, if any
 * @param speedKmh reported, else derived from the previous fix, else 0
 */
public record Sighting(
        String courierId,
        @Nullable String deliveryId,
        Instant eventTime,
        Position position,
        double speedKmh,
        Pace pace) {
    public boolean isNewerThan(Sighting other) {
        return eventTime.isAfter(other.eventTime);
    }

    public Waypoint waypoint() {
        return new Waypoint(eventTime, position);
    }

    /** Whether it is off the spot where the courier is taken to be standing. */
    public boolean isStray() {
        return pace.sensorFaults().strays() > 0;
    }

    /** Where the courier was at this fix, which may have been a stray. */
    public Waypoint believed() {
        return isStray() ? new Waypoint(eventTime, pace.anchor()) : waypoint();
    }

    public Sighting naming(@Nullable String otherDeliveryId) {
        return Objects.equals(deliveryId, otherDeliveryId)
                ? this
                : new Sighting(courierId, otherDeliveryId, eventTime, position, speedKmh, pace);
    }

    /** With the courier's id in this spelling. */
    public Sighting of(String spelling) {
        return spelling.equals(courierId)
                ? this
                : new Sighting(spelling, deliveryId, eventTime, position, speedKmh, pace);
    }

    public Sighting at(Instant otherTime) {
        return new Sighting(courierId, deliveryId, otherTime, position, speedKmh, pace);
    }

    public Sighting with(Pace otherPace) {
        return new Sighting(courierId, deliveryId, eventTime, position, speedKmh, otherPace);
    }

    /** The courier at the start of a new leg from here. */
    public Sighting settingOff() {
        return new Sighting(courierId, null, eventTime, position, speedKmh, pace.settingOffFrom(position));
    }
}
