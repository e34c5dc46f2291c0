package couriereta.route;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a courier has got with one stop.
 *
 * @param door a corrected address is another door, and starts afresh
 * @param assigned false for an unassigned delivery that the phone named
 * @param closedAt when the stop left the route; null while it is open
 */
public record StopProgress(
        DoorMark door,
        boolean assigned,
        Visit visit,
        @Nullable Naming naming,
        Turn turn,
        Approach approach,
        @Nullable Instant closedAt) {

    public boolean isOpen() {
        return closedAt == null;
    }

    /** Without what matters only while the courier is on the way. */
    StopProgress closing(Instant now) {
        return new StopProgress(door, assigned, visit, null, turn, Approach.NONE, now);
    }
}
