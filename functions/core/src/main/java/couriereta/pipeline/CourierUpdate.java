package couriereta.pipeline;

import couriereta.courier.CourierRules;
import couriereta.courier.CourierState;
import couriereta.courier.Tracker;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.fix.Rejection;
import couriereta.route.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one courier's part of a batch comes to. Nothing in it counts until its track has been stored.
 *
 * @param track null when the update failed, and there is nothing to store
 * @param unplaced newest fixes whose delivery is unknown or somebody else's
 */
public record CourierUpdate(
        @Nullable CourierState track,
        List<Verdict> verdicts,
        List<EtaStore.Offer> offers,
        List<Sighting> unplaced,
        int breakersOpened) {

    /** Deduplicates and estimates: a pure function, done again if another invocation stores the track first. */
    public static CourierUpdate of(
            CourierState track,
            List<Reading> readings,
            Map<String, Delivery> deliveries,
            CourierRules rules,
            Scorer scorer,
            Instant now) {
        Tracker.Result result = Tracker.apply(track, readings, rules);
        List<EtaRow> rows = new ArrayList<>(result.moved().size());
        List<EtaStore.Offer> offers = new ArrayList<>(result.moved().size());
        List<Sighting> unplaced = new ArrayList<>();
        for (CourierState.Progress progress : result.moved()) {
            Sighting sighting = progress.sighting();
            Delivery delivery = deliveries.get(sighting.deliveryId());
            if (delivery == null || !delivery.follows(sighting.courierId())) {
                unplaced.add(sighting);
                continue;
            }
            EtaRow row = scorer.score(
                    sighting, result.track().breaker().open(), new Scorer.Stop(delivery, progress.level()), now);
            rows.add(row);
            offers.add(new EtaStore.Offer(row, delivery.courierId() != null));
        }
        return new CourierUpdate(
                result.track().withLevelsOf(rows), result.verdicts(), offers, unplaced, result.breakersOpened());
    }

    /** A bug that one courier's data brings out must not stop the partition: their fixes go to quarantine. */
    static CourierUpdate failed(List<Reading> readings, RuntimeException cause) {
        List<Verdict> verdicts = new ArrayList<>();
        for (Reading reading : readings) {
            verdicts.add(new Verdict.Rejected(
                    reading instanceof Rejection own ? own : Rejection.internalError(reading.receipt(), cause)));
        }
        return new CourierUpdate(null, verdicts, List.of(), List.of(), 0);
    }
}
