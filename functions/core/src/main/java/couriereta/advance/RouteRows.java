package couriereta.advance;

import couriereta.courier.Trail;
import couriereta.estimate.Announced;
import couriereta.estimate.EarlyForecast;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Habits;
import couriereta.estimate.Reception;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Lifetime;
import couriereta.route.Plan;
import couriereta.route.RouteFollower;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopProgress;
import couriereta.route.StopStatus;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a row for each of a courier's open stops, once the present has been presumed. */
record RouteRows(Advance advance, Advance.Input input, RouteFollower route, Trail trail, Instant now) {

    /** {@code written} is what the stops' rows last were. */
    List<EtaRow> score(RouteProgress progress, Habits habits, Reception reception, Map<Long, RowDigest> written) {
        Scorer scorer = advance.scorer();
        Function<String, @Nullable RiskLevel> previous = id -> previousLevel(written.get(Ids.key(id)), id);
        List<EtaRow> rows = new ArrayList<>(input.stops().size());
        Sighting newest = trail.newest();
        if (newest != null
                && (!newest.eventTime().plus(advance.positionLifetime()).isBefore(now) || isFollowed(progress))) {
            rows.addAll(scorer.score(route.plan(newest.pace().anchor()), newest, habits, reception, previous, now));
        } else {
            for (List<Stop> door : route.plan(null).doors()) {
                StopStatus status = rows.isEmpty() ? StopStatus.NEXT : StopStatus.QUEUED;
                door.forEach(stop -> rows.add(scorer.withoutEta(stop, status, reception.problem(), now)));
            }
        }

        Set<String> planned = route.stops().plannedIds();
        for (Delivery delivery : input.openStops()) {
            boolean isPlanned = planned.contains(delivery.id());
            Sighting claim = delivery.courierId() == null ? trail.claimOn(delivery.id()) : null;
            if (isPlanned || !advance.settings().routes().isReachable(delivery)) {
                rows.add(advance.offRoute(route.stops().stopOf(delivery), isPlanned, null, now));
            } else if (claim != null) {
                rows.addAll(scorer.score(
                        Plan.ofOne(route.stops().stopOf(delivery)), claim, habits, reception, previous, now));
            }
        }
        int stopsOfShift = habits.doorsMade() + rows.size();
        rows.replaceAll(row -> announcing(row, written.get(Ids.key(row.deliveryId())), stopsOfShift));
        return rows;
    }

    private EtaRow announcing(EtaRow row, @Nullable RowDigest remembered, int stopsOfShift) {
        String id = row.deliveryId();
        Announced before = input.rows()
                .announced(id, remembered, () -> !input.state().route().isOpen(id));
        Announced after = before.after(row, advance.settings().announcements());
        boolean checked = before.early() != null || EarlyForecast.isKeptFor(id, stopsOfShift);
        return row.with(
                checked ? after : after.withoutEarlyForecast(), advance.scorer().modelId());
    }

    /** A position holds, however old, for as long as a stop that was estimated from it is open or may come back. */
    private boolean isFollowed(RouteProgress progress) {
        return new StateRecovery(input).isTakenUp()
                || input.state().written().entrySet().stream().anyMatch(entry -> {
                    StopProgress stop = progress.stops().get(entry.getKey());
                    return stop != null
                            && stop.assigned()
                            && (stop.closedAt() == null
                                    || stop.closedAt()
                                            .plus(Lifetime.RETURNS_WITHIN)
                                            .isAfter(now))
                            && entry.getValue().arrival() != null;
                });
    }

    /** A level that another courier earned is not carried over. */
    private @Nullable RiskLevel previousLevel(@Nullable RowDigest written, String deliveryId) {
        if (written != null) {
            return written.estimatedLevel();
        }
        EtaRow shown = input.rows().shownBy(input.state().courierId(), deliveryId);
        return shown == null ? null : shown.level();
    }
}
