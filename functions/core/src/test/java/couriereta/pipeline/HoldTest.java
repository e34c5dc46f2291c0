package couriereta.pipeline;

import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.courier.HeldStore;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.fix.Envelope;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.route.StopStatus;
import couriereta.settings.Settings;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A courier rides north at 24 km/h, and each fix is a batch. */
class HoldTest {
    private final Pipeline pipeline = new Pipeline(Map.of("ETA_HOLD_SECONDS", "30", "ETA_ESTIMATOR", "classic"));

    private Fix ride(int seconds) {
        return pipeline.fix("c", null, seconds, northOfStart(6.0 * seconds));
    }

    private void setOff(int promiseSeconds) {
        pipeline.refresh(0, Samples.stop("d", northOfStart(8000), promiseSeconds, "c", 1));
        pipeline.send(ride(0));
    }

    private Instant shownFix() {
        return pipeline.row("d").sighting().eventTime();
    }

    @Test
    void mereMovesWaitForTheHoldAndAreThenAllApplied() {
        setOff(7200);
        for (int seconds = 5; seconds <= 25; seconds += 5) {
            assertThat(pipeline.send(ride(seconds)).fixes()).isZero();
        }
        assertThat(shownFix()).isEqualTo(Samples.at(0));
        assertThat(pipeline.memory.states.get("c").version()).isOne();

        assertThat(pipeline.send(ride(30)).accepted()).isEqualTo(6);
        assertThat(shownFix()).isEqualTo(Samples.at(30));
        assertThat(pipeline.memory.history).hasSize(7);
        assertThat(pipeline.memory.held.get("0").readings()).isEmpty();
    }

    @Test
    void aChangeOfLevelIsWrittenWithItsOwnBatch() {
        setOff(1800);
        pipeline.send(ride(5));
        assertThat(pipeline.row("d").level()).isEqualTo(RiskLevel.OK);

        pipeline.send(Samples.fix(pipeline.nextReceipt(11), "c", null, Samples.at(10), northOfStart(40), 20.0));

        assertThat(pipeline.row("d").level()).isEqualTo(RiskLevel.MEDIUM);
        assertThat(pipeline.memory.history).hasSize(3);
    }

    @Test
    void anArrivalADepartureAndAReturningSignalAreWrittenAsSoonAsWithoutHolding() {
        Pipeline plain = new Pipeline(Map.of("ETA_ESTIMATOR", "classic"));
        List<Pipeline> both = List.of(plain, pipeline);
        both.forEach(each -> each.refresh(0, Samples.stop("d", northOfStart(300), 7200, "c", 1)));
        Set<Object> seen = new HashSet<>();
        for (int second = 0; second <= 400; second += 5) {
            int now = second;
            double metres = now < 50 ? 6.0 * now : now < 150 ? 300 : 300 + 6.0 * (now - 150);
            both.forEach(each -> {
                if (now < 220 || now > 330) {
                    each.send(Samples.fix(
                            each.nextReceipt(now + 1), "c", null, Samples.at(now), northOfStart(metres), null));
                } else if (now == 320) {
                    each.watch(now);
                }
            });
            assertThat(pipeline.row("d").stop())
                    .as("at %d s", now)
                    .isEqualTo(plain.row("d").stop());
            assertThat(pipeline.row("d").signal())
                    .as("at %d s", now)
                    .isEqualTo(plain.row("d").signal());
            seen.addAll(
                    List.of(pipeline.row("d").stop().status(), pipeline.row("d").signal()));
        }
        assertThat(seen).contains(StopStatus.ARRIVED, StopStatus.DEPARTED, Signal.STALE);
        assertThat(pipeline.memory.rowWrites).hasSizeLessThan(plain.memory.rowWrites.size() / 2);
    }

    @Test
    void aNewStopIsNotHeld() {
        setOff(7200);
        pipeline.refresh(
                2,
                Samples.stop("d", northOfStart(8000), 7200, "c", 1),
                Samples.stop("e", northOfStart(9000), 7200, "c", 2));
        pipeline.send(ride(5));
        assertThat(pipeline.row("e").forecast()).isNotNull();
    }

    @Test
    void aResendOfAHeldFixIsADuplicate() {
        setOff(7200);
        pipeline.send(ride(5));
        pipeline.send(ride(5));
        assertThat(pipeline.send(ride(30)).duplicate()).isOne();
    }

    @Test
    void aBatchThatComesAgainIsHeldOnce() {
        setOff(7200);
        Fix fix = ride(5);
        pipeline.send(fix);
        pipeline.send(fix);
        assertThat(pipeline.memory.held.get("0").readings()).containsExactly(fix);
    }

    @Test
    void aPollerThatHasLostItsPartitionDropsNothingThatItsSuccessorHolds() {
        setOff(7200);
        Fix early = ride(5);
        Fix late = ride(10);
        pipeline.send(early, late);
        pipeline.send(early);
        assertThat(pipeline.memory.held.get("0").readings()).containsExactly(early, late);
    }

    @Test
    void whatWasHeldIsJudgedBeforeTheFirstBatchWithoutHolding() {
        setOff(7200);
        pipeline.send(ride(5));
        pipeline.send(pipeline.fix("c", null, 10, northOfStart(50_000)));
        assertThat(pipeline.memory.held.get("0").readings()).hasSize(2);

        IngestReport report = pipeline.newInstance(Settings.from(Map.of())).run(List.of(ride(15)));

        assertThat(report.accepted()).isEqualTo(2);
        assertThat(report.rejectedByReason()).isEqualTo(Map.of(Reason.JUMP, 1L));
        assertThat(pipeline.memory.held.get("0").readings()).isEmpty();
    }

    @Test
    void aCourierWhoseFixesWanderAmongPartitionsIsHeldOnlyOnceTheyHaveSettled() {
        setOff(72_000);
        assertThat(pipeline.send(ride(5).with(Samples.receipt(1, 0, Samples.at(6))))
                        .accepted())
                .isOne();
        for (int seconds = 10; seconds < 605; seconds += 5) {
            assertThat(pipeline.send(ride(seconds)).accepted())
                    .as("at %d s", seconds)
                    .isOne();
        }
        assertThat(pipeline.send(ride(605)).accepted()).isZero();
    }

    @Test
    void aReleaseThatIsCutOffHasReportedThePartitionsThatItFinished() {
        pipeline.refresh(
                0,
                Samples.stop("d", northOfStart(8000), 7200, "c0", 1),
                Samples.stop("e", northOfStart(8000), 7200, "c1", 1));
        for (int step = 0; step < 2; step++) {
            for (int partition = 0; partition < 2; partition++) {
                pipeline.send(pipeline.fix("c" + partition, null, 5 * step, northOfStart(30 * step))
                        .with(Samples.receipt(partition, step, Samples.at(5 * step + 1))));
            }
        }
        pipeline.clock.set(Samples.at(60));
        List<IngestReport> reports = new ArrayList<>();
        pipeline.memory.beforeStep = () -> {
            if (!reports.isEmpty()) {
                throw new IllegalStateException("out of time");
            }
        };

        assertThatThrownBy(() -> pipeline.ingest().release(reports::add)).hasMessage("out of time");

        pipeline.memory.beforeStep = () -> {};
        reports.addAll(pipeline.release());
        assertThat(reports).extracting(IngestReport::accepted).containsExactly(1L, 1L);
    }

    @Test
    void whatWasHeldOutlivesItsTopic() {
        setOff(7200);
        pipeline.send(ride(5));
        pipeline.send(ride(30).with(Samples.receipt(0, 0, Samples.at(31))));
        assertThat(pipeline.memory.history).hasSize(3);
    }

    @Test
    void watchReleasesASilentPartitionBeforeItJudgesTheSignal() {
        setOff(7200);
        pipeline.send(ride(25));
        pipeline.watch(55);
        assertThat(shownFix()).isEqualTo(Samples.at(0));
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.LIVE);

        pipeline.watch(70);
        assertThat(shownFix()).isEqualTo(Samples.at(25));
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.LIVE);
        assertThat(pipeline.memory.history).hasSize(2);
    }

    @Test
    void whatDoesNotFitTheItemIsAppliedAtOnce() {
        setOff(7200);
        Fix fix = ride(5);
        Fix large = fix.with(fix.receipt().part(0, ByteBuffer.allocate(HeldStore.Held.MOST_BYTES), Envelope.NONE));
        assertThat(pipeline.send(large).accepted()).isOne();
    }

    @Test
    void aHoldThatWouldMakeCouriersLookStaleIsRefused() {
        assertThatThrownBy(() -> Settings.from(Map.of("ETA_HOLD_SECONDS", "31")))
                .hasMessageContaining("at most half of ETA_STALE_AFTER_SECONDS");
    }
}
