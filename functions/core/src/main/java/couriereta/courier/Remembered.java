package couriereta.courier;

import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Fix;
import couriereta.fix.RecordPosition;

/**
 * A fix that won, and the record that brought it. That record, delivered again, still wins; any other copy is a
 * duplicate. A bare "seen" mark could not tell the two apart, and would lose the fix to a crash.
 *
 * @param deliveryKey a 64-bit hash of the delivery id, which bounds the entry's size whatever the id
 */
public record Remembered(long deliveryKey, long eventMillis, RecordPosition source) {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    static Remembered of(Fix fix) {
        String id = requireNonNullElse(fix.deliveryId(), "");
        long key = FNV_BASIS;
        for (int at = 0; at < id.length(); at++) {
            key = (key ^ id.charAt(at)) * FNV_PRIME;
        }
        return new Remembered(key, fix.eventTime().toEpochMilli(), fix.receipt().source());
    }
}
