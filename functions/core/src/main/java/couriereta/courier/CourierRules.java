package couriereta.courier;

import couriereta.geo.Waypoint;
import java.time.Duration;

/**
 * The settings of tracking.
 *
 * @param ttl a courier who sends nothing for longer starts afresh
 * @param dedupeWindow fixes this far behind the courier's newest are always remembered
 * @param maxSpeedKmh caps a derived speed
 */
public record CourierRules(
        Duration ttl,
        Duration dedupeWindow,
        double maxSpeedKmh,
        Jump jump,
        int breakerOpensAfter,
        int breakerClosesAfter) {

    /** A move is a jump when it is both this far and this fast. */
    public record Jump(double distanceM, double speedKmh) {
        boolean separates(Waypoint one, Waypoint other) {
            return one.position().kmTo(other.position()) * 1000 > distanceM && one.kmhTo(other) > speedKmh;
        }
    }
}
