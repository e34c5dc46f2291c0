package couriereta.refresh;

import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Signal;
import couriereta.notify.RowChange;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefreshTest {
    /** In seconds: no fix from before a closing at the start is accepted any more. */
    private static final int LONG_AFTER = 2 * 86_400;

    private final Pipeline pipeline = new Pipeline(Map.of());

    @BeforeEach
    void threeCached() {
        pipeline.refresh(0, delivery("same", 600), delivery("moved", 600), delivery("done", 600));
    }

    @Test
    void writesOnlyWhatChangedAndClosesWhatIsGone() {
        RefreshReport report =
                pipeline.refresh(60, delivery("same", 600), delivery("moved", 900), delivery("new", 600));

        assertThat(List.of(report.written(), report.removed())).containsExactly(2, 1);
        assertThat(pipeline.memory.open().values())
                .extracting(Delivery::id, Delivery::revision)
                .containsExactlyInAnyOrder(tuple("same", at(0)), tuple("moved", at(60)), tuple("new", at(60)));
    }

    @Test
    void databaseIsSearchedOnceForAStopThatHasLeftIt() {
        List<String> searched = new ArrayList<>();
        DeliverySource recording = new DeliverySource() {
            @Override
            public Map<String, Digest> digests(Set<String> expected) {
                return pipeline.orders.digests(expected);
            }

            @Override
            public List<Row> rowsOf(Collection<Digest> owners) {
                return pipeline.orders.rowsOf(owners);
            }

            @Override
            public List<Row> find(Set<String> ids) {
                searched.addAll(ids);
                return pipeline.orders.find(ids);
            }
        };
        pipeline.orders.remove("done");

        pipeline.clock.set(at(60));
        assertThat(pipeline.refresh(recording).index().loose()).containsOnlyKeys("done");
        pipeline.clock.set(at(300));
        assertThat(pipeline.refresh(recording).index().loose()).isEmpty();

        assertThat(searched).containsExactly("done");
    }

    @Test
    void revisionRisesEvenIfTheClockDoesNot() {
        pipeline.refresh(-5, delivery("moved", 900));

        assertThat(pipeline.memory.cache.get("moved").revision()).isAfter(at(0));
    }

    @Test
    void eachCouriersRouteIsPublishedInSequenceAndWithdrawnSomeHoursAfterTheLastStop() {
        pipeline.refresh(60, stop("b", "c", 2), stop("a", "c", 1), stop("x", "k", 1), delivery("same", 600));
        assertThat(pipeline.memory.routes.keySet())
                .filteredOn(id -> !Route.isStandIn(id))
                .containsOnly("c", "k");
        assertThat(pipeline.memory.routes.get("c").stops())
                .containsExactly(pipeline.memory.cache.get("a"), pipeline.memory.cache.get("b"));

        pipeline.refresh(120, stop("b", "c", 2), stop("x", "c", 3));
        assertThat(pipeline.memory.routes.get("k").closed())
                .extracting(Delivery::id, Delivery::isHandedOver)
                .containsExactly(tuple("x", true));
        pipeline.refresh(LONG_AFTER, stop("b", "c", 2), stop("x", "c", 3));
        assertThat(pipeline.memory.routes).containsOnlyKeys("c");
        assertThat(pipeline.memory.routes.get("c").stops())
                .extracting(Delivery::id)
                .containsExactly("b", "x");
    }

    @Test
    void stopsPastARoutesLimitAreCountedAndHaveNoEta() {
        RefreshReport report = pipeline.refresh(orders(0, Route.MOST_STOPS + 2));
        pipeline.send(pipeline.fix("c", null, 0, Samples.START));
        pipeline.watch(5);

        assertThat(report.index().total(RouteIndex.Entry::offRoute)).isEqualTo(2);
        assertThat(pipeline.row("o499").signal()).isEqualTo(Signal.LIVE);
        assertThat(pipeline.row("o500").signal()).isEqualTo(Signal.NONE);
    }

    @ParameterizedTest
    @CsvSource({"20, 9, 0", "20, 10, 10", "19, 0, 19", "1000, 0, 0"})
    void lossOfOverHalfOfTwentyOrMoreIsNotBelievedAtOnce(int before, int after, int removed) {
        pipeline.refresh(orders(0, before));

        RefreshReport report = pipeline.refresh(orders(0, after));

        assertThat(report.removed()).isEqualTo(removed);
        assertThat(report.doubted()).isEqualTo(before - after - removed);
        assertThat(pipeline.memory.open()).hasSize(before - removed);
    }

    @Test
    void lossIsBelievedAfterFiveMinutesHoweverManyOrdersComeInMeanwhile() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);

        pipeline.clock.set(at(120));
        pipeline.refresh(orders(100, 130));
        pipeline.clock.set(at(359.999));
        assertThat(pipeline.refresh(orders(100, 130)).doubted()).isEqualTo(20);
        assertThat(pipeline.memory.routes.get("c").stops()).hasSize(50);

        pipeline.clock.set(at(360));
        assertThat(pipeline.refresh(orders(100, 130)).removed()).isEqualTo(20);
    }

    @Test
    void doubtLastsWhileTheTableIsOnlyHalfReloaded() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);
        pipeline.clock.set(at(120));

        assertThat(pipeline.refresh(orders(0, 14)).doubted()).isEqualTo(6);
        assertThat(pipeline.refresh(orders(0, 15)).removed()).isEqualTo(5);
    }

    @Test
    void tableThatComesBackEndsTheDoubtSoTheNextLossIsDoubtedAnew() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);
        pipeline.clock.set(at(120));
        assertThat(pipeline.refresh(orders(1, 20)).removed()).isOne();
        pipeline.refresh(orders(0, 20));

        assertThat(pipeline.refresh(400).doubted()).isEqualTo(20);
    }

    @Test
    void longLivedDeliveryIsRenewedBeforeItsTtl() {
        assertThat(IntStream.rangeClosed(1, 6)
                        .map(day -> pipeline.refresh(day * 86_400, delivery("same", 600))
                                .written()))
                .containsExactly(0, 0, 0, 0, 0, 1);
    }

    @Test
    void rowThatTurnedBadKeepsItsLastGoodCopyAndIsCountedUntilItGoes() {
        pipeline.refresh(1, stop("a", "c", 1));
        pipeline.orders.put(
                new DeliverySource.Row("a", "c", Route.standIn("1"), 7, null, "dest_lat is not a number", List.of()));

        for (int seconds : new int[] {10, 20, 200}) {
            pipeline.clock.set(at(seconds));
            assertThat(pipeline.refresh(pipeline.orders).index().total(RouteIndex.Entry::badRows))
                    .isOne();
            assertThat(pipeline.memory.routes.get("c").stops()).containsExactly(pipeline.memory.cache.get("a"));
        }
        assertThat(pipeline.refresh(210).index().total(RouteIndex.Entry::badRows))
                .isZero();
        assertThat(pipeline.refresh(LONG_AFTER).index().owners()).isEmpty();
        assertThat(pipeline.memory.cache).isEmpty();
    }

    @Test
    void unchangedFleetCostsNoReadOfAStopAndNoWrite() {
        pipeline.refresh(60, stop("a", "c", 1));
        pipeline.refresh(120, stop("a", "c", 1));
        pipeline.refresh(125, stop("a", "c", 1));
        pipeline.memory.steps = 0;

        assertThat(pipeline.refresh(130, stop("a", "c", 1)).rows()).isEmpty();
        assertThat(pipeline.memory.steps).as("the index alone").isOne();
    }

    @Test
    void onlyTheCouriersWhoChangedAreRead() {
        pipeline.refresh(60, stop("a", "c", 1), stop("b", "c", 2), stop("x", "k", 1));

        RefreshReport report = pipeline.refresh(70, stop("b", "c", 2), stop("x", "k", 1));

        assertThat(report.rows()).extracting(DeliverySource.Row::id).containsExactly("b");
        assertThat(report.holders()).containsExactly("c");
    }

    @Test
    void newOrderReassignmentAndRemovalReachTheRowsWithOneRun() {
        follow(10, stop("moved", "c", 1), stop("done", "c", 2));
        pipeline.stream.take();

        follow(20, stop("moved", "k", 1), stop("new", "c", 3));

        assertThat(pipeline.memory.rows.values())
                .extracting(EtaRow::deliveryId, EtaRow::courierId)
                .containsOnly(tuple("moved", "k"), tuple("new", "c"));
        assertThat(pipeline.stream.take())
                .filteredOn(RowChange.Removed.class::isInstance)
                .map(change -> change.row().deliveryId())
                .containsExactly("done");
    }

    @Test
    void rowThatAnInvocationMadeJustAsItsDeliveryEndedIsRemovedAMinuteLater() {
        follow(10, stop("a", "c", 1));
        EtaRow row = pipeline.row("a");
        follow(20);
        pipeline.memory.rows.put("a", row);

        follow(79.999);
        assertThat(pipeline.row("a")).isEqualTo(row);
        follow(80);
        assertThat(pipeline.row("a")).isNull();
        follow(LONG_AFTER);
        assertThat(follow(LONG_AFTER + 60).index()).isEqualTo(RouteIndex.EMPTY);
    }

    /** The orders may be back as they were before the run that died, and then no digest differs. */
    @Test
    void runThatDiesAtAnyStepLeavesNothingThatTheNextDoesNotMend() {
        List<Delivery> before = List.of(stop("stays", "c", 1), stop("moves", "c", 2), stop("ends", "k", 1));
        List<Delivery> during =
                List.of(stop("stays", "c", 3), stop("moves", "j", 1), stop("new", "j", 2), delivery("free", 600));
        for (List<Delivery> after : List.of(before, during, List.<Delivery>of())) {
            boolean died = true;
            for (int step = 1; died; step++) {
                Pipeline own = new Pipeline(Map.of());
                own.refresh(before);
                own.watch(1);
                own.orders.set(during);
                int fatal = own.memory.steps + step;
                own.memory.beforeStep = () -> assertThat(own.memory.steps).isNotEqualTo(fatal);
                died = catchThrowable(() -> own.refreshAndFollow(own.orders)) != null;
                own.memory.beforeStep = () -> {};

                own.refreshAndFollow(after);
                own.clock.set(at(70));
                own.refreshAndFollow(after);
                own.watch();

                Collection<Delivery> open = own.memory.open().values();
                assertThat(open).map(Delivery::asListed).containsExactlyInAnyOrderElementsOf(after);
                assertThat(own.memory.routes.values().stream().flatMap(route -> route.stops().stream()))
                        .containsExactlyInAnyOrderElementsOf(open);
                assertThat(own.memory.rows.values())
                        .map(row -> tuple(row.deliveryId(), row.revision()))
                        .containsExactlyInAnyOrderElementsOf(open.stream()
                                .map(stop -> tuple(stop.id(), stop.revision()))
                                .toList());
            }
        }
    }

    @Test
    void lostIndexIsRebuiltWithoutAnyNewRevisionAndFindsWhatFinishedMeanwhile() {
        follow(10, stop("a", "c", 1), stop("b", "k", 1), delivery("free", 600));
        pipeline.memory.index.clear();
        pipeline.memory.routes.remove("k");

        RefreshReport report = follow(20, stop("a", "c", 1), delivery("free", 600));

        assertThat(report.written()).isZero();
        assertThat(pipeline.memory.rows).containsOnlyKeys("a", "free");
        assertThat(pipeline.memory.open()).containsOnlyKeys("a", "free");
    }

    @Test
    void runThatChangesNothingNotesItsTimeAboutOnceAMinute() {
        Pipeline idle = new Pipeline(Map.of());
        Delivery order = Samples.delivery("d", 600);
        Supplier<Instant> noted =
                () -> idle.memory.stores().destinations().marks().get(DestinationStore.Mark.REFRESHED);

        idle.refresh(0, order);
        idle.refresh(49, order);
        assertThat(noted.get()).isEqualTo(at(0));

        idle.refresh(50, order);
        assertThat(noted.get()).isEqualTo(at(50));

        idle.refresh(51, order.withPromise(at(900)));
        assertThat(noted.get()).isEqualTo(at(51));
    }

    @Test
    void moreChangesThanOneRunTakesAreLeftToTheNextAndLetTheCacheAge() {
        pipeline.clock.set(at(60));
        List<Delivery> flood = IntStream.range(0, 50_100)
                .mapToObj(n -> stop("o" + n, "c" + n / 100, n))
                .toList();

        assertThat(pipeline.refresh(flood).isComplete()).isFalse();
        assertThat(pipeline.memory.stores().destinations().marks())
                .containsEntry(DestinationStore.Mark.REFRESHED, at(0));
        assertThat(pipeline.refresh(flood).isComplete()).isTrue();
        assertThat(pipeline.memory.open()).hasSize(50_100);
    }

    @Test
    void lossOfMoreThanOneRunTakesIsDoubtedOnlyOnce() {
        List<Delivery> fleet = IntStream.range(0, 120_000)
                .mapToObj(n -> stop("o" + n, "c" + n / 100, n))
                .toList();
        IntStream.range(0, 3).forEach(run -> pipeline.refresh(fleet));

        assertThat(IntStream.range(0, 3).map(run -> pipeline.refresh(60).doubted()))
                .containsOnly(120_000);
        assertThat(IntStream.range(0, 3)
                        .map(run -> pipeline.refresh(360).removed())
                        .sum())
                .isEqualTo(120_000);
    }

    @Test
    void stopsPastARoutesLimitMoveUpOrEndLikeAnyOther() {
        pipeline.refresh(orders(0, Route.MOST_STOPS + 2));

        pipeline.refresh(orders(1, Route.MOST_STOPS + 1));

        assertThat(pipeline.memory.routes.values())
                .filteredOn(route -> !route.stops().isEmpty())
                .hasSize(1);
        assertThat(pipeline.memory.routes.get("c").stops())
                .containsExactlyInAnyOrderElementsOf(pipeline.memory.open().values());
    }

    private RefreshReport follow(double seconds, Delivery... active) {
        return pipeline.refreshAndFollow(seconds, active);
    }

    private static Delivery stop(String id, String courierId, int sequence) {
        return Samples.stop(id, Samples.DOOR, 600, courierId, sequence);
    }

    private static List<Delivery> orders(int from, int to) {
        return IntStream.range(from, to).mapToObj(n -> stop("o" + n, "c", n)).toList();
    }
}
