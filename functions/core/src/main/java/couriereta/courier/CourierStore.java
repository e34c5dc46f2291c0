package couriereta.courier;

import couriereta.text.Found;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * The couriers' states. Its conditional write decides which of two racing copies of a fix wins. A state that cannot be read is
 * among the unreadable, and there as a blank that may be written over it.
 */
public interface CourierStore {
    /** The states that exist, by courier. */
    Found<CourierState> find(Set<String> courierIds);

    /** Those whose {@link CourierState#offRouteAt} is at this time or later, looked for in so many parts at once. It may lag. */
    Found<CourierState> findOffRoute(Instant since, int parts);

    /** It may lag. */
    Found<CourierState> scan();

    /**
     * Writes each state if the stored one is the version before it.
     *
     * @return the states that were refused
     */
    List<CourierState> putIfUnchanged(List<CourierState> states, Instant expiresAt);
}
