package couriereta.route;

import couriereta.geo.Position;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a courier has got with one stop.
 *
 * @param doorKey a hash of the destination: a corrected address is another door, and starts afresh
 * @param assigned false for an unassigned delivery that the phone named
 * @param closestM the nearest that the courier has come since their last stop in turn
 * @param closedAt when the stop left the route; null while it is open
 */
public record StopProgress(
        short doorKey,
        boolean assigned,
        Visit visit,
        @Nullable Naming naming,
        Turn turn,
        int closestM,
        @Nullable Instant closedAt) {

    /** As {@code closestM}: not measured yet. */
    public static final int NEVER_NEAR = 65_535;

    static short doorKeyOf(Position door) {
        return (short) ((Math.round(door.lat() * 1e4) * 31_337 + Math.round(door.lon() * 1e4)) & 0xffff);
    }

    public boolean isOpen() {
        return closedAt == null;
    }

    /** Without what matters only while the courier is on the way. */
    StopProgress closing(Instant now) {
        return new StopProgress(doorKey, assigned, visit, naming, turn, NEVER_NEAR, now);
    }
}
