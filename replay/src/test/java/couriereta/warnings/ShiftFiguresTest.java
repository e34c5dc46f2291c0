package couriereta.warnings;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.reports.TimelineRows;
import couriereta.warnings.ShiftFigures.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stops are those of the courier c, and promised for 12:00. */
class ShiftFiguresTest {
    private static final String LATE = "outcome=late minutes_late=5";

    @TempDir
    Path folder;

    private final TimelineRows rows = new TimelineRows();

    @ParameterizedTest
    @CsvSource({
        "late, on_time, 1, 0",
        "late, , 1, 0",
        "on_time, failed, 0, 1",
        "on_time, , 0, 0",
        "failed, cancelled, 0, 0",
        "unknown, unknown, 0, 0"
    })
    void incidentIsRightByOneLateStopAndWrongOnlyOnceAllHaveEnded(String first, String second, int right, int wrong)
            throws IOException {
        rows.incident("i", "c", "opened", "11:00", "a", "b");
        rows.delivery("a").finish("12:10", "outcome=" + first);
        if (second != null) {
            rows.delivery("b").finish("12:20", "outcome=" + second);
        }

        assertThat(figures().incidents())
                .extracting(Warnings::count, Warnings::right, Warnings::wrong)
                .containsExactly(1L, (long) right, (long) wrong);
    }

    @ParameterizedTest
    @CsvSource({"c, 11:19:59, 1", "c, 11:20, 0", "d, 11:10, 0"})
    void unnamedStopCountsIfItsCourierHadItAtRiskBeforeTheClosing(String courier, String flagged, int right)
            throws IOException {
        rows.incident("i", "c", "opened", "11:00", "named").incident("i", "c", "closed", "11:20");
        rows.delivery("named").finish("11:15", "outcome=on_time");
        rows.delivery("joins")
                .set("driver_id=" + courier)
                .event("risk_changed", flagged, "risk_level=medium")
                .finish("12:10", LATE);

        assertThat(figures().incidents())
                .extracting(Warnings::right, Warnings::wrong, Warnings::caught)
                .containsExactly((long) right, 1L - right, (long) right);
    }

    @Test
    void stopThatWasHandedOnRecoveredOrLongOverdueDoesNotMakeAnIncidentRight() throws IOException {
        rows.incident("i", "c", "opened", "11:00", "named");
        rows.delivery("named").finish("11:15", "outcome=on_time");
        rows.delivery("handed")
                .event("risk_changed", "10:30", "risk_level=high")
                .set("driver_id=d")
                .event("reassigned", "10:50", "risk_level=high")
                .finish("12:10", LATE);
        rows.delivery("recovered")
                .event("risk_changed", "10:30", "risk_level=high")
                .event("risk_changed", "10:50", "previous_risk_level=high")
                .finish("12:10", LATE);
        rows.delivery("overdue")
                .set("promised_eta=9:00")
                .event("risk_changed", "10:00", "risk_level=critical")
                .finish("12:10", LATE);

        assertThat(figures().incidents().wrong()).isOne();
    }

    @Test
    void warningRunsToTheFirstPromiseThatWasMissedAndOnlyOneBeforeThePromiseCatches() throws IOException {
        rows.incident("i", "c", "opened", "11:00", "kept", "later");
        rows.delivery("kept").set("promised_eta=11:10").finish("11:05", "outcome=on_time");
        rows.delivery("later").finish("12:10", LATE);
        rows.delivery("missed")
                .set("promised_eta=11:40")
                .event("risk_changed", "11:40", "risk_level=medium")
                .finish("11:45", LATE);

        assertThat(figures().incidents()).isEqualTo(new Warnings(1, 1.0, 1, 0, 1.0, 40.0, 1, 0.5));
    }

    @Test
    void escalationIsARiseBeforeTheArrival() throws IOException {
        rows.delivery("late")
                .event("risk_changed", "11:00", "risk_level=medium")
                .event("risk_changed", "11:30", "previous_risk_level=medium risk_level=high")
                .event("risk_changed", "11:40", "previous_risk_level=high risk_level=medium")
                .event("risk_changed", "12:01", "previous_risk_level=medium risk_level=high")
                .event("risk_changed", "12:20", "previous_risk_level=high risk_level=critical arrived_at=12:20")
                .finish("12:25", LATE);
        rows.delivery("kept").event("risk_changed", "11:00", "risk_level=high").finish("11:50", "outcome=on_time");

        assertThat(figures().escalations()).isEqualTo(new Warnings(4, 4.0, 3, 1, 0.75, 30.0, 1, 1.0));
    }

    @Test
    void warningIsHeldAgainstItsOwnDeliveryAndAttempt() throws IOException {
        rows.delivery("reused")
                .event("risk_changed", "11:00", "risk_level=high")
                .finish("11:50", "outcome=on_time")
                .set("listed_at=18:00 revised_at=18:00 promised_eta=19:00")
                .finish("19:10", LATE);
        rows.delivery("retried")
                .event("risk_changed", "11:00", "risk_level=high")
                .finish("11:30", "outcome=failed")
                .set("attempt=2 revised_at=12:00")
                .event("eta_changed", "12:01", "estimated_arrival=12:30")
                .finish("12:30", LATE);

        assertThat(figures().escalations())
                .extracting(Warnings::count, Warnings::right, Warnings::wrong)
                .containsExactly(2L, 0L, 1L);
    }

    @Test
    void incidentOfTheShiftsEndIsNotWrongBecauseThePromisesWereKept() throws IOException {
        rows.incidentOf("shift_end", "i", "c", "opened", "11:00", "a");
        rows.delivery("a").finish("11:50", "outcome=on_time");

        assertThat(figures().incidents()).isEqualTo(new Warnings(1, 1.0, 0, 0, null, null, 0, null));
    }

    @Test
    void shiftIsACouriersDayWithAStopThatWasMadeOrFailed() throws IOException {
        rows.delivery("first").finish("11:00", "outcome=on_time");
        rows.delivery("second").finish("23:59", LATE);
        rows.delivery("tomorrow").finish("24:00", "outcome=failed");
        rows.delivery("other").set("driver_id=d").finish("11:00", "outcome=on_time");
        rows.delivery("day off").set("driver_id=e").finish("11:00", "outcome=cancelled");
        rows.delivery("nobody's").set("driver_id=").finish("11:00", "outcome=on_time");

        assertThat(figures().count()).isEqualTo(3);
    }

    private ShiftFigures figures() throws IOException {
        return TimelineShifts.of(rows.writeTo(folder, 1).timeline());
    }
}
