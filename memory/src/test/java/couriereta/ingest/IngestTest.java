package couriereta.ingest;

import static couriereta.testing.Samples.START;
import static couriereta.testing.Samples.TRAVEL_SECONDS;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngestTest {
    private final Pipeline pipeline = new Pipeline(Samples.classic());

    @BeforeEach
    void oneDelivery() {
        pipeline.refresh(0, delivery("d", 3600));
        pipeline.memory.destinationReads = 0;
    }

    @Test
    void batchWritesOneRowFromItsNewestFixAndArchivesAll() {
        IngestReport report =
                pipeline.send(pipeline.fix("c", "d", 10, START), pipeline.fix("c", "d", 5, Samples.northOfStart(20)));

        assertThat(pipeline.memory.rowWrites).hasSize(1);
        assertThat(pipeline.row("d").arrival()).isEqualTo(at(10 + TRAVEL_SECONDS));
        assertThat(pipeline.row("d").etaMinutes()).isEqualTo(6);
        assertThat(pipeline.memory.history).hasSize(2);
        assertThat(report.rowDelays()).containsExactly(Duration.ZERO);
    }

    @ParameterizedTest
    @CsvSource({"0, OK", "0.001, MEDIUM", "300, MEDIUM", "300.001, HIGH", "900, HIGH", "900.001, CRITICAL"})
    void levelFollowsTheTimeOverThePromise(double secondsOver, RiskLevel level) {
        pipeline.refresh(0, delivery("d", TRAVEL_SECONDS - secondsOver));

        pipeline.send(pipeline.fix("c", "d", 0, START));

        assertThat(pipeline.row("d").level()).isEqualTo(level);
        assertThat(pipeline.row("d").minutesOver()).isCloseTo(secondsOver / 60, within(1e-9));
    }

    @Test
    void stoppedCourierIsTakenToMoveAtTheMinimumSpeed() {
        pipeline.send(Samples.fix(Samples.receipt(0, 0, at(1)), "c", "d", at(0), START, 0.0));

        assertThat(pipeline.row("d").arrival()).isCloseTo(at(TRAVEL_SECONDS * 24 / 5), within(5, ChronoUnit.MILLIS));
    }

    @Test
    void arrivalIsNeverBeforeNow() {
        pipeline.send(pipeline.fix("c", "d", 0, Samples.DOOR));

        assertThat(pipeline.row("d").arrival()).isEqualTo(at(1));
    }

    @ParameterizedTest
    @CsvSource({"30, 0", "30.001, 1"})
    void fixIsLateOnlyPastTheWatermarkAndStillMovesItsRow(double receipt, long late) {
        IngestReport report =
                pipeline.send(Samples.fix(Samples.receipt(0, 0, at(receipt)), "c", "d", at(0), START, 24.0));

        assertThat(report.late()).isEqualTo(late);
        assertThat(pipeline.memory.history.get(0).late()).isEqualTo(late == 1);
        assertThat(pipeline.row("d").sighting().eventTime()).isEqualTo(at(0));
    }

    @Test
    void backlogIsJudgedAsItWouldHaveBeenLive() {
        pipeline.clock.set(at(3 * 86_400));

        IngestReport report = pipeline.send(pipeline.fix("c", "d", 0, START));

        assertThat(report.accepted()).isOne();
        assertThat(report.late()).isZero();
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.LOST);
    }

    @Test
    void badCopyDoesNotDisplaceTheGoodOne() {
        IngestReport report =
                pipeline.send(pipeline.fix("c", "d", 0, new Position(0, 0)), pipeline.fix("c", "d", 0, START));

        assertThat(report.rejectedByReason()).isEqualTo(Map.of(Reason.OUTSIDE_AREA, 1L));
        assertThat(report.accepted()).isOne();
    }

    @Test
    void idleFixMovesOnlyTheState() {
        IngestReport report = pipeline.send(pipeline.fix("c", null, 0, START));

        assertThat(report.idle()).isOne();
        assertThat(pipeline.memory.states.get("c").newest().position()).isEqualTo(START);
        assertThat(pipeline.memory.rows).isEmpty();
        assertThat(pipeline.memory.history).isEmpty();
    }

    @Test
    void olderFixInALaterBatchCostsNoRowWrite() {
        pipeline.send(pipeline.fix("c", "d", 10, START));
        pipeline.send(pipeline.fix("c", "d", 5, START));

        assertThat(pipeline.memory.rowWrites).hasSize(1);
    }

    @Test
    void destinationIsReadOnceAMinute() {
        for (int second = 0; second < 120; second += 5) {
            pipeline.send(pipeline.fix("c", "d", second, START));
        }

        assertThat(pipeline.memory.destinationReads)
                .as("and once more before its first row")
                .isEqualTo(3);
        assertThat(pipeline.memory.rowReads).isOne();
    }

    @Test
    void bugInOneCouriersUpdateQuarantinesOnlyTheirFixes() {
        pipeline.memory.cache.put("broken", new Delivery("broken", null, at(0), "centro", "bakery", null, null));

        IngestReport report =
                pipeline.send(pipeline.fix("unlucky", "broken", 0, START), pipeline.fix("c", "d", 0, START));

        assertThat(report.rejectedByReason()).isEqualTo(Map.of(Reason.INTERNAL_ERROR, 1L));
        assertThat(pipeline.memory.quarantine.get(0).detail()).contains("NullPointerException");
        assertThat(pipeline.memory.rows).containsOnlyKeys("d");
    }

    @Test
    void bugLeavesTheStateAsItWasAndIsReportedWithoutItsMessage() {
        pipeline.send(pipeline.fix("c", "d", 0, START));
        CourierState before = pipeline.memory.states.get("c");
        pipeline.memory.cache.put("broken", new Delivery("broken", null, at(0), "centro", "bakery", null, null));

        IngestReport report = pipeline.send(pipeline.fix("c", "broken", 5, START));

        assertThat(pipeline.memory.states.get("c")).isEqualTo(before);
        assertThat(report.faults().unreadableItems()).isZero();
        assertThat(report.faults().bugs())
                .singleElement()
                .asString()
                .startsWith("java.lang.NullPointerException at couriereta.");
        assertThat(pipeline.memory.quarantine).extracting(Rejection::courierId).containsExactly("c");
        assertThat(pipeline.send(pipeline.fix("c", "d", 0, START)).duplicate())
                .as("a resend afterwards")
                .isOne();
    }

    @Test
    void courierWhoNamesThousandsOfUnknownDeliveriesCostsOneWriteAndABoundedLookUp() {
        Fix[] flood = IntStream.range(0, 48_000)
                .mapToObj(n -> pipeline.fix("c", "unknown" + n, n / 1e5, START))
                .toArray(Fix[]::new);
        pipeline.memory.steps = 0;

        IngestReport report = pipeline.send(flood);

        assertThat(List.of(report.accepted(), report.unmatched())).containsOnly(48_000L);
        assertThat(pipeline.memory.destinationReads).isEqualTo(Ingest.MOST_NAMED);
        assertThat(pipeline.memory.steps - 48_000)
                .as("calls besides the history")
                .isEqualTo(4);
        assertThat(pipeline.memory.states.get("c").sightings()).hasSizeLessThanOrEqualTo(21);
    }

    @Test
    void stateOutlastsAnOutageSoItsBacklogFindsTheResends() {
        pipeline.send(pipeline.fix("c", "d", 0, START));
        pipeline.clock.set(at(3 * 86_400));
        pipeline.memory.deleteExpiredStates(pipeline.clock.instant());

        IngestReport report =
                pipeline.send(pipeline.fix("c", "d", 0, START), pipeline.fix("c", "d", 5, Samples.northOfStart(9000)));

        assertThat(report.duplicate()).isOne();
        assertThat(report.rejectedByReason()).containsOnlyKeys(Reason.JUMP);
    }

    @Test
    void phoneThatNamesSeveralUnassignedDeliveriesMovesEachAsARouteOfItsOwn() {
        pipeline.refresh(0, delivery("d", 3600), delivery("e", 3600));

        pipeline.send(pipeline.fix("c", "d", 0, START), pipeline.fix("c", "e", 0, START));

        assertThat(pipeline.memory.rows.values())
                .extracting(EtaRow::arrival)
                .containsExactly(at(TRAVEL_SECONDS), at(TRAVEL_SECONDS));
    }
}
