package couriereta.estimate;

import java.time.Duration;
import java.util.Objects;

/** Decides whether a re-scored row differs enough from the stored one to be worth a write. */
public final class RowWritePolicy {
    /** Later stops are most of the fleet, and every move of their courier shifts them all a little. */
    private static final Duration LATER_STOP_STEP = Duration.ofMinutes(1);

    private static final Duration OWN_FIX_STEP = Duration.ofSeconds(1);

    private RowWritePolicy() {}

    public static boolean isDue(EtaStore.Change change, Duration rowTtl) {
        EtaRow seen = change.seen();
        EtaRow row = change.row();
        return seen == null
                || !seen.revision().equals(row.revision())
                || !Objects.equals(seen.courierId(), row.courierId())
                || seen.level() != row.level()
                || seen.signal() != row.signal()
                || seen.slaStatus() != row.slaStatus()
                || seen.calculatedAt().plus(rowTtl.dividedBy(2)).isBefore(row.calculatedAt())
                || hasMoved(seen, row);
    }

    private static boolean hasMoved(EtaRow seen, EtaRow row) {
        Forecast before = seen.forecast();
        Forecast after = row.forecast();
        if (before == null || after == null) {
            return seen.minutesOver() != row.minutesOver();
        }
        Duration shift = Duration.between(seen.arrival(), row.arrival()).abs();
        if (!row.deliveryId().equals(after.sighting().deliveryId())) {
            return shift.compareTo(LATER_STOP_STEP) >= 0;
        }
        return after.sighting().isNewerThan(before.sighting()) || shift.compareTo(OWN_FIX_STEP) >= 0;
    }
}
