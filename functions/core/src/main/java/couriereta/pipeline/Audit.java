package couriereta.pipeline;

import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.text.Ids;
import java.time.Instant;

/**
 * The share of all keys that one run of a sharded watch checks for what only a crash can have left wrong. Turns are counted by the
 * runs that completed, not by the clock, so that one that fails or comes late skips none.
 */
record Audit(long turn, int turns) {
    static Audit of(DestinationStore.Notes notes, int turns) {
        return new Audit(
                notes.marks().getOrDefault(Mark.AUDIT_TURN, Instant.EPOCH).toEpochMilli(), turns);
    }

    boolean takes(String key) {
        return Math.floorMod(Ids.key(key) + turn, turns) == 0;
    }

    void complete(DestinationStore store) {
        store.mark(Mark.AUDIT_TURN, Instant.ofEpochMilli(turn + 1));
    }
}
