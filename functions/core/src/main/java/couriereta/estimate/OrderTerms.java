package couriereta.estimate;

import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.StopDetails;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import couriereta.text.Ids;
import org.jspecify.annotations.Nullable;

/**
 * What the orders table said of a stop that its row does not show. The timeline keeps it, so that a fleet's past can be
 * played again without an export.
 *
 * @param orderKey the same for the stops of one order, and short however long its id
 */
public record OrderTerms(
        Position destination,
        @Nullable Integer sequence,
        @Nullable Long serviceSeconds,
        @Nullable Vehicle vehicle,
        @Nullable String orderKey,
        WorkingDay day) {
    static OrderTerms of(Delivery delivery) {
        StopDetails details = delivery.details();
        return new OrderTerms(
                delivery.destination(),
                delivery.stopSequence(),
                details.serviceTime() == null ? null : details.serviceTime().toSeconds(),
                details.vehicle(),
                details.orderId() == null ? null : keyOf(details.orderId()),
                details.day());
    }

    /** Unsigned. {@link Long#toUnsignedString} would take half of all keys through a BigInteger. */
    private static String keyOf(String orderId) {
        long key = Ids.key(Ids.fold(orderId));
        long head = Long.divideUnsigned(key, Character.MAX_RADIX);
        String last = Long.toString(key - head * Character.MAX_RADIX, Character.MAX_RADIX);
        return head == 0 ? last : Long.toString(head, Character.MAX_RADIX) + last;
    }
}
