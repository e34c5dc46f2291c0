package couriereta.pipeline;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.ParkingStore;
import couriereta.estimate.RowWritePolicy;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.route.DestinationStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Re-scores every active delivery, removes the finished ones and counts the fleet. */
public final class Watch {
    private final Scorer scorer;
    private final Stores stores;
    private final Clock clock;

    public Watch(Scorer scorer, Stores stores, Clock clock) {
        this.scorer = scorer;
        this.stores = stores;
        this.clock = clock;
    }

    public WatchReport run() {
        // The order matters: the tracks are then no newer than the rows, nor the rows newer than the cache.
        List<CourierState> tracks = stores.tracks().scan(clock.instant());
        Map<String, EtaRow> stored =
                stores.etas().scan().stream().collect(Collectors.toMap(EtaRow::deliveryId, row -> row));
        List<ParkingStore.Parked> parked = stores.parking().scan();

        DestinationStore.Snapshot cache = stores.destinations().scan();
        Instant now = Instant.ofEpochMilli(clock.millis());

        List<Sighting> waiting = parked.stream()
                .filter(fix -> fix.expiresAt().isAfter(now))
                .map(ParkingStore.Parked::sighting)
                .toList();
        List<EtaRow> rows = new FleetPlan(scorer, stored, waiting, tracks, now)
                .score(cache.deliveries().values());

        List<EtaStore.Change> changes = rows.stream()
                .map(row -> new EtaStore.Change(stored.get(row.deliveryId()), row))
                .filter(change -> RowWritePolicy.isDue(change, scorer.rules().rowTtl()))
                .toList();
        int refused = stores.etas().putIfUnchanged(changes).size();

        // A cache that has never been filled says nothing about which deliveries are finished.
        Instant refreshedAt = cache.refreshedAt();
        List<String> finished = refreshedAt == null
                ? List.of()
                : stored.keySet().stream()
                        .filter(id -> !cache.deliveries().containsKey(id))
                        .toList();
        stores.etas().deleteAll(finished);
        stores.parking()
                .deleteIfUnchanged(
                        parked.stream().filter(fix -> isSpent(fix, stored, now)).toList());

        stores.destinations().markWatched(now);

        return WatchReport.of(
                rows,
                changes.size() - refused,
                finished.size(),
                refreshedAt == null ? null : Duration.between(refreshedAt, now));
    }

    /** Spent fixes are deleted here because TTL can take days, and each run reads all that are left. */
    private static boolean isSpent(ParkingStore.Parked fix, Map<String, EtaRow> stored, Instant now) {
        EtaRow row = stored.get(fix.sighting().deliveryId());
        Sighting placed = row == null ? null : row.sighting();
        return !fix.expiresAt().isAfter(now)
                || (placed != null
                        && placed.courierId().equals(fix.sighting().courierId())
                        && !fix.sighting().isNewerThan(placed));
    }
}
