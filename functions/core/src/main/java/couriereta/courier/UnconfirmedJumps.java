package couriereta.courier;

import couriereta.geo.Waypoint;
import java.util.List;

/** The last fixes rejected as jumps, oldest first, if they agree with each other: the position before may be wrong. */
public record UnconfirmedJumps(List<Waypoint> waypoints) {
    public static final UnconfirmedJumps NONE = new UnconfirmedJumps(List.of());
    private static final int NEEDED = 2;

    /** Whether this is the third fix in a row to say that the courier is over here. */
    boolean confirmedBy(Waypoint fix, CourierRules.Jump jump) {
        return waypoints.size() == NEEDED
                && advancedBy(fix)
                && waypoints.stream().noneMatch(suspect -> jump.separates(suspect, fix));
    }

    /** A resend, or an older fix, is no further evidence. */
    UnconfirmedJumps with(Waypoint fix, CourierRules.Jump jump) {
        if (!advancedBy(fix)) {
            return this;
        }
        return new UnconfirmedJumps(
                waypoints.isEmpty() || jump.separates(last(), fix) ? List.of(fix) : List.of(last(), fix));
    }

    Waypoint last() {
        return waypoints.get(waypoints.size() - 1);
    }

    private boolean advancedBy(Waypoint fix) {
        return waypoints.isEmpty() || fix.eventTime().isAfter(last().eventTime());
    }
}
