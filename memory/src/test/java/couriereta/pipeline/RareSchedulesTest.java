package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.EtaRow;
import couriereta.fix.Fix;
import couriereta.route.Delivery;
import couriereta.route.StopStatus;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@link GuaranteesTest} meets only once in thousands of schedules. */
class RareSchedulesTest {
    private static Delivery unassigned(String id, double metres) {
        return Samples.stop(id, northOfStart(metres), 7200, null, null);
    }

    @Test
    void stopThatFinishesAfterAHalfPublishedHandoverLeavesBothRoutes() {
        Pipeline pipeline = new Pipeline(Map.of());
        Delivery moved = Shift.stop("moved", 900, 1);
        Delivery stays = Shift.stop("stays", 2000, 2);
        pipeline.refresh(0, moved, stays);
        // A run died when it had cached the handover, and written no route.
        pipeline.memory.cache.compute(
                "moved", (id, cached) -> cached.assignedTo("other").withRevision(at(10)));

        pipeline.refresh(20, stays);

        assertThat(pipeline.memory.routes.get("c").stops())
                .extracting(Delivery::id)
                .containsExactly("stays");
    }

    @Test
    void unassignedStopThatHasFinishedStaysOnItsOneRoute() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refreshAndFollow(0, unassigned("a", 1000));
        Set<String> standIn = Set.copyOf(pipeline.memory.routes.keySet());

        for (int second = 10; second <= 250; second += 60) {
            pipeline.refreshAndFollow(second);
        }

        assertThat(pipeline.memory.routes).containsOnlyKeys(standIn);
        assertThat(pipeline.refresh(310).index().loose()).isEmpty();
    }

    @Test
    void lastRowOfAnUnassignedStopIsRemovedAlthoughTheLastWatchToSeeItDied() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refreshAndFollow(0, unassigned("a", 1000));
        List<EtaRow> written = new ArrayList<>();
        pipeline.memory.beforeRowWrite = written::add;
        pipeline.refreshAndFollow(10);
        pipeline.refreshAndFollow(70);
        pipeline.refreshAndFollow(130);
        // A run that began just inside the stop's two minutes wrote its last row again, and died.
        pipeline.memory.rows.put("a", written.get(0));

        pipeline.refreshAndFollow(190);

        assertThat(pipeline.memory.rows).isEmpty();
    }

    @Test
    void closingThatIsWithdrawnMakesNoVisitFromAfar() {
        Delivery flickers = Shift.stop("flickers", 1240, 1);
        Delivery later = Shift.stop("later", 5000, 2);
        Shift shift = new Shift(flickers, later).driveTo(1020).stand(30);

        shift.orders(later).stand(5).orders(flickers, later).stand(30);

        assertThat(shift.row("flickers").stop().arrivedAt()).isNull();
    }

    @Test
    void heldRowGetsItsNewestFixAlthoughThePhoneHasNamedOthersSince() {
        Pipeline pipeline = new Pipeline(Map.of("ETA_HOLD_SECONDS", "30"));
        pipeline.refresh(0, unassigned("a", 3000), unassigned("b", 3000), unassigned("c", 3000), unassigned("d", 3000));
        pipeline.send(pipeline.fix("van", "a", 0, northOfStart(0)));
        pipeline.send(pipeline.fix("van", "a", 5, northOfStart(30)));

        for (String other : List.of("b", "c", "d")) {
            pipeline.send(pipeline.fix("van", other, 200 + other.charAt(0), northOfStart(900)));
        }
        pipeline.watch();

        assertThat(pipeline.row("a").sighting().eventTime()).isEqualTo(at(5));
    }

    @Test
    void phoneThatSleepsAtTheDoorOfAnOrderWhichBecomesUnassignedHasArrivedByTheFirstRun() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refresh(0, Shift.stop("new", 1000, null));
        pipeline.send(pipeline.fix("van", "new", 0, northOfStart(1000)));
        pipeline.refresh(5, unassigned("new", 1000));

        pipeline.watch(300);
        EtaRow first = pipeline.row("new");
        pipeline.watch(300);

        assertThat(pipeline.row("new")).isEqualTo(first);
        assertThat(first.stop().status()).isEqualTo(StopStatus.ARRIVED);
    }

    @Test
    void visitFromBeforeAStopWasAssignedCountsTheSameInEveryRun() {
        Shift shift = new Shift(unassigned("a", 300)).naming("a").driveTo(300).stand(60);
        assertThat(shift.status("a")).isEqualTo(StopStatus.ARRIVED);

        shift.orders(Shift.stop("a", 300, 1).withPromise(at(9000)));
        EtaRow first = shift.row("a");
        shift.pipeline.watch();

        assertThat(shift.row("a").stop()).isEqualTo(first.stop());
        assertThat(first.stop().attempt().number()).isEqualTo(1);
    }

    @Test
    void slowClockThatALaggingPartitionShowsMakesNoJump() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refresh(0, Shift.stop("a", 5000, 1));
        pipeline.send(bySlowClock(0, 0, 125).with(Samples.receipt(0, 0, at(140))));

        pipeline.send(IntStream.range(0, 14)
                .mapToObj(n -> bySlowClock(1, n, 5 * n - 40))
                .toArray(Fix[]::new));

        assertThat(pipeline.memory.wrongClocks).contains("c");
        assertThat(pipeline.memory.quarantine).isEmpty();
    }

    /** Taken at this second, on the way north at 6 m/s. */
    private static Fix bySlowClock(int partition, long offset, int second) {
        return Samples.fix(
                Samples.receipt(partition, offset, at(second + 1)),
                "c",
                null,
                at(second - 120),
                northOfStart(300 + 6 * second),
                null);
    }
}
