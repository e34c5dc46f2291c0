package couriereta.cli.demo;

import couriereta.local.ActiveDeliveries;
import couriereta.route.Delivery;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Changes to the orders that PostgreSQL has yet to take: the last one of each delivery. For one thread at a time. */
final class OrderBacklog {
    private final ActiveDeliveries table;
    private final Map<String, Delivery> toPut = new HashMap<>();
    private final Set<String> toRemove = new HashSet<>();

    OrderBacklog(ActiveDeliveries table) {
        this.table = table;
    }

    /**
     * Writes these changes, and those that earlier calls could not. A delivery that is in both lists ends up removed.
     *
     * @throws ActiveDeliveries.Unreachable if the changes have to wait for a later call
     */
    void write(Collection<Delivery> put, Collection<String> removed) {
        for (Delivery delivery : put) {
            toRemove.remove(delivery.id());
            toPut.put(delivery.id(), delivery);
        }
        for (String id : removed) {
            toPut.remove(id);
            toRemove.add(id);
        }
        drain(toRemove, () -> table.remove(toRemove));
        drain(toPut.values(), () -> table.put(toPut.values()));
    }

    private static void drain(Collection<?> changes, Runnable write) {
        try {
            write.run();
            changes.clear();
        } catch (IllegalStateException failure) {
            // What PostgreSQL itself refuses would be refused again, and hold up every later change.
            if (!(failure instanceof ActiveDeliveries.Unreachable)) {
                changes.clear();
            }
            throw failure;
        }
    }
}
