package couriereta.advance;

import couriereta.estimate.Announced;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.RowDigest;
import couriereta.estimate.RowWritePolicy;
import couriereta.estimate.StopFacts;
import couriereta.route.Delivery;
import couriereta.route.Stop;
import couriereta.route.Visit;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that were read for an {@link Advance}. For any other stop, the courier's state says what was last written.
 *
 * @param read the deliveries that were looked up, whether or not they have a row
 */
public record StoredRows(Set<String> read, Found<EtaRow> found) {
    public static final StoredRows NONE = new StoredRows(Set.of(), Found.of(Map.of()));

    /** The delivery's row, if it was read and is from a fix of this courier. */
    @Nullable
    EtaRow shownBy(String courierId, String deliveryId) {
        EtaRow row = found.get(deliveryId);
        return row != null && row.forecast() != null && Ids.same(courierId, row.courierId()) ? row : null;
    }

    /** The stored row, unless it is another courier's doing. It stays if {@code row} is not written. */
    @Nullable
    EtaRow standingFor(String courierId, EtaRow row) {
        EtaRow stored = found.get(row.deliveryId());
        return stored != null && stored.forecast() == null && row.forecast() == null
                ? stored
                : shownBy(courierId, row.deliveryId());
    }

    /**
     * What has been announced of a delivery so far.
     *
     * @param remembered what the state of the courier at hand says was last written
     * @param reopened whether that state saw the stop close
     */
    Announced announced(String deliveryId, @Nullable RowDigest remembered, BooleanSupplier reopened) {
        EtaRow stored = found.get(deliveryId);
        Announced own = remembered == null ? Announced.NONE : remembered.announced();
        if (stored == null || stored.stop().ending() != null) {
            return read.contains(deliveryId) ? Announced.NONE : own;
        }
        // The row may not have got the state's last write yet, and the arrival that was announced must not go back.
        // Another courier's early forecast says nothing of this one's arrival.
        return remembered == null || reopened.getAsBoolean()
                ? stored.announced().withoutEarlyForecast()
                : new Announced(own.arrival(), stored.announced().approachedIn(), own.delay(), own.early());
    }

    /**
     * The write that this row needs, if any.
     *
     * @param remembered what the courier's state says was last written
     */
    EtaStore.@Nullable Write writeOf(
            EtaRow row, RowDigest digest, @Nullable RowDigest remembered, RowWritePolicy policy) {
        String id = row.deliveryId();
        if (!read.contains(id)) {
            boolean due = remembered == null || policy.isDue(remembered, digest, row);
            return due ? new EtaStore.Write(row, EtaStore.Over.OLDER_ROW) : null;
        }
        EtaRow stored = found.get(id);
        if (stored == null) {
            return new EtaStore.Write(
                    row, found.unreadable().contains(id) ? EtaStore.Over.ANY_ROW : EtaStore.Over.NOTHING_OR_OLDER_ROW);
        }
        // As when the service area has shrunk, or the stop was pushed off the end of a route.
        if (row.forecast() == null
                && stored.forecast() != null
                && row.revision().equals(stored.revision())) {
            return new EtaStore.Write(row, EtaStore.Over.SAME_REVISION);
        }
        // What the state remembers may yet reach the row, and is what the next batch goes by.
        boolean due = policy.isDue(RowDigest.of(stored), digest, row)
                || (remembered != null && policy.isDue(remembered, digest, row));
        return due && row.mayReplace(stored) ? new EtaStore.Write(row, EtaStore.Over.OLDER_ROW) : null;
    }

    /** The stop as far as its row tells. {@code sameCourier} is whether the row's visit is that of the courier at hand. */
    Stop stopShown(Delivery stop, boolean sameCourier) {
        EtaRow row = found.get(stop.id());
        if (row == null
                || !row.stop().attempt().listedAt().equals(stop.lifetime().listedAt())) {
            return new Stop(stop, Visit.NONE);
        }
        StopFacts facts = row.stop();
        if (sameCourier && (row.revision().equals(stop.revision()) || !stop.isOpen())) {
            return new Stop(
                    stop,
                    Visit.of(facts.arrivedAt(), facts.departedAt()),
                    facts.attempt().number());
        }
        boolean again = facts.arrivedAt() != null
                && facts.arrivedAt().isBefore(stop.lifetime().renewedAt());
        return new Stop(
                stop,
                Visit.NONE,
                Math.max(1 + stop.lifetime().failures(), facts.attempt().number() + (again ? 1 : 0)));
    }
}
