package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaStore;
import couriereta.estimate.ParkingStore;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a batch of readings through filter, deduplication and estimate. Running it again finishes a failed run. */
public final class Ingest {
    /** Each round has a winner, so only this many invocations racing for one courier can use them up. */
    private static final int MOST_ROUNDS = 32;

    private final Settings settings;
    private final Scorer scorer;
    private final DestinationMemo memo;
    private final Stores stores;
    private final Archive archive;
    private final Clock clock;

    public Ingest(Settings settings, Scorer scorer, DestinationMemo memo, Stores stores, Archive archive, Clock clock) {
        this.settings = settings;
        this.scorer = scorer;
        this.memo = memo;
        this.stores = stores;
        this.archive = archive;
        this.clock = clock;
    }

    public IngestReport run(List<Reading> readings) {
        FilteredBatch batch = FilteredBatch.of(readings, settings.filter());
        Map<String, Delivery> deliveries = memo.find(batch.deliveryIds(), stores.destinations(), clock.instant());

        Tally tally = new Tally(settings.watermark(), deliveries.keySet());
        batch.anonymous().forEach(tally::reject);
        settleTracks(batch.byCourier(), deliveries).forEach(tally::add);

        // Rows come before the archive: dispatchers are waiting for them.
        List<EtaStore.Offer> refused = stores.etas().putIfNewer(tally.offers);
        Instant rowsWrittenAt = clock.instant();
        park(tally.unplaced, refused);

        archive.addToHistory(tally.history);
        archive.quarantine(tally.rejectionsInTopicOrder());
        return tally.report(refused, rowsWrittenAt);
    }

    /** Reads the tracks, applies the fixes and writes each track once; where another write came first, does it again. */
    private Collection<CourierUpdate> settleTracks(
            Map<String, List<Reading>> byCourier, Map<String, Delivery> deliveries) {
        Map<String, CourierUpdate> updates = new LinkedHashMap<>();
        Set<String> unsettled = byCourier.keySet();
        for (int round = 0; !unsettled.isEmpty(); round++) {
            if (round == MOST_ROUNDS) {
                throw new IllegalStateException(unsettled.size() + " tracks kept changing under this batch");
            }
            Map<String, CourierState> stored = stores.tracks().find(unsettled);
            Instant now = Instant.ofEpochMilli(clock.millis());
            List<CourierState> changed = new ArrayList<>(unsettled.size());
            for (String courierId : unsettled) {
                CourierState track = stored.get(courierId);
                CourierUpdate update = update(
                        track == null ? CourierState.blank(courierId, 0) : track,
                        requireNonNull(byCourier.get(courierId)),
                        deliveries,
                        now);
                updates.put(courierId, update);
                if (update.track() != null) {
                    changed.add(update.track());
                }
            }
            unsettled = stores
                    .tracks()
                    .putIfUnchanged(changed, now.plus(settings.tracking().ttl()))
                    .stream()
                    .map(CourierState::courierId)
                    .collect(Collectors.toSet());
        }
        return updates.values();
    }

    private CourierUpdate update(
            CourierState track, List<Reading> readings, Map<String, Delivery> deliveries, Instant now) {
        try {
            return CourierUpdate.of(track, readings, deliveries, settings.tracking(), scorer, now);
        } catch (RuntimeException bug) {
            return CourierUpdate.failed(readings, bug);
        }
    }

    /** A fix without a row may mean that this instance's copy of the delivery is out of date. Watch will place it. */
    private void park(List<Sighting> unplaced, List<EtaStore.Offer> refused) {
        Instant expiresAt = clock.instant().plus(settings.eta().rowTtl());
        List<ParkingStore.Parked> parked = Stream.concat(
                        unplaced.stream(),
                        refused.stream().map(offer -> requireNonNull(offer.row().sighting())))
                .map(sighting -> new ParkingStore.Parked(sighting, expiresAt))
                .toList();
        parked.forEach(fix -> memo.forget(requireNonNull(fix.sighting().deliveryId())));
        stores.parking().putIfNewer(parked);
    }
}
