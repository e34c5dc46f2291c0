package couriereta.courier;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The couriers' tracks. Its conditional write decides which of two racing copies of a fix wins. */
public interface CourierStore {
    /** The tracks that exist, by courier. */
    Map<String, CourierState> find(Set<String> courierIds);

    /**
     * Writes each track if the stored one is the version before it.
     *
     * @return the tracks that were refused
     */
    List<CourierState> putIfUnchanged(List<CourierState> tracks, Instant expiresAt);

    /** The tracks that have not expired. */
    List<CourierState> scan(Instant now);
}
