package couriereta.route;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.geo.Waypoint;
import couriereta.text.Timestamps;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A courier's move from one fix to the next.
 *
 * @param still whether they stood, or went no faster than somebody on their way to a door
 * @param haltedAt the spot where they seem to be standing now, if they do
 */
record Step(
        Waypoint from, Waypoint to, boolean still, @Nullable Position haltedAt) {
    /** Fixes that come every second or two wander faster than anyone walks, but not far. */
    private static final double WANDER_M = 20;

    /** The same, when the phone itself says that it is hardly moving. */
    private static final double WANDER_AT_REST_M = 40;

    /** For a courier's first fix. */
    static Step at(Fix fix) {
        return new Step(fix.waypoint(), fix.waypoint(), false, null);
    }

    static Step of(Waypoint from, Fix fix, @Nullable Position haltedAt, double slowKmh) {
        Position here = fix.position();
        Double reportedKmh = fix.speedKmh();
        boolean saysSlow = reportedKmh != null && reportedKmh < slowKmh;
        boolean saysFast = reportedKmh != null && !saysSlow;
        double wanderedM = haltedAt == null ? Double.POSITIVE_INFINITY : haltedAt.metresTo(here);
        boolean still = from.kmhTo(fix.waypoint()) < slowKmh
                || (!saysFast && wanderedM <= (saysSlow ? WANDER_AT_REST_M : WANDER_M));
        Position halt = still && wanderedM <= WANDER_AT_REST_M ? haltedAt : here;
        return new Step(from, fix.waypoint(), still, still || saysSlow ? halt : null);
    }

    Duration duration() {
        return Timestamps.between(from.eventTime(), to.eventTime());
    }

    /** Where the straight line between the two fixes came nearest to a spot; null if it is still drawing nearer. */
    @Nullable
    Waypoint nearestTo(Position spot) {
        double length = from.position().metresTo(to.position());
        double before = from.position().metresTo(spot);
        double after = to.position().metresTo(spot);
        double share = (length * length + before * before - after * after) / (2 * length * length);
        if (length == 0 || share >= 1) {
            return null;
        }
        return share <= 0
                ? from
                : new Waypoint(
                        from.eventTime()
                                .plusMillis(Math.round(share * duration().toMillis())),
                        from.position().toward(to.position(), share));
    }
}
