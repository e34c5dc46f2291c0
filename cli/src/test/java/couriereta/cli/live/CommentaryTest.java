package couriereta.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.advance.Faults;
import couriereta.fix.Reason;
import couriereta.ingest.IngestReport;
import couriereta.lambda.IngestHandler;
import couriereta.lambda.telemetry.Metric;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.memory.ManualClock;
import couriereta.notify.ForecastCheck;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommentaryTest {
    private static final Map<String, Long> SEVEN_AT_RISK = Map.of(Metric.AT_RISK.metricName(), 7L);

    private final List<String> lines = new ArrayList<>();
    private final Commentary commentary = new Commentary(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), lines::add);

    @Test
    void eachLineSumsTheBatchesSinceTheLast() {
        ingest(Map.of(Reason.JUMP, 1L));
        ingest(Map.of(Reason.TOO_OLD, 4L));
        commentary.watched(SEVEN_AT_RISK);
        commentary.watched(SEVEN_AT_RISK);

        assertThat(lines)
                .containsExactly(
                        "00:00:00  7 at risk; fixes: 20 accepted (6 for an unknown delivery), 4 duplicate, 2 idle,"
                                + " 5 rejected (4 too_old, 1 jump)",
                        "00:00:00  7 at risk; no new fixes");
    }

    @Test
    void tellsTheErrorAndTheCoverageOfTheLastDay() {
        ManualClock clock = new ManualClock(Instant.EPOCH);
        Commentary live = new Commentary(clock, lines::add);
        Telemetry notify = new Telemetry("notify", "pilot", "request", clock, live::logged);
        notify.publishChecks(List.of(new ForecastCheck(Duration.ofHours(1), false, false)));
        clock.set(Instant.EPOCH.plus(Duration.ofHours(25)));
        notify.publishChecks(List.of(
                new ForecastCheck(Duration.ofSeconds(60), true, true),
                new ForecastCheck(Duration.ofSeconds(120), true, false),
                new ForecastCheck(Duration.ofSeconds(450), false, true)));

        live.watched(SEVEN_AT_RISK);

        assertThat(lines.get(1))
                .endsWith("ETAs made 10 to 30 minutes ahead missed by 3.5 minutes on average,"
                        + " and 67% of arrivals were in their range (3 checked in the last 24 hours)");
    }

    @Test
    void retriesOfOneFailureAreToldOnce() {
        commentary.failed("ingest", new IllegalStateException("down"));
        commentary.failed("ingest", new IllegalStateException("down"));
        commentary.failed("watch", new IllegalStateException("down"));
        commentary.failed("ingest", new IllegalStateException("down"));

        assertThat(lines).hasSize(2).allMatch(line -> line.endsWith("down"));
    }

    @Test
    void warningsAreToldButNotWithoutEnd() {
        Telemetry log = new Telemetry("refresh", "pilot", "1", Clock.systemUTC(), commentary::logged);
        log.finish(Map.of());
        for (int row = 0; row < 100; row++) {
            log.warn("skipped a row", Map.of("delivery_id", "DEL-" + row, "problem", "dest_lat is empty"));
        }

        assertThat(lines)
                .hasSize(5)
                .startsWith("00:00:00  refresh: skipped a row; delivery_id: DEL-0; problem: dest_lat is empty");
    }

    @Test
    void failureIsToldWithItsFirstCauseOnOneLine() {
        commentary.failed("the fleet", new IllegalStateException("not sent", new IllegalStateException("disk\nfull")));

        assertThat(lines).singleElement().asString().contains("not sent").endsWith("disk full");
    }

    @Test
    void outcomesAreCountedOnceForEachDeliveryByItsLastEvent() {
        finish("retried", "10:00", "failed");
        finish("retried", "10:00", "late");
        finish("reused", "10:00", "cancelled");
        finish("reused", "14:00", "on_time");
        finish("other", "10:00", "on_time");
        commentary.watched(SEVEN_AT_RISK);

        assertThat(lines).last().isEqualTo("00:00:00  finished so far: 2 on time, 1 late, 1 cancelled");
    }

    @Test
    void incidentsAreToldOnceAndSingleStopsNotAtAll() {
        commentary.heard("""
                {"type":"courier-eta.risk_changed","subject":"DEL-1","data":{"escalation":true,"risk_level":"high"}}""");
        for (String step : List.of("opened", "closed")) {
            commentary.heard("""
                    {"type":"courier-eta.incident_%s","subject":"ana","time":"2026-03-10T10:00:00.000Z","data":{
                    "incident_id":"1","driver_id":"ana","zone":"Centro","risk_level":"high","cause":"behind",
                    "deliveries":["DEL-1","DEL-2"],"minutes_over_sla":6.5}}""".formatted(step));
            commentary.tellEscalations();
            commentary.tellEscalations();
        }

        assertThat(lines)
                .containsExactly(
                        "00:00:00  HIGH: Courier ana in Centro: the route is running behind. 2 stops, the worst 7 min over: DEL-1, DEL-2.",
                        "00:00:00  Closed: Courier ana in Centro.");
    }

    private void finish(String id, String listedAt, String outcome) {
        commentary.heard("""
                {"type":"courier-eta.finished","subject":"%s","data":{"listed_at":"2026-03-10T%s:00Z","outcome":"%s"}}""".formatted(id, listedAt, outcome));
    }

    private void ingest(Map<Reason, Long> rejected) {
        commentary.ingested(new IngestHandler.Report(
                20, 0, new IngestReport(10, 2, 1, 0, rejected, 0, 3, 0, 0, Faults.NONE, List.of())));
    }
}
