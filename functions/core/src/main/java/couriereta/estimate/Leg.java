package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Vehicle;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that an estimator may know. The promise is left out on purpose.
 *
 * @param underWay false for a leg that is still ahead
 * @param passes whether the courier need not stop at its end
 */
public record Leg(
        Position from,
        Position to,
        String zone,
        Instant departure,
        double speedKmh,
        Pace pace,
        @Nullable Vehicle vehicle,
        Habits habits,
        boolean underWay,
        boolean passes) {
    static Leg underWay(Delivery stop, Sighting courier, Habits habits) {
        return new Leg(
                courier.position(),
                stop.destination(),
                stop.zone(),
                courier.eventTime(),
                courier.speedKmh(),
                courier.pace(),
                stop.details().vehicle(),
                habits,
                true,
                stop.details().isPassedBy());
    }

    /** {@code stop} gives the zone and the vehicle. */
    static Leg ahead(Position from, Position to, Delivery stop, Instant departure, Sighting courier, Habits habits) {
        return new Leg(
                from,
                to,
                stop.zone(),
                departure,
                courier.speedKmh(),
                courier.pace().settingOffFrom(from),
                stop.details().vehicle(),
                habits,
                false,
                stop.details().isPassedBy());
    }

    /** The same way for a courier of whom nothing is known but their vehicle: what {@link Habits} measures against. */
    Leg atPar() {
        return new Leg(
                from, to, zone, departure, speedKmh, Pace.start(from, null), vehicle, Habits.NONE, false, passes);
    }
}
