package couriereta.pipeline;

import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.settings.Settings;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sixty couriers with two stops each, in six shards and three slices. */
class LargeFleetTest {
    private static final int COURIERS = 60;

    private final Pipeline large = new Pipeline(Map.of("ETA_SHARD_DELIVERIES", "20", "ETA_SLICE_DELIVERIES", "50"));
    private final List<Delivery> orders = new ArrayList<>();

    @BeforeEach
    void setOff() {
        for (int courier = 0; courier < COURIERS; courier++) {
            orders.add(Samples.stop("a" + courier, northOfStart(2000), 60.0 * courier, "c" + courier, 1));
            orders.add(Samples.stop("b" + courier, northOfStart(4000), 7200, "c" + courier, 2));
        }
        start(large);
    }

    private void start(Pipeline pipeline) {
        pipeline.orders.set(orders);
        pipeline.refresh(orders);
        report(pipeline, 0, 0);
    }

    private static void report(Pipeline pipeline, int seconds, int firstCourier) {
        pipeline.send(IntStream.range(firstCourier, COURIERS)
                .mapToObj(courier -> pipeline.fix("c" + courier, null, seconds, northOfStart(seconds / 10.0)))
                .toArray(Reading[]::new));
    }

    private RefreshReport changesAt(int seconds) {
        large.clock.set(Samples.at(seconds));
        large.orders.set(orders);
        return large.readChanges();
    }

    @Test
    void theShardsGaugesAddUpToThoseOfTheWholeFleet() {
        Pipeline small = new Pipeline(Map.of());
        start(small);
        List.of(small, large).forEach(each -> report(each, 400, 10));
        WatchReport whole = small.watch(402);
        // Until every shard has run, one may count a row before another has written it.
        large.watch(402);
        WatchReport shared = large.watch(402);

        assertThat(whole.bySignal()).containsEntry(Signal.LOST, 20L);
        assertThat(shared.bySignal()).isEqualTo(whole.bySignal());
        assertThat(shared.byLevel()).isEqualTo(whole.byLevel());
        assertThat(shared.pastPromise()).isEqualTo(whole.pastPromise()).isPositive();
    }

    @Test
    void liveCouriersCostWatchNoReadByKeyButTheAudits() {
        report(large, 400, 0);
        large.memory.rowReads = 0;
        large.watch(402);
        assertThat(large.memory.rowReads).isBetween(1, orders.size() / 3);
    }

    @Test
    void aShardThatFailsLeavesNoReportAndNoMark() {
        assertThatThrownBy(() -> large.newWatch().run(shards -> {
                    throw new IllegalStateException(shards.size() + " shards");
                }))
                .hasMessage("6 shards");
        assertThat(large.memory.stores().destinations().scan().watchedAt()).isNull();
    }

    @Test
    void theAuditFindsAMissingRowAndAnOrphanWithinItsRound() {
        large.refresh(5, orders.subList(2, orders.size()).toArray(Delivery[]::new));
        for (int minute = 4; minute < 4 + 15; minute++) {
            report(large, 60 * minute, 1);
            if (minute == 4) {
                large.memory.rows.remove("b59");
            }
            large.watch(60 * minute + 2);
        }
        assertThat(large.memory.rows).containsKey("b59").doesNotContainKeys("a0", "b0");
    }

    @Test
    void theAuditSkipsNoTurnWhenRunsFailOrComeUnevenly() {
        report(large, 400, 0);
        large.memory.rows.clear();
        for (int run = 0; run < 15; run++) {

            assertThatThrownBy(() -> large.newWatch().run(shards -> {
                        throw new IllegalStateException("lost");
                    }))
                    .hasMessage("lost");
            large.watch(401 + run);
        }
        assertThat(large.memory.rows).hasSize(orders.size());
    }

    @Test
    void theAuditFindsASilentCourierWhoseStateHasLostItsRoute() {
        Route route = large.memory.routes.remove("c0");
        report(large, 5, 0);
        large.memory.routes.put("c0", route);
        for (int minute = 4; minute < 4 + 15; minute++) {
            large.watch(60 * minute);
        }
        assertThat(large.row("b0").signal()).isEqualTo(Signal.LOST);
    }

    @Test
    void deliveriesWithoutARouteFollowTheClockToo() {
        orders.addAll(List.of(Samples.delivery("named", 7200), Samples.delivery("nobody's", 1500)));
        changesAt(10);
        large.send(large.fix("freelancer", "named", 20, Samples.START));
        assertThat(large.row("nobody's").level()).isEqualTo(RiskLevel.OK);

        large.watch(700);

        assertThat(large.row("named").signal()).isEqualTo(Signal.LOST);
        assertThat(large.row("nobody's").level()).isEqualTo(RiskLevel.MEDIUM);
    }

    @Test
    void aNewOrderAndAReassignmentReachTheirRowsFromTheChangedRowsAlone() {
        changesAt(30);
        orders.set(1, orders.get(1).assignedTo("c1"));
        orders.add(Samples.stop("new", northOfStart(5000), 7200, "c2", 3));
        large.orders.rowsRead = 0;

        assertThat(changesAt(40).changed()).extracting(Delivery::id).containsExactlyInAnyOrder("b0", "new");

        assertThat(large.orders.rowsRead).isEqualTo(2);
        assertThat(large.row("b0").courierId()).isEqualTo("c1");
        assertThat(large.row("new").forecast().stopsAhead()).isEqualTo(2);
        assertThat(large.memory.routes).isEqualTo(Route.allOf(large.memory.cache.values()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aListingThatWasOvertakenUndoesNoReassignment(boolean ofChanges) {
        Pipeline small = new Pipeline(Map.of());
        start(small);
        small.orders.afterListing = () -> {
            small.clock.set(Samples.at(6));
            orders.set(1, orders.get(1).assignedTo("c1"));
            small.orders.set(orders);
            small.refreshStamped();
        };
        small.clock.set(Samples.at(5));

        RefreshReport overtaken = ofChanges ? small.readChanges() : small.refreshStamped();

        assertThat(overtaken.listing().deliveries()).contains(orders.get(1).assignedTo("c0"));
        assertThat(overtaken.changed()).isEmpty();
        assertThat(small.row("b0").courierId()).isEqualTo("c1");
        assertThat(small.memory.routes).isEqualTo(Route.allOf(small.memory.cache.values()));
    }

    @Test
    void ofAFloodOfOrdersThoseOfLiveCouriersAreLeftToTheirBatches() {
        IntStream.range(0, Watch.MOST_FOLLOWED)
                .forEach(n -> orders.add(Samples.stop("n" + n, northOfStart(5000), 7200, "c" + n % COURIERS, 3)));
        orders.add(Samples.stop("unheard", northOfStart(5000), 7200, "absent", 1));
        changesAt(30);
        assertThat(large.memory.rows).containsKey("unheard").doesNotContainKey("n0");

        report(large, 35, 0);
        assertThat(large.memory.rows).hasSize(orders.size());
    }

    @Test
    void aRoundOfSlicesFindsRemovalsAndLateCommits() {
        orders.subList(0, 10).clear();
        changesAt(30);
        large.orders.commitLate(Samples.stop("late", northOfStart(5000), 7200, "c20", 3));
        assertThat(large.readChanges().written()).isZero();

        for (int turn = 0; turn < 3; turn++) {
            RefreshReport report = large.refreshStamped();
            assertThat(report.active()).isEqualTo(111);
            assertThat(report.listing().deliveries()).hasSizeLessThan(60);
        }

        assertThat(large.memory.cache).hasSize(111).containsKey("late");
        assertThat(large.memory.rows.keySet()).isEqualTo(large.memory.cache.keySet());
        assertThat(large.memory.routes).isEqualTo(Route.allOf(large.memory.cache.values()));
    }

    @Test
    void readingsOfChangesCarryOnTheRoundThatAMinutesRunBegan() {
        orders.subList(0, 10).clear();
        changesAt(30);
        assertThat(large.readChangesAndASlice()).isEmpty();

        large.refreshStamped();

        assertThat(large.readChangesAndASlice()).isPresent();
        assertThat(large.readChangesAndASlice()).isPresent();
        assertThat(large.readChangesAndASlice()).isEmpty();
        assertThat(large.memory.rows).hasSize(110);
    }

    @Test
    void aChangeReachesItsRowBeforeTheSliceIsRead() {
        orders.add(Samples.stop("new", northOfStart(5000), 7200, "c2", 3));
        changesAt(20);
        large.clock.set(Samples.at(50));
        orders.set(1, orders.get(1).assignedTo("c1"));
        large.orders.set(orders);
        large.orders.rowsRead = 0;
        List<Integer> readAtWrites = new ArrayList<>();
        large.memory.beforeRowWrite = row -> readAtWrites.add(large.orders.rowsRead);

        large.refreshStamped();

        assertThat(large.row("b0").courierId()).isEqualTo("c1");
        assertThat(readAtWrites).isNotEmpty().containsOnly(2);
    }

    @Test
    void aBadRowIsCountedInEverySliceUntilARoundAfterItIsMended() {
        large.orders.bad.add("broken");
        IntStream.range(0, 3).forEach(turn -> large.refreshStamped());

        for (int turn = 0; turn < 3; turn++) {
            assertThat(large.refreshStamped().badRows()).isEqualTo(1);
        }
        large.orders.bad.clear();
        large.clock.set(large.clock.instant().plusSeconds(61));
        assertThat(large.refreshStamped().badRows()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"50000, 1", "50001, 6", "500000, 50"})
    void aFleetIsComparedWholeOrInSmallSlices(int deliveries, int slices) {
        assertThat(Settings.from(Map.of()).scale().slicesOf(deliveries)).hasSize(slices);
    }

    @Test
    void anEmptiedTableIsDoubtedOnceAndThenBelievedInEverySlice() {
        orders.clear();
        changesAt(30);
        for (int turn = 0; turn < 3; turn++) {
            assertThat(large.refreshStamped().doubted()).isPositive();
        }
        assertThat(large.memory.rows).hasSize(2 * COURIERS);

        large.clock.set(Samples.at(331));
        assertThat(large.refreshStamped().doubted()).isZero();
        for (int second = 341; second <= 351; second += 10) {
            large.clock.set(Samples.at(second));
            assertThat(large.readChangesAndASlice().orElseThrow().doubted()).isZero();
        }
        assertThat(large.memory.rows).isEmpty();
    }

    @Test
    void noRowIsTakenForFinishedWhileTheCacheIsFilledSliceBySlice() {
        Pipeline refilled = new Pipeline(
                Map.of("ETA_SHARD_DELIVERIES", "20", "ETA_SLICE_DELIVERIES", "50", "ETA_AUDIT_MINUTES", "1"));
        refilled.orders.set(orders);
        refilled.memory.rows.putAll(large.memory.rows);
        refilled.clock.set(Samples.at(30));
        refilled.refreshStamped();

        assertThat(refilled.memory.cache).hasSizeLessThan(orders.size());
        assertThat(refilled.watch().removed()).isZero();
    }
}
