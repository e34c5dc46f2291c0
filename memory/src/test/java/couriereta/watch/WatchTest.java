package couriereta.watch;

import static couriereta.testing.Samples.START;
import static couriereta.testing.Samples.TRAVEL_SECONDS;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.ingest.IngestReport;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchTest {
    private final Pipeline pipeline = new Pipeline(Samples.classic());

    @BeforeEach
    void oneFix() {
        pipeline.refresh(0, delivery("d", 600));
        pipeline.send(pipeline.fix("c", "d", 0, START));
    }

    @ParameterizedTest
    @CsvSource({
        "60, LIVE, 0, OK, ON_TIME",
        "60.001, STALE, 0, OK, ON_TIME",
        "180, STALE, 0, OK, ON_TIME",
        "181, LOST, 1, OK, ON_TIME",
        "600, LOST, 420, MEDIUM, AT_RISK",
        "601, LOST, 421, MEDIUM, LATE",
        "1300, LOST, 1120, CRITICAL, LATE"
    })
    void silentCourierTurnsRedByTheClock(
            double seconds, Signal signal, double slide, RiskLevel level, SlaStatus status) {
        pipeline.watch(seconds);

        EtaRow row = pipeline.row("d");
        assertThat(List.of(row.signal(), row.arrival(), row.level(), row.slaStatus()))
                .isEqualTo(List.of(signal, at(TRAVEL_SECONDS + slide), level, status));
    }

    @Test
    void unchangedRowsAreNotWritten() {
        assertThat(pipeline.watch(30).written()).isZero();
        assertThat(pipeline.memory.states.get("c").version()).isOne();
        assertThat(pipeline.watch(90).written()).isOne();
        assertThat(pipeline.watch(150).written()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"99.999, OK, ON_TIME", "100, MEDIUM, AT_RISK", "1000.001, MEDIUM, LATE", "1300.001, HIGH, LATE"})
    void deliveryWithoutAnEtaIsAtRiskFromFifteenMinutesBeforeItsPromise(
            double seconds, RiskLevel level, SlaStatus status) {
        pipeline.refresh(1, delivery("quiet", 1000));

        pipeline.watch(seconds);

        EtaRow row = pipeline.row("quiet");
        assertThat(List.of(row.signal(), row.level(), row.slaStatus())).isEqualTo(List.of(Signal.NONE, level, status));
        assertThat(row.stop().status()).isNull();
    }

    @Test
    void overdueRowsSeldomMoveInTheAtRiskIndexAndStayInOrder() {
        pipeline.refresh(1, delivery("d", 600), delivery("worse", -3600), delivery("worst", -36_000));

        IntStream.rangeClosed(11, 130).forEach(minute -> pipeline.watch(minute * 60));

        assertThat(writesOf("d").map(EtaRow::riskMinutes).distinct())
                .containsExactly(15L, 30L, 45L, 60L, 90L, 120L, 180L);
        assertThat(writesOf("worst").map(EtaRow::riskMinutes).distinct()).containsExactly(720L, 1440L);
        assertThat(writesOf("worse")).hasSizeLessThan(20);
        assertThat(pipeline.row("worse").riskMinutes()).isEqualTo(240);
    }

    private Stream<EtaRow> writesOf(String id) {
        return pipeline.memory.rowWrites.stream().filter(row -> row.deliveryId().equals(id) && row.isAtRisk());
    }

    @Test
    void rowThatACrashLeftUnwrittenIsRepaired() {
        pipeline.memory.beforeRowWrite = row -> {
            throw new IllegalStateException("died");
        };
        assertThatThrownBy(() -> pipeline.watch(90)).hasMessage("died");
        pipeline.memory.beforeRowWrite = row -> {};

        pipeline.watch(91);

        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.STALE);
    }

    @Test
    void courierWhomABugKeepsFromBeingScoredStopsNobodyElse() {
        pipeline.refresh(
                1, delivery("d", 600), new Delivery("broken", null, at(0), "centro", "bakery", "unlucky", null));

        assertThat(pipeline.watch(90).faults().bugs()).hasSize(1);
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.STALE);
    }

    @Test
    void rowIsRenewedBeforeItsTtlUnlessItIsPlannedAndSoLastsUntilItIsDue() {
        pipeline.refresh(1, delivery("later", 14_000), delivery("tomorrow", 86_400));
        pipeline.watch(1);

        assertThat(pipeline.watch(3601).written()).isZero();
        assertThat(pipeline.watch(3602).written()).isOne();
        assertThat(pipeline.row("tomorrow").expiresAt(Duration.ofHours(2))).isEqualTo(at(86_400 + 7200));
    }

    @Test
    void rowThatNobodyWroteIsSeldomReadButStillRepairedWithinHalfAnHour() {
        pipeline.refreshAndFollow(1, Samples.stop("tomorrow", Samples.DOOR, 86_400, "c", 1));
        pipeline.watch(60);
        pipeline.memory.rows.clear();
        pipeline.memory.rowReads = 0;

        IntStream.rangeClosed(2, 31).forEach(minute -> pipeline.watch(60 * minute));

        assertThat(pipeline.memory.rowReads)
                .as("in its turn, and by the two runs after its repair")
                .isBetween(1, 3);
        assertThat(pipeline.row("tomorrow").stop().planned()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"60", "900"})
    void assignedRowThatACrashLeftUnwrittenIsRepairedByTheNextRunHoweverLateThatIs(int secondsLater) {
        Delivery tomorrow = Samples.stop("tomorrow", Samples.DOOR, 86_400, "c", 1);
        pipeline.refreshAndFollow(1, tomorrow);
        pipeline.watch(30);
        pipeline.memory.beforeRowWrite = row -> {
            throw new IllegalStateException("died");
        };
        assertThatThrownBy(() -> pipeline.refreshAndFollow(40, tomorrow.withPromise(at(90_000))))
                .hasMessage("died");
        pipeline.memory.beforeRowWrite = row -> {};

        pipeline.watch(30 + secondsLater);

        assertThat(pipeline.row("tomorrow").promise()).isEqualTo(at(90_000));
    }

    @Test
    void assignedRowWithoutAnEtaIsRenewedAtHalfItsTtl() {
        pipeline.refreshAndFollow(
                1,
                Samples.stop("later", Samples.DOOR, 14_000, "silent", 1),
                Samples.stop("soon", Samples.DOOR, 960, "silent", 2));

        IntStream.rangeClosed(1, 61).forEach(minute -> pipeline.watch(60 * minute));

        assertThat(pipeline.row("later").calculatedAt()).isEqualTo(at(3660));
    }

    @Test
    void cacheThatWasNeverFilledRemovesNothing() {
        Pipeline rebuilt = new Pipeline(Map.of());
        rebuilt.memory.rows.putAll(pipeline.memory.rows);

        assertThat(rebuilt.watch(60).cacheAge()).isNull();
        assertThat(rebuilt.memory.rows).containsOnlyKeys("d");
    }

    @Test
    void unmatchedFixGetsItsRowLongAfterTheCourierHasMovedOn() {
        assertThat(pipeline.send(pipeline.fix("c", "new", 5, START)).unmatched())
                .isOne();
        pipeline.send(pipeline.fix("c", "d", 1000, START));
        pipeline.watch(1001);
        assertThat(pipeline.row("new")).isNull();

        pipeline.refresh(1800, delivery("new", 3600));
        pipeline.watch(1801);
        assertThat(pipeline.row("new").sighting().eventTime()).isEqualTo(at(5));
    }

    @ParameterizedTest
    @CsvSource({"7209, LOST", "7210, NONE"})
    void unmatchedFixWaitsTwoHoursForItsDelivery(double seconds, Signal signal) {
        pipeline.send(pipeline.fix("c", "new", 9, START));

        pipeline.refresh(seconds, delivery("new", 9000));
        pipeline.watch();

        assertThat(pipeline.row("new").signal()).isEqualTo(signal);
    }

    @Test
    void newPromiseIsNotUndoneByAnInstanceThatStillHasTheOldOne() {
        pipeline.refresh(10, delivery("d", 60));
        pipeline.watch(11);

        pipeline.send(pipeline.fix("c", "d", 15, START));
        assertThat(pipeline.row("d").promise()).isEqualTo(at(60));
        assertThat(pipeline.row("d").sighting().eventTime()).isEqualTo(at(15));
        pipeline.send(pipeline.fix("c", "d", 25, START));
        assertThat(pipeline.row("d").sighting().eventTime()).isEqualTo(at(25));
    }

    @Test
    void openBreakerShowsAsFaultyUntilTheDeviceRecovers() {
        IngestReport report = pipeline.send(IntStream.rangeClosed(1, 25)
                .mapToObj(n -> pipeline.fix("c", "d", n, new Position(0, 0)))
                .toArray(Fix[]::new));
        assertThat(report.breakersOpened()).isOne();
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.FAULTY);

        pipeline.send(
                pipeline.fix("c", "d", 35, START),
                pipeline.fix("c", "d", 40, START),
                pipeline.fix("c", "d", 45, START));
        assertThat(pipeline.row("d").signal()).isEqualTo(Signal.LIVE);
    }

    @Test
    void gaugesCountEachDeliveryOnceWithZeros() {
        pipeline.refresh(10, delivery("d", 600), delivery("overdue", -1000));

        WatchReport report = pipeline.watch(30);

        assertThat(report.byLevel())
                .isEqualTo(Map.of(RiskLevel.OK, 1L, RiskLevel.MEDIUM, 0L, RiskLevel.HIGH, 0L, RiskLevel.CRITICAL, 1L));
        assertThat(report.bySignal())
                .containsEntry(Signal.LIVE, 1L)
                .containsEntry(Signal.NONE, 1L)
                .containsEntry(Signal.LOST, 0L);
        assertThat(report.atRisk()).isOne();
        assertThat(report.pastPromise()).isOne();
        assertThat(report.cacheAge()).hasSeconds(20);
    }
}
