package couriereta.testing;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.sighting;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.courier.CourierState;
import couriereta.estimate.Arrival;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Forecast;
import couriereta.estimate.ParkingStore;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.geo.Position;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the use cases rely on in the stores. The in-memory ones and DynamoDB's both pass it. */
public abstract class StoresContract {
    private Stores stores;

    /** Empty stores. */
    protected abstract Stores newStores();

    @BeforeEach
    void startEmpty() {
        stores = newStores();
    }

    @Test
    void trackIsWrittenOnlyOverTheVersionBefore() {
        assertThat(putTrack(2)).isFalse();
        assertThat(putTrack(1)).isTrue();
        assertThat(putTrack(1)).isFalse();
        assertThat(putTrack(3)).isFalse();
        assertThat(putTrack(2)).isTrue();
        assertThat(stores.tracks().find(Set.of("c", "nobody"))).isEqualTo(Map.of("c", CourierState.blank("c", 2)));
    }

    @Test
    void expiredTracksAreLeftOutOfAScanBeforeTheyAreDeleted() {
        putTrack(1);
        stores.parking().putIfNewer(List.of(parked("c", "d", 0)));

        assertThat(stores.tracks().scan(at(599))).containsExactly(CourierState.blank("c", 1));
        assertThat(stores.tracks().scan(at(600))).isEmpty();
    }

    @Test
    void rowMovesOnlyToANewerFix() {
        assertThat(offer(row("c", 10, 0), false)).isTrue();
        assertThat(offer(row("c", 9.999, 0), false)).isFalse();
        assertThat(offer(row("other", 10, 0), false)).isFalse();
        assertThat(offer(row("c", 10.001, 0), false)).isTrue();
        assertThat(stores.etas().scan()).containsExactly(row("c", 10.001, 0));
    }

    @Test
    void reassignedRowFollowsTheNewCourierFromAnOlderFixAndStaysThere() {
        offer(row("old", 100, 0), true);

        assertThat(offer(row("new", 50, 60), true)).isTrue();
        assertThat(offer(row("old", 200, 0), true))
                .as("from an instance that still has the old assignment")
                .isFalse();
    }

    @Test
    void newRevisionAloneDoesNotTakeARowBack() {
        offer(row("c", 100, 0), true);

        assertThat(offer(row("c", 50, 60), true)).isFalse();
        assertThat(offer(row("unassigned", 50, 60), false)).isFalse();
    }

    @Test
    void watchWritesOnlyOverWhatItSaw() {
        EtaRow unreported =
                new EtaRow("d", null, "centro", "bakery", at(600), NOON, NOON, RiskLevel.OK, Signal.NONE, null);

        assertThat(change(null, unreported)).isTrue();
        assertThat(change(null, unreported)).isFalse();
        assertThat(stores.etas().scan()).containsExactly(unreported);
        assertThat(change(unreported, unreported)).isTrue();
        assertThat(offer(row("c", 10, 0), false)).isTrue();
        assertThat(change(unreported, unreported)).isFalse();
        assertThat(change(row("c", 5, 0), row("c", 5, 0))).isFalse();
        assertThat(change(row("c", 10, 60), row("c", 10, 60))).isFalse();
        assertThat(change(row("c", 10, 0), row("c", 10, 60))).isTrue();
    }

    @Test
    void deletedRowIsNotBroughtBackByAChange() {
        offer(row("c", 10, 0), false);
        stores.etas().deleteAll(List.of("d", "never there"));

        assertThat(change(row("c", 10, 0), row("c", 10, 0))).isFalse();
        assertThat(stores.etas().scan()).isEmpty();
    }

    @Test
    void laterStopComesBackWhole() {
        Forecast queued =
                new Forecast(sighting("c", "first", 0), 7.25, new Arrival(at(900), at(700), at(1300)), true, 2);
        EtaRow row =
                new EtaRow("d", "c", "Chamberí", "<b>&", at(600), NOON, at(1), RiskLevel.HIGH, Signal.STALE, queued);

        change(null, row);

        assertThat(stores.etas().scan()).containsExactly(row);
    }

    @Test
    void newestFixIsParkedForEachCourierAndDelivery() {
        for (ParkingStore.Parked fix :
                List.of(parked("c", "d", 10), parked("c", "d", 5), parked("c", "e", 1), parked("k", "d", 2))) {
            stores.parking().putIfNewer(List.of(fix));
        }
        stores.parking().deleteIfUnchanged(List.of(parked("c", "d", 5), parked("c", "e", 1)));

        assertThat(stores.parking().scan()).containsExactlyInAnyOrder(parked("c", "d", 10), parked("k", "d", 2));
    }

    @Test
    void longestIdsAreValidKeys() {
        String id = "🚚".repeat(Ids.MAX_LENGTH);

        stores.parking().putIfNewer(List.of(parked(id, id, 0)));

        assertThat(stores.parking().scan()).containsExactly(parked(id, id, 0));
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
        assertThat(store.find(all.keySet())).hasSize(130).containsEntry("d0", all.get("d0"));
        assertThat(store.find(Set.of("d7")).get("d7").stopSequence()).isEqualTo(7);
        assertThat(store.scan().refreshedAt()).isNull();

        store.deleteAll(all.keySet().stream().filter(id -> !id.equals("d2")).toList());
        store.markRefreshed(at(1));
        store.markWatched(at(2));
        assertThat(store.scan()).isEqualTo(new DestinationStore.Snapshot(Map.of("d2", all.get("d2")), at(1), at(2)));
    }

    private boolean putTrack(long version) {
        return stores.tracks()
                .putIfUnchanged(List.of(CourierState.blank("c", version)), at(600))
                .isEmpty();
    }

    private boolean offer(EtaRow row, boolean assigned) {
        return stores.etas()
                .putIfNewer(List.of(new EtaStore.Offer(row, assigned)))
                .isEmpty();
    }

    private boolean change(EtaRow seen, EtaRow row) {
        return stores.etas()
                .putIfUnchanged(List.of(new EtaStore.Change(seen, row)))
                .isEmpty();
    }

    private static EtaRow row(String courierId, double fixSeconds, double revisionSeconds) {
        Forecast forecast = new Forecast(sighting(courierId, "d", fixSeconds), 2.8, Arrival.exactly(at(500)), false, 0);
        return new EtaRow(
                "d",
                courierId,
                "centro",
                "bakery",
                at(600),
                at(revisionSeconds),
                at(300),
                RiskLevel.OK,
                Signal.LIVE,
                forecast);
    }

    private static ParkingStore.Parked parked(String courierId, String deliveryId, double seconds) {
        return new ParkingStore.Parked(sighting(courierId, deliveryId, seconds), at(7200));
    }
}
