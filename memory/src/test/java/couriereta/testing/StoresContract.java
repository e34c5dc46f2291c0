package couriereta.testing;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.sighting;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.advance.Stores;
import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.Announced;
import couriereta.estimate.Arrival;
import couriereta.estimate.Attempt;
import couriereta.estimate.EarlyForecast;
import couriereta.estimate.Ending;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.EtaStore.Over;
import couriereta.estimate.Forecast;
import couriereta.estimate.OrderTerms;
import couriereta.estimate.Problem;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.estimate.SlaStatus;
import couriereta.estimate.StopFacts;
import couriereta.geo.Position;
import couriereta.incident.Incident;
import couriereta.incident.IncidentStore;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.route.Lifetime;
import couriereta.route.Presence;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.route.StopDetails;
import couriereta.route.StopStatus;
import couriereta.route.StopType;
import couriereta.route.Vehicle;
import couriereta.route.WorkingDay;
import couriereta.summary.FleetSummary;
import couriereta.summary.Outlook;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the use cases rely on in the stores. The in-memory ones and DynamoDB's both pass it. */
public abstract class StoresContract {
    private static final StopDetails ALL_DETAILS = new StopDetails(
            StopType.PICKUP,
            "order",
            at(60),
            Duration.ofSeconds(90),
            Vehicle.BIKE,
            ZoneId.of("Europe/Madrid"),
            new WorkingDay(at(-600), at(9000), at(3000), Duration.ofMinutes(45)));

    private Stores stores;

    /** Empty stores. */
    protected abstract Stores newStores();

    /** The same stores, as another invocation has them. */
    protected Stores newHandle() {
        return stores;
    }

    @BeforeEach
    void startEmpty() {
        stores = newStores();
    }

    @Test
    void stateIsWrittenOnlyOverTheVersionBefore() {
        assertThat(putState(CourierState.blank("c", 2))).isFalse();
        assertThat(putState(CourierState.blank("c", 1))).isTrue();
        assertThat(putState(CourierState.blank("c", 1))).isFalse();
        assertThat(putState(CourierState.blank("c", 3))).isFalse();
        assertThat(putState(CourierState.blank("c", 2))).isTrue();

        Found<CourierState> expected = Found.of(Map.of("c", CourierState.blank("c", 2)));
        assertThat(stores.couriers().find(Set.of("c", "nobody"))).isEqualTo(expected);
        assertThat(stores.couriers().scan()).isEqualTo(expected);
    }

    @Test
    void stateOfACourierInTheMiddleOfARouteComesBackWhole() {
        Pipeline pipeline = new Pipeline(Map.of());
        Delivery ahead = Samples.stop("ahead", Samples.DOOR, 60, "c", 3);
        Delivery skipped = Samples.stop("skipped", Samples.northOfStart(-900), 600, "c", 1);
        pipeline.refresh(
                0, skipped, Samples.stop("done", Samples.START, 600, "c", 2), ahead, Samples.delivery("open", 600));
        pipeline.send(pipeline.fix("c", "open", 0, Samples.START), pipeline.fix("c", "done", 40, Samples.START));
        pipeline.refresh(50, skipped, ahead);
        pipeline.send(
                pipeline.fix("c", null, 200, Samples.DOOR),
                pipeline.fix("c", null, 200, Samples.DOOR),
                pipeline.fix("c", null, 205, Samples.northOfStart(90_000)),
                pipeline.fix("c", null, 210, Samples.DOOR));
        CourierState state = pipeline.memory.states.get("c");
        putState(CourierState.blank("c", 1));

        assertThat(putState(state)).isTrue();
        assertThat(stores.couriers().find(Set.of("c")).get("c")).isEqualTo(state);
    }

    @Test
    void stateOfALongRouteComesBackWholeAfterEveryWrite() {
        Round round = new Round(40, 600);
        for (int door = 0; door < 40; door += 2) {
            CourierState state =
                    renumbered(round.serve(2, 60).shift.pipeline.memory.states.get("c"), 1 + door / 2);

            assertThat(putState(state)).isTrue();
            assertThat(stores.couriers().find(Set.of("c")).get("c")).isEqualTo(state);
            assertThat(stores.couriers().scan().items().values()).containsExactly(state);
        }
    }

    @Test
    void rivalWhoLosesTheRaceForALongStateSpoilsNothing() {
        Round round = new Round(40, 600).serve(1, 60);
        Map<String, CourierState> states = round.shift.pipeline.memory.states;
        putState(renumbered(states.get("c"), 1));
        CourierStore rival = newHandle().couriers();
        rival.find(Set.of("c"));
        stores.couriers().find(Set.of("c"));

        round.serve(9, 400);
        CourierState winner = renumbered(states.get("c"), 2);
        round.serve(9, 60);

        assertThat(putState(winner)).isTrue();
        assertThat(rival.putIfUnchanged(List.of(renumbered(states.get("c"), 2)), at(600)))
                .hasSize(1);
        assertThat(rival.find(Set.of("c"))).isEqualTo(Found.of(Map.of("c", winner)));
    }

    private static CourierState renumbered(CourierState state, long version) {
        return new CourierState(
                state.courierId(),
                version,
                state.lastReceivedAt(),
                state.sightings(),
                state.phone(),
                state.breaker(),
                state.jumps(),
                state.recentFixes(),
                state.log(),
                state.route(),
                state.habits(),
                state.written(),
                state.incident());
    }

    @Test
    void incidentGoesBackNeitherInTimeNorInItsHighestLevel() {
        BiFunction<Integer, RiskLevel, Incident> version = (seconds, highest) -> new Incident(
                "i",
                "C",
                "C",
                "centro",
                RiskLevel.MEDIUM,
                highest,
                RiskCause.STANDING,
                List.of("a", "<b>"),
                1.25,
                NOON,
                at(seconds));
        IncidentStore store = stores.incidents();

        store.putIfNewer(List.of(version.apply(10, RiskLevel.HIGH)));
        store.putIfNewer(List.of(version.apply(9, RiskLevel.CRITICAL)));
        store.putIfNewer(List.of(version.apply(11, RiskLevel.MEDIUM)));
        assertThat(store.scan().items().values()).containsExactly(version.apply(10, RiskLevel.HIGH));

        store.putIfNewer(List.of(version.apply(10, RiskLevel.CRITICAL)));
        assertThat(store.scan().get("i").highest()).isEqualTo(RiskLevel.CRITICAL);
        store.deleteAll(List.of("i", "never there"));
        assertThat(store.scan().keys()).isEmpty();
    }

    @Test
    void statesOfCouriersWhoNameADeliveryOffTheirRouteOrHaveNoneAreFound() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refresh(
                0,
                Samples.stop("a", Samples.DOOR, 600, "routed", 1),
                Samples.stop("b", Samples.DOOR, 600, "naming", 1));
        pipeline.send(pipeline.fix("long ago", "x", 0, Samples.START));
        pipeline.send(
                pipeline.fix("routed", "a", 50, Samples.START),
                pipeline.fix("naming", "x", 50, Samples.START),
                pipeline.fix("free", null, 50, Samples.START));
        pipeline.memory.states.values().forEach(this::putState);

        assertThat(stores.couriers().findOffRoute(at(51), 3).items()).containsOnlyKeys("naming", "free");
        assertThat(stores.couriers().findOffRoute(at(51.001), 1).items()).isEmpty();
    }

    @Test
    void leaseIsGivenOnlyOnceTheLastHasEnded() {
        DestinationStore store = stores.destinations();

        assertThat(store.lease(at(0), at(50))).isTrue();
        assertThat(store.lease(at(50), at(100))).isFalse();
        assertThat(store.lease(at(50.001), at(100))).isTrue();
        assertThat(store.marks()).isEqualTo(Map.of(Mark.LEASED, at(100)));
    }

    @Test
    void summaryComesBackWholeAsItGrowsPastAnItemAndShrinks() {
        assertThat(stores.summary().get()).isEqualTo(FleetSummary.EMPTY);
        Random random = new Random(1);

        for (int couriers : new int[] {2, 30_000, 25_000, 0}) {
            FleetSummary summary = new FleetSummary(
                    Map.of(
                            new Outlook("Chamberí", "a, b", RiskLevel.HIGH, SlaStatus.LATE, Signal.LOST, true, false),
                            7L),
                    IntStream.range(0, couriers)
                            .boxed()
                            .collect(Collectors.toMap(
                                    n -> "c" + random.nextLong(),
                                    n -> new FleetSummary.Holder(
                                            Set.of("a", "b"),
                                            n == 0 ? null : new Position(random.nextDouble(), 1),
                                            at(n)))),
                    5,
                    3);
            stores.summary().put(summary);

            assertThat(summary.equals(stores.summary().get()))
                    .as("with %d couriers", couriers)
                    .isTrue();
        }
        assertThat(stores.destinations().scan().cached().keys()).isEmpty();
    }

    @Test
    void indexComesBackWholeAsItGrowsPastAnItemAndShrinks() {
        assertThat(stores.destinations().index()).isNull();
        Random random = new Random(1);

        for (int couriers : new int[] {2, 40_000, 30_000, 0}) {
            RouteIndex index = new RouteIndex(
                    IntStream.range(0, couriers)
                            .boxed()
                            .collect(Collectors.toMap(
                                    n -> "c" + random.nextLong(),
                                    n -> new RouteIndex.Entry(random.nextLong(), at(n), 1, 2, 3, 4, 5))),
                    Map.of("ended", at(60)),
                    7,
                    Map.of("missed", at(8)));
            stores.destinations().putIndex(index);

            assertThat(index.equals(stores.destinations().index()))
                    .as("with %d couriers", couriers)
                    .isTrue();
        }
        assertThat(stores.destinations().scan().cached().keys()).isEmpty();
    }

    @Test
    void closedStopsAndTheirPastComeBackWhole() {
        Delivery open = Samples.stop("open", Samples.DOOR, 600, "c", 1)
                .with(new Lifetime(
                        at(1),
                        at(2),
                        at(3),
                        at(4),
                        5,
                        List.of(new Lifetime.Spell(
                                at(3), at(2), 7, new Closing(Closing.Kind.FAILED, null, at(1), at(2))))));
        List<Delivery> closed = Stream.of(Closing.Kind.values())
                .map(kind -> Samples.stop(kind.label(), Samples.DOOR, 600, "c", 2)
                        .closed(new Closing(kind, kind.mayBeMade() ? at(6) : null, at(7), at(8))))
                .toList();
        Route route = new Route("c", List.of(open), closed);

        stores.destinations().putRoutes(List.of(route), NOON);
        stores.destinations().putAll(route.openAndClosed().toList());

        assertThat(stores.destinations().findRoutes(Set.of("c")).get("c")).isEqualTo(route);
        assertThat(stores.destinations().scan().cached().items().values())
                .containsExactlyInAnyOrderElementsOf(route.openAndClosed().toList());
        assertThat(stores.destinations().scan().deliveries()).containsOnlyKeys("open");
    }

    @Test
    void endedRowIsRemovedUnlessItsStopHasBeenReopened() {
        Pipeline pipeline = new Pipeline(Map.of());
        pipeline.refreshAndFollow(0, Samples.delivery("d", 600));
        pipeline.refreshAndFollow(10);
        EtaRow ended = pipeline.finished("d").row();

        put(withoutEta(60, 61));
        stores.etas().deleteEnded(List.of(ended));
        assertThat(stores.etas().scanIds()).containsExactly("d");

        put(ended, Over.ANY_ROW);
        stores.etas().deleteEnded(List.of(ended));
        assertThat(stores.etas().scanIds()).isEmpty();
    }

    @Test
    void standInsRouteKeepsEachStopsCourierOrNone() {
        Route route = new Route(
                Route.standIn("#7"),
                List.of(Samples.delivery("free", 60), Samples.stop("extra", Samples.DOOR, 60, "c", 501)));

        stores.destinations().putRoutes(List.of(route), NOON);

        assertThat(stores.destinations()
                        .findRoutes(Set.of(route.courierId()))
                        .items()
                        .values())
                .containsExactly(route);
        assertThat(stores.destinations().scan().routes().items().values()).containsExactly(route);
    }

    @Test
    void rowMovesOnlyToANewerFix() {
        assertThat(put(row("c", 10, 0, 300, false))).isTrue();
        assertThat(put(row("c", 9.999, 0, 301, false))).isFalse();
        assertThat(put(row("other", 9.999, 0, 301, false))).isFalse();
        assertThat(put(row("c", 10.001, 0, 299, false))).isTrue();

        assertThat(stores.etas().scan().items().values()).containsExactly(row("c", 10.001, 0, 299, false));
    }

    @Test
    void ofTwoRowsFromOneFixTheLaterCalculationStands() {
        put(row("c", 10, 0, 300, true));

        assertThat(put(row("c", 10, 0, 299.999, true))).isFalse();
        assertThat(put(row("c", 10, 0, 300, true))).isTrue();
    }

    @Test
    void reassignedRowFollowsTheNewCourierFromAnOlderFixAndStaysThere() {
        put(row("old", 100, 0, 300, true));

        assertThat(put(row("new", 50, 60, 300, true))).isTrue();
        assertThat(put(row("old", 200, 0, 301, true)))
                .as("from an instance that still has the old assignment")
                .isFalse();
    }

    @Test
    void newRevisionAloneDoesNotTakeARowBack() {
        put(row("c", 100, 0, 300, false));

        assertThat(put(row("c", 50, 60, 301, true))).isFalse();
        assertThat(put(row("other", 50, 60, 301, false))).isFalse();
    }

    @Test
    void storeOrdersEveryPairOfRowsAsTheRuleDoes() {
        List<EtaRow> rows = List.of(
                withoutEta(0, 300),
                withoutEta(0, 301),
                withoutEta(60, 299),
                row("c", 10, 0, 300, true),
                row("c", 10, 0, 301, false),
                row("c", 20, 0, 299, true),
                row("c", 10, 60, 299, false),
                row("c", 5, 60, 300, true),
                row("k", 5, 60, 300, false),
                row("k", 5, 60, 300, true));
        put(rows.get(0));

        for (EtaRow stored : rows) {
            for (EtaRow next : rows) {
                assertThat(put(stored, Over.ANY_ROW)).isTrue();
                assertThat(put(next, Over.OLDER_ROW))
                        .as("%s over %s", next, stored)
                        .isEqualTo(next.mayReplace(stored));
            }
        }
    }

    @Test
    void rowLosesItsEtaOnlyAtItsOwnRevision() {
        put(row("c", 10, 60, 300, true));

        assertThat(put(withoutEta(0, 301), Over.SAME_REVISION)).isFalse();
        assertThat(put(withoutEta(60, 301), Over.SAME_REVISION)).isTrue();
    }

    @Test
    void deletedRowIsBroughtBackOnlyByAWriteThatExpectsNone() {
        put(row("c", 10, 0, 300, false));
        stores.etas().deleteAll(List.of("d", "never there"));

        assertThat(put(row("c", 20, 0, 301, false), Over.OLDER_ROW)).isFalse();
        assertThat(put(withoutEta(60, 301), Over.OLDER_ROW)).isFalse();
        assertThat(put(row("c", 20, 0, 301, false), Over.ANY_ROW)).isFalse();
        assertThat(stores.etas().scan().items()).isEmpty();
        assertThat(put(withoutEta(60, 301))).isTrue();
    }

    @Test
    void rowComesBackWhole() {
        Forecast forecast = new Forecast(
                sighting("c", null, 0),
                7.25,
                new Arrival(at(900), at(700), at(1300)),
                true,
                2,
                "first",
                at(-200),
                "0123abcd");
        StopFacts stop = new StopFacts(
                true,
                StopStatus.DEPARTED,
                at(1),
                at(2),
                StopType.PICKUP,
                at(3),
                ZoneId.of("Asia/Kolkata"),
                Problem.BAD_DESTINATION,
                new OrderTerms(
                        new Position(40.123456, -3.7),
                        -2,
                        90L,
                        Vehicle.BIKE,
                        "k3",
                        new WorkingDay(at(-600), null, at(3000), Duration.ofMinutes(45))),
                new Attempt(at(4), 2, at(5)),
                new Ending(Closing.Kind.FAILED, at(6), true, Presence.STAY, Duration.ofMinutes(7), 3),
                "order",
                true);
        EtaRow row = new EtaRow(
                "d",
                "c",
                "Chamberí",
                "<b>&",
                at(600),
                NOON,
                at(1),
                RiskLevel.HIGH,
                Signal.STALE,
                stop,
                forecast,
                new Announced(at(840), 2, RiskCause.STANDING, EarlyForecast.of(at(800), 90, 400, 2)));

        put(row);

        assertThat(stores.etas().scanIds()).containsExactly("d");
        assertThat(stores.etas().find(Set.of("d", "none"))).isEqualTo(Found.of(Map.of("d", row)));
    }

    @Test
    void largestRouteUnderTheLongestIdIsStored() {
        String courierId = "🚚".repeat(Ids.MAX_LENGTH);
        String name = "路".repeat(75);
        Route route = Route.split(
                        courierId,
                        IntStream.range(0, 600)
                                .mapToObj(n -> new Delivery(
                                        "d" + n,
                                        Samples.DOOR,
                                        at(n),
                                        name,
                                        name,
                                        courierId,
                                        n,
                                        ALL_DETAILS,
                                        NOON,
                                        new Lifetime(NOON, NOON, NOON, NOON, 1, List.of()),
                                        null))
                                .toList())
                .get(0);

        stores.destinations().putRoutes(List.of(route), NOON);

        assertThat(route.stops()).hasSize(Route.MOST_STOPS);
        assertThat(stores.destinations().findRoutes(Set.of(courierId, "nobody")))
                .isEqualTo(Found.of(Map.of(courierId, route)));
    }

    @Test
    void destinationsAreKeptPastTheBatchLimits() {
        Map<String, Delivery> all = IntStream.range(0, 130)
                .mapToObj(n -> n % 2 == 0
                        ? Samples.delivery("d" + n, n)
                        : Samples.stop("d" + n, new Position(1e-200, 3), n, "c", n))
                .map(delivery -> delivery.withRevision(NOON))
                .collect(Collectors.toMap(Delivery::id, delivery -> delivery));
        DestinationStore store = stores.destinations();

        store.putAll(List.copyOf(all.values()));
        assertThat(store.find(all.keySet()).items()).hasSize(130).containsEntry("d0", all.get("d0"));
        assertThat(store.find(Set.of("d7")).get("d7").stopSequence()).isEqualTo(7);

        store.deleteAll(all.keySet().stream().filter(id -> !id.equals("d2")).toList());
        assertThat(store.scan().deliveries()).isEqualTo(Map.of("d2", all.get("d2")));
    }

    @Test
    void deliveriesRoutesAndMarksAreKeptApart() {
        Delivery stop = Samples.stop("c", Samples.DOOR, 600, "c", 1).withDetails(ALL_DETAILS);
        Route route = new Route("c", List.of(stop));
        DestinationStore store = stores.destinations();
        assertThat(store.scan().refreshedAt()).isNull();

        store.putAll(List.of(stop));
        store.putRoutes(List.of(route, new Route("gone", List.of())), NOON);
        store.deleteRoutes(List.of("gone"));
        Stream.of(Mark.REFRESHED, Mark.WATCHED, Mark.DOUBTED).forEach(mark -> store.mark(mark, at(1)));
        store.mark(Mark.WATCHED, at(2));
        store.unmark(Mark.DOUBTED);

        assertThat(store.inventory())
                .isEqualTo(new DestinationStore.Inventory(Set.of("c"), Found.of(Map.of("c", route))));

        assertThat(store.scan())
                .isEqualTo(new DestinationStore.Snapshot(
                        Found.of(Map.of("c", stop)),
                        Found.of(Map.of("c", route)),
                        Map.of(Mark.REFRESHED, at(1), Mark.WATCHED, at(2))));
    }

    private boolean putState(CourierState state) {
        return stores.couriers().putIfUnchanged(List.of(state), at(600)).isEmpty();
    }

    private boolean put(EtaRow row) {
        return put(row, Over.NOTHING_OR_OLDER_ROW);
    }

    private boolean put(EtaRow row, Over over) {
        return stores.etas().putIfNewer(List.of(new EtaStore.Write(row, over))).isEmpty();
    }

    /** Times are in seconds. */
    private static EtaRow row(String courierId, double fix, double revision, double calculated, boolean assigned) {
        Forecast forecast = new Forecast(
                sighting(courierId, assigned ? null : "d", fix), 2.8, Arrival.exactly(at(500)), false, 0, null, null);
        StopFacts stop = new StopFacts(
                assigned, StopStatus.NEXT, null, null, null, null, null, null, null, Attempt.FIRST, null, null, false);
        return new EtaRow(
                "d",
                courierId,
                "centro",
                "bakery",
                at(600),
                at(revision),
                at(calculated),
                RiskLevel.OK,
                Signal.LIVE,
                stop,
                forecast,
                Announced.NONE);
    }

    private static EtaRow withoutEta(double revision, double calculated) {
        return new EtaRow(
                "d",
                null,
                "centro",
                "bakery",
                at(600),
                at(revision),
                at(calculated),
                RiskLevel.OK,
                Signal.NONE,
                StopFacts.NONE,
                null,
                Announced.NONE);
    }

    @Test
    void stateOfAPhoneWithEveryFaultComesBackWhole() {
        CourierState state = FaultyPhone.pipeline().memory.states.get(FaultyPhone.KEY);
        for (long version = 1; version < state.version(); version++) {
            putState(CourierState.blank(FaultyPhone.KEY, version));
        }

        assertThat(putState(state)).isTrue();
        assertThat(stores.couriers().find(Set.of(FaultyPhone.KEY)).get(FaultyPhone.KEY))
                .isEqualTo(state);
    }

    @Test
    void routeKeepsTheDatabasesSpellingOfItsCourier() {
        Map<String, Route> routes = Map.of(FaultyPhone.KEY, new Route(FaultyPhone.KEY, List.of(FaultyPhone.STOP)));

        stores.destinations().putRoutes(List.copyOf(routes.values()), NOON);

        assertThat(stores.destinations().findRoutes(Set.of(FaultyPhone.KEY)).items())
                .isEqualTo(routes);
    }
}
