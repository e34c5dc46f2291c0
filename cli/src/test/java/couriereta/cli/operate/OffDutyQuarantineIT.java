package couriereta.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.terminal.Cli;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rejected fixes of a courier without a stop are in the quarantine without their payload. */
class OffDutyQuarantineIT extends StageFixture {
    @Test
    void theyHaveNothingToRedriveAndAreErasedWithTheirCourier() throws IOException {
        Instant start = Instant.now().minus(Duration.ofMinutes(30)).truncatedTo(ChronoUnit.SECONDS);
        Instant taken = start.plusSeconds(20);
        order(start, stop("A", "ana", start.plusSeconds(7200)));
        ingest(
                start.plusSeconds(30),
                Map.of("ETA_MAX_ACCURACY_M", "20"),
                fix("ana", start.plusSeconds(10), 40.4, 5),
                fix("ana", taken, 40.4, 30),
                fix("home", taken, 40.4, 30));

        Cli redrive = run("redrive", "--dry-run");

        assertThat(redrive.exitCode()).isZero();
        assertThat(redrive.out())
                .containsIgnoringWhitespaces("Of 2 quarantined fixes: 1 would now pass", "1 have nothing to redrive")
                .doesNotContain("still rejected");
        assertThat(run("erase", "--courier=home", "--yes").exitCode()).isZero();
        assertThat(run("redrive", "--dry-run").out())
                .contains("Of 1 quarantined")
                .doesNotContain("nothing to redrive");
    }
}
