package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.Tracker;
import couriereta.courier.Trail;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Habits;
import couriereta.estimate.Problem;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.geo.Waypoint;
import couriereta.incident.Incident;
import couriereta.incident.Triage;
import couriereta.route.ClosedStop;
import couriereta.route.Delivery;
import couriereta.route.RouteFollower;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopProgress;
import couriereta.route.StopStatus;
import couriereta.route.TrackedStops;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one courier forward by their fixes, or by the clock alone. It is pure, and nothing else decides what a row says. */
public record Advance(Settings settings, Scorer scorer, Cores cores) {
    /** An open incident keeps the stops that are expected this near to the shift's end. On a long route, far earlier ones have a chance too. */
    private static final Duration OVERRUN_HELD_WITHIN = Duration.ofMinutes(20);

    public Advance(Settings settings, Scorer scorer) {
        this(settings, scorer, Cores.ONE);
    }

    /**
     * All that is known of one courier.
     *
     * @param stops the courier's route with its closed stops, and the unassigned deliveries that their phone names
     * @param readings in order of arrival; rejections too, since they count toward the breaker
     * @param sharedDelay by which many couriers' fixes are late; zero if they are not
     */
    public record Input(
            CourierState state, List<Delivery> stops, StoredRows rows, List<Reading> readings, Duration sharedDelay) {

        List<Delivery> openStops() {
            List<Delivery> open = new ArrayList<>(stops);
            open.removeIf(stop -> !stop.isOpen());
            return open;
        }
    }

    /**
     * Nothing in it counts until its state has been stored.
     *
     * @param worthStoring false if the clock changed nothing
     * @param rows of every open stop
     * @param writes of those rows the ones that are due, and the last rows of stops that have closed
     */
    public record Result(
            CourierState state,
            boolean worthStoring,
            List<EtaRow> rows,
            List<EtaStore.Write> writes,
            Triage.Result incident,
            List<Verdict> verdicts,
            int breakersOpened) {}

    public Result apply(Input input, Instant now) {
        CourierState state = input.state();
        StateRecovery recovery = new StateRecovery(input);
        List<Sighting> known = recovery.positionsKnown();
        Waypoint seen = known.isEmpty() ? null : known.get(0).believed();
        TrackedStops stops = new TrackedStops(
                state.route(),
                input.stops(),
                seen == null ? Instant.EPOCH : seen.eventTime(),
                recovery::progressShown,
                settings.routes(),
                now);
        if (input.readings().isEmpty()) {
            // An unassigned stop is then given for a fix that has named it already.
            input.stops().forEach(stop -> stops.notice(stop.id()));
        }
        RouteFollower route = new RouteFollower(stops, seen, settings.routes(), now);

        Trail trail = new Trail(known, route, settings.couriers(), positionLifetime());
        recovery.restoreClaims(trail);
        if (!recovery.isTakenUp()) {
            trail.resume();
        }

        Tracker tracker = new Tracker(state, input.readings(), input.sharedDelay(), trail, settings.couriers());
        RouteProgress progress = route.toProgress(tracker.named());
        List<Sighting> sightings = trail.trimmed(progress, claim -> awaitsRow(claim, state));
        // What follows is for the rows alone: the next fix may show otherwise.
        trail.waitUntil(stops.notBeforeAnyChange(now));
        route.presume(now.minus(tracker.lag()));
        Sighting newest = trail.newest();

        Habits habits = newest == null ? state.habits() : learn(input, stops, progress, newest, now);
        Map<Long, RowDigest> written = new HashMap<>(state.written());
        for (Delivery stop : input.stops()) {
            if (!stops.remembers(stop)) {
                written.remove(Ids.key(stop.id()));
            }
        }
        List<EtaRow> rows =
                new RouteRows(this, input, route, trail, now).score(progress, habits, tracker.reception(now), written);
        List<EtaStore.Write> writes = dueOf(rows, input, written);
        writes.addAll(endings(input, stops, trail, written, now));
        written.keySet().retainAll(progress.stops().keySet());
        Triage.Result incident = triage(input, rows, progress, now);
        boolean worthStoring = !input.readings().isEmpty()
                || !writes.isEmpty()
                || stops.closesAny()
                || !Objects.equals(incident.progress(), state.incident());
        return new Result(
                tracker.toState(sightings, progress, habits, written, incident.progress()),
                worthStoring,
                rows,
                writes,
                incident,
                tracker.verdicts(),
                tracker.breakersOpened());
    }

    private static boolean awaitsRow(Sighting claim, CourierState state) {
        RowDigest written = state.written().get(Ids.key(requireNonNull(claim.deliveryId())));
        return written != null && written.edition() == 0 && written.isNotFrom(claim);
    }

    private Habits learn(Input input, TrackedStops stops, RouteProgress progress, Sighting newest, Instant now) {
        RouteProgress before = input.state().route();
        List<ClosedStop> closing = new ArrayList<>(0);
        for (Delivery stop : input.stops()) {
            if (!stop.isOpen() && before.isOpen(stop.id())) {
                closing.add(stops.closedStopOf(stop));
            }
        }
        return scorer.learn(
                input.state().habits(),
                before,
                progress,
                input.openStops(),
                closing,
                input.readings().size(),
                newest,
                now);
    }

    /** A batch stores only an incident that is news. A run without fixes renews each, which also makes up for any write that a crash lost. */
    private Triage.Result triage(Input input, List<EtaRow> rows, RouteProgress progress, Instant now) {
        CourierState state = input.state();

        Function<EtaRow, @Nullable Instant> overrun = row -> {
            Instant end = requireNonNull(row.stop().terms()).day().end();
            if (end == null
                    || end.plus(settings.routes().plannedBeyond()).isBefore(now)
                    || !scorer.expectsAfter(
                            row,
                            end,
                            state.incident() != null
                                    && row.arrival().plus(OVERRUN_HELD_WITHIN).isAfter(end))) {
                return null;
            }
            return end.isAfter(now) ? end : row.promise();
        };
        BooleanSupplier flaggedRemain = () -> rows.stream()
                .map(row -> state.written().get(Ids.key(row.deliveryId())))
                .anyMatch(was -> was != null && was.level() != RiskLevel.OK);
        return seesAllStops(input)
                ? new Triage(
                                state.courierId(),
                                rows,
                                overrun,
                                scorer::isDoubtful,
                                progress::isSkipped,
                                settings.incidents(),
                                now)
                        .after(state.incident(), flaggedRemain, input.readings().isEmpty())
                : new Triage.Result(state.incident(), null, null);
    }

    /** A batch is given only the unassigned stops that its fixes name, so it may not see those of the incident. */
    private static boolean seesAllStops(Input input) {
        if (input.readings().isEmpty()) {
            return true;
        }
        for (Map.Entry<Long, StopProgress> stop : input.state().route().stops().entrySet()) {
            if (!stop.getValue().assigned()
                    && stop.getValue().isOpen()
                    && input.stops().stream().noneMatch(given -> Ids.key(given.id()) == stop.getKey())) {
                return false;
            }
        }
        return true;
    }

    /** Notes in {@code written} what each row will be. */
    private List<EtaStore.Write> dueOf(List<EtaRow> rows, Input input, Map<Long, RowDigest> written) {
        CourierState state = input.state();
        List<EtaStore.Write> writes = new ArrayList<>();
        for (EtaRow row : rows) {
            long key = Ids.key(row.deliveryId());
            RowDigest digest = RowDigest.of(row);
            EtaStore.Write write = input.rows().writeOf(row, digest, written.get(key), settings.rowWrites());

            if (write != null) {
                writes.add(write);
                written.put(key, digest);
            } else if (input.rows().read().contains(row.deliveryId())) {
                EtaRow stored = input.rows().standingFor(state.courierId(), row);
                written.put(key, stored == null ? digest : RowDigest.of(stored));
            }
        }
        return writes;
    }

    private List<EtaStore.Write> endings(
            Input input, TrackedStops stops, Trail trail, Map<Long, RowDigest> written, Instant now) {
        Endings endings = new Endings(scorer, input.rows(), input.state().log().hasAppliedAny(input.readings()), now);
        List<EtaStore.Write> writes = new ArrayList<>(0);
        for (Delivery stop : input.stops()) {
            if (!stop.isOpen() && !stop.isHandedOver()) {
                Sighting claim = stop.courierId() == null ? trail.claimOn(stop.id()) : null;
                EtaStore.Write write = endings.writeOf(
                        stops.closedStopOf(stop),
                        claim == null ? trail.newest() : claim,
                        written.get(Ids.key(stop.id())));
                if (write != null) {
                    writes.add(write);
                    written.put(Ids.key(stop.id()), RowDigest.of(write.row()));
                }
            }
        }
        return writes;
    }

    /** {@code problemOf} gives the problem of a phone that names the delivery. */
    public Unattended unattended(
            List<Delivery> deliveries,
            Function<Delivery, @Nullable Problem> problemOf,
            StoredRows stored,
            Instant now) {
        Unattended result = new Unattended(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Delivery delivery : deliveries) {
            Stop stop = stored.stopShown(delivery, !delivery.isOpen());
            if (!delivery.isOpen()) {
                EtaRow shown = stored.found().get(delivery.id());
                Optional.ofNullable(new Endings(scorer, stored, false, now)
                                .writeOf(ClosedStop.of(stop), shown == null ? null : shown.sighting(), null))
                        .ifPresent(result.writes()::add);
                continue;
            }
            boolean planned =
                    delivery.promise().isAfter(now.plus(settings.routes().plannedBeyond()));
            EtaRow scored = offRoute(stop, planned, problemOf.apply(delivery), now);
            EtaRow row = scored.with(
                    stored.announced(delivery.id(), null, () -> false).after(scored, settings.announcements()));
            result.rows().add(row);
            Optional.ofNullable(
                            Incident.ofUnattended(delivery, row, settings.eta().noEtaWarning()))
                    .ifPresent(result.incidents()::add);
            Optional.ofNullable(stored.writeOf(row, RowDigest.of(row), null, settings.rowWrites()))
                    .ifPresent(result.writes()::add);
        }
        return result;
    }

    /** The row of a stop that has no place in any plan. */
    EtaRow offRoute(Stop stop, boolean planned, @Nullable Problem ofPhone, Instant now) {
        Problem problem = settings.routes().isReachable(stop.delivery()) ? ofPhone : Problem.BAD_DESTINATION;
        StopStatus status = stop.delivery().courierId() == null ? null : StopStatus.QUEUED;
        return planned ? scorer.planned(stop, status, problem, now) : scorer.withoutEta(stop, status, problem, now);
    }

    /** How old a position may be when a stop is first estimated from it. Last night's says nothing about this morning. */
    public Duration positionLifetime() {
        Duration rowTtl = settings.eta().rowTtl();
        Duration afreshAfter = settings.couriers().afreshAfter();
        return rowTtl.compareTo(afreshAfter) > 0 ? rowTtl : afreshAfter;
    }
}
