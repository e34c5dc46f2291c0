package couriereta.watch;

import couriereta.advance.Advance;
import couriereta.advance.CourierReader;
import couriereta.advance.CourierWriter;
import couriereta.advance.DestinationMemo;
import couriereta.advance.FaultLog;
import couriereta.advance.Stores;
import couriereta.advance.Unattended;
import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.incident.Incident;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.DestinationStore.Mark;
import couriereta.route.Route;
import couriereta.route.RouteIndex;
import couriereta.settings.Settings;
import couriereta.summary.FleetSummary;
import couriereta.summary.FleetSummary.Holder;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Advances couriers without fixes, through the same reader and writer as ingest: all of them each minute, and those whose route
 * refresh has just changed. Each minute's run checks the rows that were written since the last one that completed, and so mends whatever a crash has left. It deals them to shards, and itself writes the rows that follow nobody.
 */
public final class Watch {
    /** Of every function. It is inside a minute, so that a scheduled run has ended before the next one starts. */
    public static final int TIMEOUT_SECONDS = 50;

    /** By so much the clock of a shard may be behind. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);

    /** Of refresh or watch. One that was under way as the last run began may have stored a state after that had read it. */
    private static final Duration LONGEST_RUN = CLOCK_SLACK.plusSeconds(TIMEOUT_SECONDS);

    private final Advance advance;
    private final Stores stores;
    private final Shard.Runner runner;
    private final Clock clock;

    public Watch(Settings settings, Scorer scorer, Stores stores, Shard.Runner runner, Clock clock) {
        this(new Advance(settings, scorer), stores, runner, clock);
    }

    public Watch(Advance advance, Stores stores, Shard.Runner runner, Clock clock) {
        this.advance = advance;
        this.stores = stores;
        this.runner = runner;
        this.clock = clock;
    }

    /** The minute's run, which counts the fleet. */
    public WatchReport run() {
        DestinationStore store = stores.destinations();
        Instant now = now();
        RouteIndex index = Objects.requireNonNullElseGet(
                store.index(), () -> RouteIndex.EMPTY.including(store.inventory(), Set.of()));
        Set<String> holders = index.owners().keySet().stream()
                .filter(owner -> index.entryOf(owner).stops() > 0)
                .flatMap(owner -> index.holdersOf(owner).stream())
                .collect(Collectors.toSet());
        Map<String, CourierState> offRoute = findOffRoute(index);
        Map<Mark, Instant> marks = store.marks();
        Instant lastRun = marks.getOrDefault(Mark.WATCHED, Instant.EPOCH);
        WatchReport report = advance(index, holders, () -> offRoute, lastRun.minus(LONGEST_RUN))
                .with(closeIncidentsNotRenewedSince(now));
        Map<String, Holder> idle = new HashMap<>();
        offRoute.forEach((courierId, state) -> idle.put(courierId, holder(state, List.of(), now)));
        stores.summary().put(FleetSummary.of(List.of(), idle).plus(report.summary()));
        if (report.faults().unreadableItems() > 0) {
            store.mark(Mark.DAMAGED, now);
        }
        store.mark(Mark.WATCHED, now);
        Instant refreshedAt = marks.get(Mark.REFRESHED);
        return refreshedAt == null ? report : report.withCacheAge(Duration.between(refreshedAt, now));
    }

    /** Such as that of a stop which has got a courier, or one whose closing a crash lost. Returns those that stay open. */
    private List<Incident> closeIncidentsNotRenewedSince(Instant start) {
        Found<Incident> stored = stores.incidents().scan();
        List<String> over = new ArrayList<>(stored.unreadable());
        List<Incident> open = new ArrayList<>();
        for (Incident incident : stored.items().values()) {
            if (incident.updatedAt().plus(CLOCK_SLACK).isBefore(start)) {
                over.add(incident.id());
            } else {
                open.add(incident);
            }
        }
        stores.incidents().deleteAll(over);
        return open;
    }

    /** Takes the routes of these couriers and stand-ins to the rows, without waiting for a fix or the next run. */
    public WatchReport follow(RouteIndex index, Set<String> holders) {
        return advance(index, holders, () -> findOffRoute(index), now().minus(LONGEST_RUN));
    }

    public WatchReport runShard(Shard shard) {
        FaultLog faults = new FaultLog();
        CourierWriter writer = new CourierWriter(advance, stores, reader(faults), faults, clock);
        Map<String, CourierReader.Request> requests = new LinkedHashMap<>();
        shard.couriers()
                .forEach((courierId, named) ->
                        requests.put(courierId, CourierReader.Request.withoutFixes(named, shard.checksSince())));
        List<EtaRow> rows = new ArrayList<>();
        Map<String, Holder> couriers = new HashMap<>();
        for (Advance.Result result : writer.advance(requests)) {
            rows.addAll(result.rows());
            couriers.put(result.state().courierId(), holder(result.state(), result.rows(), now()));
        }
        return WatchReport.of(rows, couriers, writer, faults.faults());
    }

    private Holder holder(CourierState state, List<EtaRow> rows, Instant now) {
        Sighting newest = state.newest();
        return new Holder(
                rows.stream().map(EtaRow::zone).collect(Collectors.toSet()),
                newest != null && state.isLive(advance.scorer(), now) ? newest.position() : null,
                state.lastReceivedAt());
    }

    private int shardsFor(RouteIndex index) {
        return Math.max(
                1,
                (index.total(RouteIndex.Entry::stops) - 1) / advance.settings().shardDeliveries() + 1);
    }

    private Map<String, CourierState> findOffRoute(RouteIndex index) {
        return stores.couriers()
                .findOffRoute(now().minus(advance.positionLifetime()), shardsFor(index))
                .items();
    }

    private WatchReport advance(
            RouteIndex index, Set<String> holders, Supplier<Map<String, CourierState>> phones, Instant checksSince) {
        FaultLog faults = new FaultLog();
        Instant now = now();
        Set<String> standInIds = holders.stream().filter(Route::isStandIn).collect(Collectors.toSet());
        List<Delivery> offRoute = new ArrayList<>();
        Map<String, Holder> standIns = new HashMap<>();
        for (Route route : faults.count("route", stores.destinations().findRoutes(standInIds))
                .items()
                .values()) {
            route.openAndClosed()
                    .filter(stop -> stop.isOpen() || stop.isEnding(now))
                    .forEach(offRoute::add);
            Set<String> zones = route.stops().stream().map(Delivery::zone).collect(Collectors.toSet());
            standIns.put(route.courierId(), new Holder(zones, null, Instant.EPOCH));
        }
        CourierReader reader = reader(faults);
        CourierReader.Checked checked = reader.check(offRoute);
        Claims claims = claimsOn(offRoute, checked, phones, now);

        Unattended unattended = advance.unattended(claims.unattended(), claims::problemOf, checked.rows(), now());
        CourierWriter writer = new CourierWriter(advance, stores, reader, faults, clock);
        stores.incidents().putIfNewer(unattended.incidents());
        writer.store(unattended.writes());

        Map<String, Set<String>> couriers = new HashMap<>(claims.byCourier());
        holders.stream()
                .filter(holder -> !Route.isStandIn(holder))
                .forEach(courierId -> couriers.putIfAbsent(courierId, Set.of()));
        return runner.runAll(Shard.deal(couriers, shardsFor(index), checksSince), this::runShard).stream()
                .reduce(WatchReport.of(unattended.rows(), standIns, writer, faults.faults()), WatchReport::plus);
    }

    private Claims claimsOn(
            List<Delivery> offRoute,
            CourierReader.Checked checked,
            Supplier<Map<String, CourierState>> phones,
            Instant now) {
        List<Delivery> stops = new ArrayList<>();
        for (Delivery stop : offRoute) {
            Delivery current = checked.current().apply(stop);
            // One that has been given to a courier meanwhile is theirs.
            if (current != null && Ids.same(current.courierId(), stop.courierId())) {
                stops.add(current);
            }
        }
        Instant horizon = now.minus(advance.positionLifetime());
        Found<EtaRow> rows = checked.rows().found();
        List<CourierState> states = new ArrayList<>();
        if (!stops.isEmpty()) {
            states.addAll(phones.get().values());
            // A courier who has just lost a stop may still name it, and their state has it on their route.
            states.addAll(stores.couriers()
                    .find(rows.items().values().stream()
                            .filter(row -> row.stop().assigned())
                            .map(EtaRow::courierId)
                            .filter(Objects::nonNull)
                            .map(Ids::fold)
                            .collect(Collectors.toSet()))
                    .items()
                    .values());
        }
        return Claims.of(
                stops,
                rows,
                states,
                horizon,
                state -> state.problem(now, advance.settings().couriers()));
    }

    private CourierReader reader(FaultLog faults) {
        return new CourierReader(advance.settings(), stores, new DestinationMemo(Duration.ZERO), faults);
    }

    private Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }
}
