package couriereta.courier;

import couriereta.fix.FixFilter;
import couriereta.geo.Waypoint;
import java.time.Duration;

/**
 * The settings of tracking.
 *
 * @param afreshAfter after a longer silence, nothing that the courier sent before is held against a fix
 * @param stateTtl how long a state outlives its last write: longer than any backlog can wait
 * @param dedupeWindow fixes this far behind the courier's newest are always remembered
 */
public record CourierRules(
        FixFilter filter,
        Duration afreshAfter,
        Duration stateTtl,
        Duration dedupeWindow,
        Jump jump,
        int breakerOpensAfter,
        int breakerClosesAfter,
        PhoneRules phones) {

    /** A move is a jump when it is both this far and this fast. */
    public record Jump(double distanceM, double speedKmh) {
        public boolean separates(Waypoint one, Waypoint other) {
            return one.position().metresTo(other.position()) > distanceM && one.kmhTo(other) > speedKmh;
        }
    }
}
