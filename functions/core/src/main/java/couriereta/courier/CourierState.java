package couriereta.courier;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Sighting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is remembered of one courier.
 *
 * @param version 0 until first stored; each write raises it by one, on condition that no other write has
 * @param lastReceivedAt the latest receipt of any fix, good or bad
 * @param progress the newest good fix for each of the last few deliveries, newest first
 */
public record CourierState(
        String courierId,
        long version,
        Instant lastReceivedAt,
        List<Progress> progress,
        Breaker breaker,
        UnconfirmedJumps suspects,
        List<Remembered> memory,
        RedeliveryLog journal) {

    /** A delivery's newest fix, and the risk level it was last given, which a steady flag starts from. */
    public record Progress(Sighting sighting, @Nullable RiskLevel level) {}

    public static CourierState blank(String courierId, long version) {
        return new CourierState(
                courierId,
                version,
                Instant.EPOCH,
                List.of(),
                Breaker.CLOSED,
                UnconfirmedJumps.NONE,
                List.of(),
                RedeliveryLog.EMPTY);
    }

    /** The newest good fix, idle or not. */
    public @Nullable Sighting newest() {
        return progress.isEmpty() ? null : progress.get(0).sighting();
    }

    /** This track, remembering the levels of these rows. */
    public CourierState withLevelsOf(List<EtaRow> rows) {
        List<Progress> scored = new ArrayList<>(progress);
        for (EtaRow row : rows) {
            scored.replaceAll(entry -> row.deliveryId().equals(entry.sighting().deliveryId())
                    ? new Progress(entry.sighting(), row.level())
                    : entry);
        }
        return new CourierState(courierId, version, lastReceivedAt, scored, breaker, suspects, memory, journal);
    }
}
