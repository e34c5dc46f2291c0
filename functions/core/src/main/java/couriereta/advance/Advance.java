package couriereta.advance;

import couriereta.courier.CourierState;
import couriereta.courier.Tracker;
import couriereta.courier.Trail;
import couriereta.courier.Verdict;
import couriereta.estimate.Announced;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Habits;
import couriereta.estimate.Problem;
import couriereta.estimate.Reception;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.route.RouteFollower;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopProgress;
import couriereta.route.StopStatus;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one courier forward by their fixes, or by the clock alone. It is pure, and nothing else decides what a row says. */
public record Advance(Settings settings, Scorer scorer) {

    /**
     * All that is known of one courier.
     *
     * @param stops the courier's route in sequence, and the unassigned deliveries that their phone names
     * @param readings in order of arrival; rejections too, since they count toward the breaker
     *
     */
    public record Input(CourierState state, List<Delivery> stops, StoredRows rows, List<Reading> readings) {}

    /**
     * Nothing in it counts until its state has been stored.
     *
     * @param worthStoring false if the clock changed nothing
     * @param rows of every stop
     * @param writes of those rows, the ones that are due
     */
    public record Result(
            CourierState state,
            boolean worthStoring,
            List<EtaRow> rows,
            List<EtaStore.Write> writes,
            List<Verdict> verdicts,
            int breakersOpened) {}

    public Result apply(Input input, Instant now) {
        CourierState state = input.state();
        StateRecovery recovery = new StateRecovery(input);
        RouteFollower route =
                new RouteFollower(state.route(), input.stops(), recovery::visitShown, settings.routes(), now);
        Trail trail = new Trail(recovery.positionsKnown(), route, settings.couriers(), positionLifetime());
        recovery.restoreClaims(trail);
        if (route.startsNewLeg() && !recovery.isTakenUp()) {
            trail.setOff();
        }
        Tracker tracker = new Tracker(state, input.readings(), trail, settings.couriers());

        RouteProgress progress = route.toProgress();
        Sighting newest = trail.newest();
        Habits habits = newest == null
                ? state.habits()
                : scorer.learn(state.habits(), state.route(), progress, input.stops(), newest, now);
        List<EtaRow> rows = score(input, route, progress, trail, habits, tracker.reception(now), now);
        rows.replaceAll(row -> announcing(row, input));

        Map<Long, RowDigest> written = new HashMap<>(state.written());
        written.keySet().retainAll(progress.stops().keySet());
        List<EtaStore.Write> writes = new ArrayList<>();
        for (EtaRow row : rows) {
            long key = Ids.key(row.deliveryId());
            RowDigest digest = RowDigest.of(row);
            EtaStore.Write write = input.rows().writeOf(row, digest, written.get(key), settings.rowWrites());
            EtaRow stored = input.rows().shownBy(state.courierId(), row.deliveryId());
            if (write != null) {
                writes.add(write);
                written.put(key, digest);
            } else if (input.rows().read().contains(row.deliveryId())) {
                written.put(key, stored == null ? digest : RowDigest.of(stored));
            }
        }
        boolean worthStoring = !input.readings().isEmpty() || !writes.isEmpty() || route.closesAny();
        return new Result(
                tracker.toState(progress, habits, written),
                worthStoring,
                rows,
                writes,
                tracker.verdicts(),
                tracker.breakersOpened());
    }

    /**
     * The rows of deliveries that no courier's position bears on.
     *
     * @param writes of those rows, the ones that are due
     */
    public record Unattended(List<EtaRow> rows, List<EtaStore.Write> writes) {}

    /** {@code problemOf} gives the problem of a phone that names the delivery. */
    public Unattended unattended(
            List<Delivery> deliveries,
            Function<Delivery, @Nullable Problem> problemOf,
            StoredRows stored,
            Instant now) {
        Unattended result = new Unattended(new ArrayList<>(), new ArrayList<>());
        for (Delivery delivery : deliveries) {
            EtaRow scored = withoutEta(delivery, problemOf.apply(delivery), now);
            EtaRow row =
                    scored.with(stored.announced(delivery.id(), null, false).after(scored, settings.announcements()));
            result.rows().add(row);
            Optional.ofNullable(stored.writeOf(row, RowDigest.of(row), null, settings.rowWrites()))
                    .ifPresent(result.writes()::add);
        }
        return result;
    }

    private EtaRow announcing(EtaRow row, Input input) {
        String id = row.deliveryId();
        RowDigest remembered = input.state().written().get(Ids.key(id));
        Announced before =
                input.rows().announced(id, remembered, !input.state().route().isOpen(id));
        return row.with(before.after(row, settings.announcements()));
    }

    private EtaRow withoutEta(Delivery delivery, @Nullable Problem problem, Instant now) {
        return scorer.withoutEta(
                delivery,
                delivery.courierId() == null ? null : StopStatus.QUEUED,
                settings.routes().isReachable(delivery) ? problem : Problem.BAD_DESTINATION,
                now);
    }

    /** How old a position may be when a stop is first estimated from it. Last night's says nothing about this morning. */
    public Duration positionLifetime() {
        return Collections.max(
                List.of(settings.eta().rowTtl(), settings.couriers().afreshAfter()));
    }

    private List<EtaRow> score(
            Input input,
            RouteFollower route,
            RouteProgress progress,
            Trail trail,
            Habits habits,
            Reception reception,
            Instant now) {
        Function<String, @Nullable RiskLevel> previous = id -> previousLevel(input, id);
        List<EtaRow> rows = new ArrayList<>(input.stops().size());
        Sighting newest = trail.newest();
        if (newest != null
                && (!newest.eventTime().plus(positionLifetime()).isBefore(now) || isFollowed(input, progress))) {
            rows.addAll(scorer.score(route.plan(newest.pace().anchor()), newest, habits, reception, previous, now));
        } else {
            for (List<Stop> door : route.plan(null).doors()) {
                StopStatus status = rows.isEmpty() ? StopStatus.NEXT : StopStatus.QUEUED;
                door.forEach(stop -> rows.add(scorer.withoutEta(stop.delivery(), status, reception.problem(), now)));
            }
        }
        for (Delivery stop : input.stops()) {
            Sighting claim = trail.claimOn(stop.id());
            if (!settings.routes().isReachable(stop)) {
                rows.add(withoutEta(stop, null, now));
            } else if (stop.courierId() == null && claim != null) {
                rows.addAll(scorer.score(route.planOf(stop), claim, habits, reception, previous, now));
            }
        }
        return rows;
    }

    /** A position holds, however old, for as long as a stop that was estimated from it is open or may come back. */
    private static boolean isFollowed(Input input, RouteProgress progress) {
        return new StateRecovery(input).isTakenUp()
                || input.state().written().entrySet().stream().anyMatch(entry -> {
                    StopProgress stop = progress.stops().get(entry.getKey());
                    return stop != null && stop.assigned() && entry.getValue().arrival() != null;
                });
    }

    /** A level that another courier earned is not carried over. */
    private static @Nullable RiskLevel previousLevel(Input input, String deliveryId) {
        RowDigest written = input.state().written().get(Ids.key(deliveryId));
        if (written != null) {
            return written.estimatedLevel();
        }
        EtaRow shown = input.rows().shownBy(input.state().courierId(), deliveryId);
        return shown == null ? null : shown.level();
    }
}
