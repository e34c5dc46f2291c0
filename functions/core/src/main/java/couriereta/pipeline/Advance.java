package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.Tracker;
import couriereta.courier.Trail;
import couriereta.courier.Verdict;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Problem;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.route.RouteFollower;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopProgress;
import couriereta.route.StopStatus;
import couriereta.route.Visit;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one courier forward by their fixes, or by the clock alone. It is pure, and nothing else decides what a row says. */
public record Advance(Settings settings, Scorer scorer) {

    /**
     * All that is known of one courier.
     *
     * @param stops the courier's route in sequence, and the unassigned deliveries that their phone names
     * @param readings in order of arrival; rejections too, since they count toward the breaker
     * @param parked see {@link CourierStore.Snapshot}
     */
    public record Input(
            CourierState state, List<Delivery> stops, StoredRows rows, List<Reading> readings, List<Sighting> parked) {}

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
            int breakersOpened) {

        Result toBeStored() {
            return new Result(state, true, rows, writes, verdicts, breakersOpened);
        }
    }

    public Result apply(Input input, Instant now) {
        CourierState state = input.state();
        RouteFollower route = new RouteFollower(
                state.route(), input.stops(), stop -> visitShown(input, stop), settings.routes(), now);
        Trail trail = new Trail(positionsKnown(input), route, settings.couriers(), positionLifetime());
        recoverClaims(input, trail);
        if (route.startsNewLeg() && !isTakenUp(input)) {
            trail.setOff();
        }
        Tracker tracker = new Tracker(state, input.readings(), trail, settings.couriers());

        RouteProgress progress = route.toProgress();
        List<EtaRow> rows = score(input, route, progress, trail, tracker.isFaulty(), now);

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
                tracker.toState(progress, written),
                worthStoring,
                rows,
                writes,
                tracker.verdicts(),
                tracker.breakersOpened());
    }

    /** The row of a delivery that no courier's position bears on. */
    public EtaRow withoutEta(Delivery delivery, Instant now) {
        return scorer.withoutEta(
                delivery,
                delivery.courierId() == null ? null : StopStatus.QUEUED,
                settings.routes().isReachable(delivery) ? null : Problem.BAD_DESTINATION,
                now);
    }

    /** How old a position may be when a stop is first estimated from it. Last night's says nothing about this morning. */
    Duration positionLifetime() {
        return Collections.max(
                List.of(settings.eta().rowTtl(), settings.couriers().afreshAfter()));
    }

    private List<EtaRow> score(
            Input input, RouteFollower route, RouteProgress progress, Trail trail, boolean faulty, Instant now) {
        Function<String, @Nullable RiskLevel> previous = id -> previousLevel(input, id);
        List<EtaRow> rows = new ArrayList<>(input.stops().size());
        Sighting newest = trail.newest();
        if (newest != null
                && (!newest.eventTime().plus(positionLifetime()).isBefore(now) || isFollowed(input, progress))) {
            rows.addAll(scorer.score(route.plan(newest.pace().anchor()), newest, faulty, previous, now));
        } else {
            for (List<Stop> door : route.plan(null).doors()) {
                StopStatus status = rows.isEmpty() ? StopStatus.NEXT : StopStatus.QUEUED;
                door.forEach(stop -> rows.add(scorer.withoutEta(stop.delivery(), status, null, now)));
            }
        }
        for (Delivery stop : input.stops()) {
            Sighting claim = trail.claimOn(stop.id());
            if (!settings.routes().isReachable(stop)) {
                rows.add(withoutEta(stop, now));
            } else if (stop.courierId() == null && claim != null) {
                rows.addAll(scorer.score(route.planOf(stop), claim, faulty, previous, now));
            }
        }
        return rows;
    }

    /** A position holds, however old, for as long as a stop that was estimated from it is open or may come back. */
    private static boolean isFollowed(Input input, RouteProgress progress) {
        return isTakenUp(input)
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

    // The rest rebuilds, from the rows, a state that was lost, cannot be read, or is from before routes were kept.

    /** Whether the rows show the courier under way to a stop that the state does not know. */
    private static boolean isTakenUp(Input input) {
        return input.stops().stream()
                .anyMatch(stop -> !input.state().route().isOpen(stop.id())
                        && input.rows().shownBy(input.state().courierId(), stop.id()) != null);
    }

    private static List<Sighting> positionsKnown(Input input) {
        if (input.state().newest() != null) {
            return input.state().sightings();
        }
        Stream<Sighting> shown = input.stops().stream()
                .map(stop -> input.rows().shownBy(input.state().courierId(), stop.id()))
                .filter(Objects::nonNull)
                .map(row -> requireNonNull(row.sighting()));
        return Stream.concat(shown, input.parked().stream()).max(Comparator.comparing(Sighting::eventTime)).stream()
                .toList();
    }

    private static void recoverClaims(Input input, Trail trail) {
        for (Delivery stop : input.stops()) {
            if (stop.courierId() != null) {
                continue;
            }
            input.parked().stream()
                    .filter(fix -> stop.id().equals(fix.deliveryId()))
                    .forEach(trail::claim);
            EtaRow shown = input.rows().shownBy(input.state().courierId(), stop.id());
            // A row from when the stop was assigned names nothing, but no claim may take it back in time.
            if (shown != null
                    && (!shown.stop().assigned() || trail.claimOn(stop.id()) != null || isNamed(input, stop))) {
                trail.claim(requireNonNull(shown.sighting()).naming(stop.id()));
            }
        }
    }

    private static boolean isNamed(Input input, Delivery stop) {
        return input.readings().stream()
                .anyMatch(reading -> reading instanceof Fix fix && stop.id().equals(fix.deliveryId()));
    }

    private static Visit visitShown(Input input, Delivery stop) {
        EtaRow shown = input.rows().shownBy(input.state().courierId(), stop.id());
        return shown == null || !shown.revision().equals(stop.revision())
                ? Visit.NONE
                : Visit.of(shown.stop().arrivedAt(), shown.stop().departedAt());
    }
}
