package couriereta.courier;

import couriereta.estimate.Sighting;
import couriereta.text.Found;
import couriereta.text.Shard;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The couriers' states. Its conditional write decides which of two racing copies of a fix wins. */
public interface CourierStore {

    /**
     * The whole store, or a shard of it.
     *
     * @param states by courier. One that cannot be read is among the unreadable, and there as a blank that may be
     *     written over it.
     * @param parked fixes that release 0.1.0 left for deliveries that it could not place, and that have not expired
     */
    record Snapshot(Found<CourierState> states, List<Sighting> parked) {}

    /** The states that exist, as in {@link Snapshot}. */
    Found<CourierState> find(Set<String> courierIds);

    /**
     * Writes each state if the stored one is the version before it.
     *
     * @return the states that were refused
     */
    List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt);

    Snapshot scan(Shard shard, Instant now);

    default Snapshot scan(Instant now) {
        return scan(Shard.WHOLE, now);
    }
}
