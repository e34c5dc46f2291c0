package couriereta.courier;

import static java.util.Objects.requireNonNullElse;

import couriereta.fix.Fix;
import couriereta.fix.RecordPosition;
import couriereta.text.Ids;

/**
 * A fix that won, and the record that brought it. That record, delivered again, still wins; any other copy is a
 * duplicate. A bare "seen" mark could not tell the two apart, and would lose the fix to a crash.
 *
 * @param deliveryKey the {@link Ids#key} of the delivery that it named, or of the empty id
 */
public record RememberedFix(long deliveryKey, long eventMillis, RecordPosition position) {

    static RememberedFix of(Fix fix) {
        return new RememberedFix(
                Ids.key(Ids.fold(requireNonNullElse(fix.deliveryId(), ""))),
                fix.eventTime().toEpochMilli(),
                fix.receipt().position());
    }
}
