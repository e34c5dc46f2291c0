package couriereta.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.EtaRow;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Fixes were rejected for an accuracy limit that was too strict, and for want of a mapping. */
class RedriveIT extends StageFixture {
    private final Instant start = Instant.now().minus(Duration.ofMinutes(30)).truncatedTo(ChronoUnit.SECONDS);

    @Test
    void correctedFixesReachTheHistoryOnceAndMoveRowsOnlyForward() throws IOException {
        order(start, stop("A", "ana", at(7200)), stop("B", "ben", at(7200)));
        Map<String, String> strict = Map.of("ETA_MAX_ACCURACY_M", "20");
        ingest(
                at(65),
                strict,
                fix("ana", at(10), 40.4, 5),
                fix("ana", at(20), 40.4001, 30),
                fix("ana", at(20), 40.4001, 30),
                fix("ana", at(30), 40.47, 30),
                fix("ana", at(40), 40.4002, 5),
                fix("idle", at(40), 40.4, 30),
                fix("ben", at(10), 40.41, 5),
                "{junk");
        ingest(at(125), strict, "{\"who\":\"ben\",\"at\":\"%s\",\"y\":40.411,\"x\":-3.7}".formatted(at(120)));
        deployed.put("ETA_MAPPING", "/opt/mapping.yaml");
        mapping = "schemas:\n  - {name: own, when: /who, driver_id: /who, timestamp: /at, lat: /y, lon: /x}\n";
        List<String> before = history();

        assertThat(run("redrive", "--dry-run").out())
                .containsIgnoringWhitespaces(
                        "Of 6 quarantined fixes: 2 would now pass 1 were in the history already, or are resends",
                        "1 have nothing to redrive: the courier was off duty",
                        "1 are still rejected as jump",
                        "1 are still rejected as malformed");
        assertThat(run("redrive", "--dry-run", "--reason=missing_field").out()).contains("Of 1 quarantined");
        assertThat(run("redrive", "--dry-run", "--courier=ana").out()).contains("Of 3 quarantined");
        assertThat(run("redrive", "--dry-run", "--since=" + at(66)).out()).contains("Of 1 quarantined");
        assertThat(run("redrive", "--dry-run", "--until=" + at(66)).out()).contains("Of 5 quarantined");
        assertThat(history()).isEqualTo(before);

        assertThat(run("redrive").out()).contains("2 passed");
        assertThat(run("redrive").out()).contains("0 passed");

        assertThat(history())
                .containsExactly("ana A 10 65", "ana A 20 65", "ana A 40 65", "ben B 10 65", "ben B 120 125");
        assertThat(stack.dynamo().rows())
                .extracting(EtaRow::deliveryId, row -> row.sighting().eventTime())
                .containsExactlyInAnyOrder(tuple("A", at(40)), tuple("B", at(120)));
    }

    @Test
    void badTimeIsNamed() {
        assertThat(run("redrive", "--since=yesterday").err()).contains("--since \"yesterday\" is not a time");
        assertThat(run("redrive", "--since=2026-03-02", "--until=2026-03-01").err())
                .contains("is not after");
    }

    /** Each as its courier, its delivery, and the seconds of its event and of its receipt. */
    private List<String> history() {
        return stack
                .archive()
                .history()
                .query(
                        "SELECT concat_ws(' ', driver_id, delivery_id, epoch(event_time)::BIGINT - %1$d, epoch(received_at)::BIGINT - %1$d) FROM history ORDER BY driver_id, event_time"
                                .formatted(start.getEpochSecond()))
                .stream()
                .map(row -> (String) row.get(0))
                .toList();
    }

    private Instant at(int seconds) {
        return start.plusSeconds(seconds);
    }
}
