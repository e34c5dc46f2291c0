package couriereta.cli.demo;

import couriereta.local.ActiveDeliveries;
import couriereta.route.Delivery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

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
        drain(toRemove, table::remove, id -> id);
        drain(toPut.values(), table::put, Delivery::id);
    }

    private static <T> void drain(Collection<T> changes, Consumer<Collection<T>> write, Function<T, String> idOf) {
        try {
            write.accept(changes);
            changes.clear();
        } catch (ActiveDeliveries.Unreachable outage) {
            throw outage;
        } catch (IllegalStateException oneWasRefused) {
            drainOneByOne(changes, write, idOf);
        }
    }

    /** What PostgreSQL itself refuses is given up: it would be refused again, and hold up every later change. */
    private static <T> void drainOneByOne(
            Collection<T> changes, Consumer<Collection<T>> write, Function<T, String> idOf) {
        List<String> refused = new ArrayList<>();
        IllegalStateException refusal = null;
        for (T change : changes) {
            try {
                write.accept(List.of(change));
            } catch (ActiveDeliveries.Unreachable outage) {
                throw outage;
            } catch (IllegalStateException failure) {
                refused.add(idOf.apply(change));
                refusal = failure;
            }
        }
        changes.clear();
        if (refusal != null) {
            throw new IllegalStateException(
                    refusal.getMessage() + " for " + String.join(", ", refused) + ", which is left out", refusal);
        }
    }
}
