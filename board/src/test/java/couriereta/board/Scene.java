package couriereta.board;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import couriereta.advance.Advance;
import couriereta.advance.StoredRows;
import couriereta.advance.Stores;
import couriereta.courier.Breaker;
import couriereta.courier.CourierState;
import couriereta.courier.PhoneHealth;
import couriereta.courier.RecentFixes;
import couriereta.courier.RedeliveryLog;
import couriereta.courier.UnconfirmedJumps;
import couriereta.estimate.Attempt;
import couriereta.estimate.Ending;
import couriereta.estimate.EtaRow;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Habits;
import couriereta.estimate.Pace;
import couriereta.estimate.Reception;
import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Sighting;
import couriereta.estimate.StopFacts;
import couriereta.geo.Position;
import couriereta.incident.Incident;
import couriereta.lambda.Platform;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.StopLookup;
import couriereta.lambda.dynamo.Table;
import couriereta.local.Endpoints;
import couriereta.local.LocalDynamo;
import couriereta.memory.ManualClock;
import couriereta.notify.RowChange;
import couriereta.route.Approach;
import couriereta.route.ClosedStop;
import couriereta.route.Closing;
import couriereta.route.DayProgress;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Finding;
import couriereta.route.Plan;
import couriereta.route.Presence;
import couriereta.route.RouteProgress;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import couriereta.route.StopProgress;
import couriereta.route.StopType;
import couriereta.route.Turn;
import couriereta.route.Visit;
import couriereta.route.WorkingDay;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * A board over tables that a test fills, on a clock that it moves. Places lie on one meridian and the estimator is
 * classic with no urban factor, so at {@link #KMH} a kilometre takes two minutes.
 */
final class Scene implements AutoCloseable {
    static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
    static final double KMH = 30;
    static final Settings SETTINGS = Settings.from(Map.of("ETA_ESTIMATOR", "classic", "ETA_URBAN_FACTOR", "1"));
    static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient HTTP = HttpClient.newHttpClient();

    final ManualClock clock = new ManualClock(START);
    final AtomicInteger boardCalls = new AtomicInteger();
    final List<String> boardLog = new CopyOnWriteArrayList<>();
    final Platform platform;
    final Stores stores;
    final BoardServer board;

    Scene(LocalDynamo dynamo) {
        this(dynamo, SETTINGS);
    }

    Scene(LocalDynamo dynamo, Settings settings) {
        this(dynamo, settings, Endpoints.allAt(dynamo.endpoint()), "--no-tiles");
    }

    /** The board reads through {@code boardsWay}, and has these options of its command. */
    Scene(LocalDynamo dynamo, Settings settings, Endpoints boardsWay, String... arguments) {
        Endpoints endpoints = Endpoints.allAt(dynamo.endpoint());
        platform = endpoints.platform(settings, clock, line -> {});
        stores = platform.stores(platform.calls(Duration.ofMinutes(10)));
        schedulesRun();
        ExecutionInterceptor counter = new ExecutionInterceptor() {
            @Override
            public void beforeExecution(Context.BeforeExecution call, ExecutionAttributes attributes) {
                boardCalls.incrementAndGet();
            }
        };
        Options options = CommandLine.populateCommand(
                new Options(),
                Stream.concat(Stream.of("--port=0"), Stream.of(arguments)).toArray(String[]::new));
        board = BoardServer.start(
                options.board, options.access, boardsWay.platform(settings, clock, boardLog::add, counter), "Test");
    }

    private static final class Options {
        @Mixin
        BoardOptions board;

        @Mixin
        Access access;
    }

    static Position km(double north) {
        return new Position(40 + Math.toDegrees(north / 6371), -3.7);
    }

    static Delivery order(String id, double atKm, double promisedInMinutes) {
        return order(id, atKm, promisedInMinutes, "Centro", "Acme");
    }

    static Delivery order(String id, double atKm, double promisedInMinutes, String zone, String client) {
        return new Delivery(
                id, km(atKm), START.plusSeconds(Math.round(promisedInMinutes * 60)), zone, client, null, null);
    }

    /** An assigned delivery to anywhere, promised in an hour. */
    static Delivery assigned(String id, Position destination, String courierId) {
        return new Delivery(id, destination, at(60), "Centro", "Acme", courierId, null);
    }

    static Instant at(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    static Stop visited(Delivery order, int arrivedMinute, int departedMinute) {
        return new Stop(order, Visit.of(at(arrivedMinute), at(departedMinute)));
    }

    /** A courier whose fix, which names no delivery, has just come in, and their stops in order: none for an idle one. */
    void courier(String id, double atKm, Delivery... stops) {
        courier(id, atKm, KMH, Duration.ZERO, Breaker.CLOSED, stops);
    }

    void courier(String id, double atKm, double kmh, Duration silence, Breaker breaker, Delivery... stops) {
        Sighting fix = new Sighting(id, null, clock.instant().minus(silence), km(atKm), kmh, Pace.start(km(atKm), kmh));
        courier(
                fix,
                breaker,
                Arrays.stream(stops).map(stop -> new Stop(stop, Visit.NONE)).toList());
    }

    void courier(String id, double atKm, List<Stop> stops) {
        courier(
                new Sighting(id, null, clock.instant(), km(atKm), KMH, Pace.start(km(atKm), KMH)),
                Breaker.CLOSED,
                stops);
    }

    /** A courier who has not moved from km 0 for so long. */
    void standing(String id, int minutes, Delivery stop) {
        Pace pace = Pace.start(km(0), KMH);
        for (int minute = 0; minute < minutes; minute++) {
            pace = pace.after(Duration.ofMinutes(1), km(0), 0);
        }
        courier(
                new Sighting(id, null, clock.instant(), km(0), 0, pace),
                Breaker.CLOSED,
                List.of(new Stop(stop, Visit.NONE)));
    }

    /** Ana came to "left" 8 minutes late, is at "here" in time, and has a pickup with a window still to make. */
    void routeUnderWay() {
        StopDetails pickup = new StopDetails(StopType.PICKUP, null, at(30), null, null, null);
        courier(
                "ana",
                2,
                List.of(
                        visited(order("left", 1, -28), -20, -16),
                        new Stop(order("here", 2, -1), Visit.of(at(-2), null)),
                        new Stop(order("queued", 3, 60).withDetails(pickup), Visit.NONE)));
    }

    /** Gives a row another attempt, and an ending unless that is null. */
    void rewrite(String id, Attempt attempt, Ending ending) {
        EtaRow row = stores.etas().find(Set.of(id)).get(id);
        StopFacts stop = row.stop();
        StopFacts changed = new StopFacts(
                stop.assigned(),
                stop.status(),
                stop.arrivedAt(),
                stop.departedAt(),
                stop.type(),
                stop.windowStart(),
                stop.timeZone(),
                stop.problem(),
                stop.terms(),
                attempt,
                ending,
                null,
                false);
        put(List.of(new EtaRow(
                id,
                row.courierId(),
                row.zone(),
                row.client(),
                row.promise(),
                row.revision(),
                row.calculatedAt(),
                row.level(),
                row.signal(),
                changed,
                row.forecast(),
                row.announced())));
    }

    /** Replaces the item of this key with one that makes no sense. */
    void spoil(Table table, Map<String, String> key) {
        Map<String, AttributeValue> item = new HashMap<>(Map.of("revision", AttributeValue.fromS("nonsense")));
        key.forEach((name, value) -> item.put(name, AttributeValue.fromS(value)));
        platform.clients()
                .dynamoDb()
                .putItem(
                        put -> put.tableName(table.nameIn(SETTINGS.resources())).item(item));
    }

    /** A closed delivery without a row, whose courier's state remembers the stay that closed it. */
    void sawArrive(Delivery closed, Instant arrivedAt) {
        StopProgress progress = new StopProgress(
                StopProgress.starting(closed, Visit.NONE, 1).door(),
                true,
                Visit.NONE,
                null,
                Turn.IN_TURN,
                Approach.NONE,
                1,
                Duration.ZERO,
                closed.closing().publishedAt(),
                new Finding(Presence.STAY, arrivedAt, START));
        putState(
                new Sighting(closed.courierId(), null, START, km(0), KMH, Pace.start(km(0), KMH)),
                Breaker.CLOSED,
                new RouteProgress(
                        Map.of(Ids.key(closed.id()), progress), List.of(), false, false, null, DayProgress.NONE));
        stores.destinations().putAll(List.of(closed));
    }

    private void putState(Sighting fix, Breaker breaker, RouteProgress route) {
        String id = fix.courierId();
        Instant at = fix.eventTime();
        CourierState stored = stores.couriers().find(Set.of(id)).get(id);
        CourierState state = new CourierState(
                id,
                stored == null ? 1 : stored.version() + 1,
                at,
                List.of(fix),
                PhoneHealth.WELL,
                breaker,
                UnconfirmedJumps.NONE,
                RecentFixes.NONE,
                RedeliveryLog.EMPTY,
                route,
                Habits.NONE,
                Map.of(),
                null);
        stores.couriers()
                .putIfUnchanged(List.of(state), at.plus(SETTINGS.couriers().stateTtl()));
    }

    private void courier(Sighting fix, Breaker breaker, List<Stop> stops) {
        putState(fix, breaker, RouteProgress.NONE);
        stores.destinations().putAll(stops.stream().map(Stop::delivery).toList());
        Plan plan = new Plan(
                stops.stream().filter(stop -> stop.visit().departed()).toList(),
                stops.stream()
                        .filter(stop -> !stop.visit().departed())
                        .map(List::of)
                        .toList());
        put(platform.scorer()
                .score(plan, fix, Habits.NONE, new Reception(breaker.open(), null), any -> null, clock.instant()));
    }

    /** An open incident of a courier who stands still. Its id is "of-" and theirs. */
    Incident incident(String courierId, RiskLevel level, double minutesOver, String... deliveries) {
        Incident incident = new Incident(
                "of-" + courierId,
                courierId,
                courierId,
                "Centro",
                level,
                level,
                RiskCause.STANDING,
                List.of(deliveries),
                minutesOver,
                START,
                clock.instant());
        stores.incidents().putIfNewer(List.of(incident));
        return incident;
    }

    /** As notify would, once the stop has closed after a stay at that time. */
    void finished(Delivery stop, Closing.Kind kind, Instant at) {
        Stop made = new Stop(stop.closed(new Closing(kind, at, at, at)), Visit.of(at, at));
        lookup().follow(List.of(new RowChange.Written(
                null,
                platform.scorer()
                        .ended(new ClosedStop(made, Presence.STAY, Duration.ZERO), null, RiskLevel.OK, 1, at))));
    }

    StopLookup lookup() {
        return StopLookup.of(
                platform.clients().dynamoDb(), SETTINGS.resources(), platform.calls(Duration.ofMinutes(10)));
    }

    /** Van has closed 40 stops and has 90 ahead, of which V-50 to V-79 are at risk. Its break is ahead, and its shift too short. */
    void vanOf130Stops() {
        StopDetails day = StopDetails.NONE.during(new WorkingDay(at(-180), at(150), at(20), Duration.ofMinutes(30)));
        List<Delivery> round = IntStream.range(0, 130)
                .mapToObj(n -> order("V-" + n, n / 10.0, n < 40 ? -100 : n >= 50 && n < 80 ? 5 : 900)
                        .assignedTo("van", n)
                        .withDetails(day))
                .toList();
        round.subList(0, 40)
                .forEach(stop -> finished(
                        stop,
                        stop.stopSequence() == 7 ? Closing.Kind.FAILED : Closing.Kind.DELIVERED,
                        at(3 * stop.stopSequence() - 160)));
        courier("van", 4, round.subList(40, 130).toArray(Delivery[]::new));
        incident(
                "van",
                RiskLevel.CRITICAL,
                40,
                round.subList(50, 80).stream().map(Delivery::id).toArray(String[]::new));
    }

    HttpResponse<String> post(String body, String... headers) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(board.address().resolve("api/actions"))
                        .headers(headers.length == 0 ? new String[] {"Content-Type", "application/json"} : headers)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    void unreported(Delivery delivery) {
        stores.destinations().putAll(List.of(delivery));
        put(new Advance(SETTINGS, platform.scorer())
                .unattended(List.of(delivery), any -> null, StoredRows.NONE, clock.instant())
                .rows());
    }

    private void put(List<EtaRow> rows) {
        stores.etas()
                .putIfNewer(rows.stream()
                        .map(row -> new EtaStore.Write(row, EtaStore.Over.NOTHING_OR_OLDER_ROW))
                        .toList());
    }

    /** Deliveries D-0, D-1 and so on, each more urgent than the last, written in bulk. */
    void many(int count) {
        List<Delivery> orders = IntStream.range(0, count)
                .mapToObj(n -> order("D-" + n, n / 100.0, 300))
                .toList();
        stores.destinations().putAll(orders);
        String table = Table.ETAS.nameIn(SETTINGS.resources());
        List<WriteRequest> batch = new ArrayList<>();
        for (Delivery order : orders) {
            Sighting fix = new Sighting("for-" + order.id(), order.id(), START, km(0), KMH, Pace.start(km(0), KMH));
            EtaRow row = platform.scorer().straightTo(order, fix, null, START);
            batch.add(WriteRequest.builder()
                    .putRequest(put -> put.item(EtaItem.of(row, SETTINGS.eta().rowTtl())))
                    .build());
            if (batch.size() == 25 || order.equals(orders.get(count - 1))) {
                platform.clients().dynamoDb().batchWriteItem(write -> write.requestItems(Map.of(table, batch)));
                batch.clear();
            }
        }
    }

    /** One delivery at each level, 10 km and so 20 minutes from its courier. */
    void oneOfEachLevel() {
        courier("ana", 0, order("D-ok", 10, 30, "Centro", "Acme"));
        courier("ben", 1, order("D-medium", 11, 17.5, "Retiro", "Acme"));
        courier("cris", 2, order("D-critical", 12, 2.5, "Centro", "Bolt"));
        courier("dani", 3, order("D-high", 13, 10.5, "Centro", "Acme"));
    }

    /** Moves on to the next turn, and past the time for which the board keeps the destinations. */
    void nextReading() {
        pass(Duration.ofSeconds(30));
    }

    void schedulesRun() {
        stores.destinations().mark(DestinationStore.Mark.REFRESHED, clock.instant());
        stores.destinations().mark(DestinationStore.Mark.WATCHED, clock.instant());
    }

    void pass(Duration time) {
        clock.set(clock.instant().plus(time));
    }

    HttpResponse<String> request(String method, String path, String... headers)
            throws IOException, InterruptedException {
        URI address = board.address().resolve(path);
        return HTTP.send(
                HttpRequest.newBuilder(address)
                        .headers(headers.length == 0 ? new String[] {"Accept", "*/*"} : headers)
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return JSON.readTree(request("GET", path).body());
    }

    /** One field of each element of an array that must be there. */
    static List<String> each(JsonNode answer, String array, String field) {
        return answer.required(array)
                .valueStream()
                .map(element -> element.required(field).asText())
                .toList();
    }

    @Override
    public void close() {
        board.close();
    }
}
