package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Announced;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.route.ClosedStop;
import couriereta.route.Delivery;
import couriereta.route.Presence;
import java.time.Instant;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a closed stop's last row is written, which is what announces its end. The first goes over the row that dispatchers
 * saw. Another follows whenever fixes that came late have changed what is known.
 *
 * @param retried whether an invocation that died may have stored the state, and not written an ending
 */
record Endings(Scorer scorer, StoredRows stored, boolean retried, Instant now) {

    /**
     * Null if nothing is due.
     *
     * @param remembered what the courier's state says was last written
     */
    EtaStore.@Nullable Write writeOf(ClosedStop closed, @Nullable Sighting sighting, @Nullable RowDigest remembered) {
        Delivery delivery = closed.stop().delivery();
        EtaRow shown = stored.found().get(delivery.id());
        RowDigest last =
                shown != null && (remembered == null || remembered.edition() == 0) ? RowDigest.of(shown) : remembered;
        boolean located = closed.presence() != Presence.NONE || (last != null && last.arrival() != null);
        IntFunction<EtaRow> edition = number -> scorer.ended(
                        closed, located ? sighting : null, last == null ? RiskLevel.OK : last.level(), number, now)
                .with(last == null ? Announced.NONE : last.announced());
        int told = last == null ? 0 : last.edition();
        if (told > 0
                && requireNonNull(last).facts()
                        != RowDigest.of(edition.apply(told)).facts()) {
            return new EtaStore.Write(edition.apply(told + 1), EtaStore.Over.NOTHING_OR_OLDER_ROW);
        }
        if (shown != null || stored.found().unreadable().contains(delivery.id())) {
            return new EtaStore.Write(
                    edition.apply(Math.max(1, told)), shown == null ? EtaStore.Over.ANY_ROW : EtaStore.Over.OLDER_ROW);
        }
        if (told == 0 && (closed.presence() != Presence.NONE || isAmended(delivery))) {
            return new EtaStore.Write(edition.apply(2), EtaStore.Over.NOTHING_OR_OLDER_ROW);
        }
        return retried && told > 1 ? new EtaStore.Write(edition.apply(told), EtaStore.Over.NOTHING_OR_OLDER_ROW) : null;
    }

    /** Whether the database has changed its mind about a stop, of which the state may remember nothing. */
    private boolean isAmended(Delivery closed) {
        return closed.isEnding(now)
                && closed.revision()
                        .isAfter(requireNonNull(closed.closing()).publishedAt().plusSeconds(1));
    }
}
