package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.SlaStatus;

/** How the board reads a row, so that its totals and its filters agree. */
final class Outlook {
    private Outlook() {}

    static boolean hasEta(EtaRow row) {
        return row.forecast() != null;
    }

    /** The courier is at the door, or has been. */
    static boolean isReached(EtaRow row) {
        return row.stop().arrivedAt() != null;
    }

    /** A row without an ETA says {@code ok} until its promise is near, but has not earned it. */
    static boolean countsAs(EtaRow row, RiskLevel level) {
        return row.level() == level && (level != RiskLevel.OK || hasEta(row));
    }

    /** Nor has it earned {@code on_time}. */
    static boolean countsAs(EtaRow row, SlaStatus status) {
        return row.slaStatus() == status && (status != SlaStatus.ON_TIME || hasEta(row));
    }

    static boolean isSavable(EtaRow row) {
        return row.slaStatus() == SlaStatus.AT_RISK && !isReached(row);
    }
}
