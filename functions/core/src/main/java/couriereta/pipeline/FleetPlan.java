package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.estimate.Signal;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out which fix each active delivery follows, and in what order each courier makes their stops. */
final class FleetPlan {
    private static final Comparator<Delivery> BY_SEQUENCE =
            Comparator.comparingInt(FleetPlan::sequence).thenComparing(Delivery::id);

    private final Scorer scorer;
    private final Map<String, EtaRow> stored;
    private final Set<String> faulty = new HashSet<>();
    private final Instant now;
    private final Map<String, List<Sighting>> byNamedDelivery = new HashMap<>();
    private final Map<String, Sighting> newestByCourier = new HashMap<>();

    /** A courier's newest accepted fix is in a row or parked. Their track has it still if another's took the row. */
    FleetPlan(
            Scorer scorer, Map<String, EtaRow> stored, List<Sighting> parked, List<CourierState> tracks, Instant now) {
        this.scorer = scorer;
        this.stored = stored;

        this.now = now;
        for (EtaRow row : stored.values()) {
            if (row.sighting() != null) {
                learn(row.sighting());
            }
        }
        parked.forEach(this::learn);
        for (CourierState track : tracks) {
            track.progress().stream()
                    .map(CourierState.Progress::sighting)
                    .filter(fix -> fix.deliveryId() != null)
                    .forEach(this::learn);
            if (track.breaker().open()) {
                faulty.add(track.courierId());
            }
        }
    }

    private void learn(Sighting sighting) {
        byNamedDelivery
                .computeIfAbsent(requireNonNull(sighting.deliveryId()), id -> new ArrayList<>())
                .add(sighting);
        newestByCourier.merge(sighting.courierId(), sighting, (old, fresh) -> fresh.isNewerThan(old) ? fresh : old);
    }

    /** One row for each delivery. */
    List<EtaRow> score(Collection<Delivery> deliveries) {
        List<EtaRow> rows = new ArrayList<>(deliveries.size());
        Map<String, List<Delivery>> routes = new HashMap<>();
        for (Delivery delivery : deliveries) {
            if (delivery.courierId() != null && delivery.stopSequence() != null) {
                routes.computeIfAbsent(delivery.courierId(), id -> new ArrayList<>())
                        .add(delivery);
            } else {
                rows.add(scoreAlone(delivery));
            }
        }
        routes.forEach((courierId, stops) -> scoreRoute(courierId, stops, rows));
        return rows;
    }

    private void scoreRoute(String courierId, List<Delivery> stops, List<EtaRow> rows) {
        Sighting newest = newestByCourier.get(courierId);
        if (newest == null || isFromAnEarlierRound(newest, stops)) {
            stops.forEach(stop -> rows.add(scoreAlone(stop)));
            return;
        }
        stops.sort(BY_SEQUENCE);
        // Where the newest fix names none of these stops (that one is done), the route starts at the first.
        int current = IntStream.range(0, stops.size())
                .filter(at -> isNamedAt(stops.get(at), newest))
                .findFirst()
                .orElse(0);
        Sighting lead = isNamedAt(stops.get(current), newest) ? requireNonNull(ownFix(stops.get(current))) : newest;

        List<Scorer.Stop> route = new ArrayList<>();
        for (int step = 0; step < stops.size(); step++) {
            int at = (current + step) % stops.size();
            Delivery stop = stops.get(at);
            // An earlier stop that the courier went for is probably just delivered: queueing it would raise a false
            // alarm. One that they never went for was skipped, and comes last.
            boolean visited = at < current && ownFix(stop) != null;
            if (visited || (step > 0 && isNamedAt(stop, newest))) {
                rows.add(scoreAlone(stop));
            } else {
                route.add(stop(stop, courierId));
            }
        }
        rows.addAll(scorer.scoreRoute(lead, faulty.contains(courierId), route, now));
    }

    /** A courier who is given new stops after a break is not lost: they have yet to report on them. */
    private boolean isFromAnEarlierRound(Sighting newest, List<Delivery> stops) {
        return scorer.signalAfter(Duration.between(newest.eventTime(), now)) == Signal.LOST
                && stops.stream().noneMatch(stop -> ownFix(stop) != null || shownBy(stop, newest.courierId()) != null);
    }

    private EtaRow scoreAlone(Delivery delivery) {
        Sighting fix = ownFix(delivery);
        return fix == null
                ? scorer.scoreUnreported(delivery, now)
                : scorer.score(fix, faulty.contains(fix.courierId()), stop(delivery, fix.courierId()), now);
    }

    private boolean isNamedAt(Delivery delivery, Sighting newest) {
        Sighting own = ownFix(delivery);
        return own != null && !newest.isNewerThan(own);
    }

    /** The newest fix that names the delivery and may move it, unless it would take the row back in time. */
    private @Nullable Sighting ownFix(Delivery delivery) {
        EtaRow row = stored.get(delivery.id());
        Sighting shown = row == null ? null : row.sighting();
        Sighting best = shown != null && delivery.id().equals(shown.deliveryId()) && delivery.follows(shown.courierId())
                ? shown
                : null;
        for (Sighting fix : byNamedDelivery.getOrDefault(delivery.id(), List.of())) {
            boolean goesBack = shown != null && shown.courierId().equals(fix.courierId()) && shown.isNewerThan(fix);
            if (delivery.follows(fix.courierId()) && !goesBack && (best == null || fix.isNewerThan(best))) {
                best = fix;
            }
        }
        return best;
    }

    /** A level that another courier earned is not carried over. */
    private Scorer.Stop stop(Delivery delivery, String courierId) {
        EtaRow row = shownBy(delivery, courierId);
        return new Scorer.Stop(delivery, row == null ? null : row.level());
    }

    /** The stored row, if it is from a fix of this courier. */
    private @Nullable EtaRow shownBy(Delivery delivery, String courierId) {
        EtaRow row = stored.get(delivery.id());
        return row != null && row.forecast() != null && courierId.equals(row.courierId()) ? row : null;
    }

    private static int sequence(Delivery delivery) {
        return requireNonNull(delivery.stopSequence());
    }
}
