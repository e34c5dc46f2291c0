package couriereta.estimate;

import java.time.Instant;
import java.util.List;

/**
 * Accepted fixes that ingest could not put in a row: the delivery is not cached yet, or belongs to another courier.
 * The newest for each courier and delivery waits here, where watch finds it.
 */
public interface ParkingStore {
    record Parked(Sighting sighting, Instant expiresAt) {}

    void putIfNewer(List<Parked> fixes);

    /** Expired fixes too, until they are deleted. */
    List<Parked> scan();

    /** Leaves a fix that has been replaced by a newer one since it was read. */
    void deleteIfUnchanged(List<Parked> fixes);
}
