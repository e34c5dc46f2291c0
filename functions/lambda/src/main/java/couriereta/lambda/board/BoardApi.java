package couriereta.lambda.board;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskBands;
import couriereta.estimate.Scorer;
import couriereta.geo.Position;
import couriereta.incident.Dispatcher;
import couriereta.incident.Incident;
import couriereta.lambda.CurrentModel;
import couriereta.lambda.Platform;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.HandlingTable;
import couriereta.lambda.dynamo.StopLookup;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.notify.FinishedStop;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/** The board's requests. Whoever calls it has checked who is asking. */
public final class BoardApi {
    /** The tables are read at most once in this time. */
    public static final Duration TURN = Duration.ofSeconds(5);

    /** The one path that takes a POST. */
    public static final String ACTIONS = "/api/actions";

    /** Less than the page waits, so that a slow DynamoDB is not taken for a dead server. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration READ_LIMIT = Duration.ofSeconds(30);

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .addMixIn(Position.class, AsPair.class)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    /** For a token that names nobody, and asks to act. It is made after {@link #JSON}, which writes it. */
    public static final Reply ONLY_READS =
            Reply.error(403, "Only a dispatcher who has signed in can act. A program's token only reads.");

    /** What runs the API. */
    public enum Host {
        /** Reads in the background, and has all screens ask just after each read. */
        SERVER,
        /** Runs only during a request, and one at a time, so the screens are left spread over the turn. */
        LAMBDA
    }

    /** An HTTP status, and JSON. */
    public record Reply(int status, String body) {
        public static Reply error(int status, String message) {
            return of(status, Map.of("error", message));
        }

        static Reply of(int status, Object content) {
            try {
                return new Reply(status, JSON.writeValueAsString(content));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** What the page needs to know once. */
    record Page(
            String label, @Nullable Tiles tiles, double highOverMinutes, double criticalOverMinutes, int mostListed) {}

    /** An answer's own fields, beside those that say how far to trust them. */
    record Answer<T>(
            @JsonUnwrapped T content, List<Alert> alerts, Instant readAt, Instant now, long nextReadInMs, Page page) {}

    /** Writes a position as {@code [lat, lon]}. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonIncludeProperties({"lat", "lon"})
    private interface AsPair {}

    private final Platform platform;
    private final Host host;
    private final CurrentModel model;
    private final TableReader tables;
    private final SharedSnapshots readings;
    private final Page page;
    private @Nullable Advisor advisor;

    /** {@code label} names the data's source in the page's header. */
    public BoardApi(Platform platform, Host host, String label, @Nullable Tiles tiles) {
        this.platform = platform;
        this.host = host;
        model = new CurrentModel(platform);
        tables = newReader();
        readings = new SharedSnapshots(platform);
        RiskBands bands = platform.settings().eta().bands();
        page = new Page(
                label,
                tiles,
                bands.highOver().toSeconds() / 60.0,
                bands.criticalOver().toSeconds() / 60.0,
                tables.mostListed());
    }

    /** Reads the tables now, and throws whatever the SDK does. */
    public int countDeliveries() {
        return newReader().countDeliveries();
    }

    private TableReader newReader() {
        return new TableReader(
                () -> platform.stores(platform.calls(READ_LIMIT)), platform.settings(), platform.clock());
    }

    /** {@code prefer} is the request's header of that name. */
    public Reply get(String path, Map<String, List<String>> query, @Nullable String prefer) {
        try {
            // The page sends this after a click or a key, which must not wait for a scan.
            boolean atOnce = "wait=0".equals(prefer);
            return switch (path) {
                case "/api/deliveries" -> {
                    Filter filter = Filter.of(query);
                    Paging paging = Paging.of(query);
                    if (paging != null) {
                        yield page(filter, paging, new Request(atOnce));
                    }
                    String search = first(query, "q").orElse("").strip();
                    Request request = new Request(atOnce);
                    Snapshot zones = request.read(
                            List.of("zones", filter.zones()), before -> tables.zones(filter.zones(), before));
                    Snapshot found = search.isEmpty()
                            ? zones
                            : request.read(
                                    List.of("search", search),
                                    before -> tables.search(
                                            search,
                                            lookup().withId(
                                                            search,
                                                            platform.clock().instant())
                                                    .open(),
                                            before));
                    yield request.answer(Overview.of(zones, found, filter), zones);
                }
                case "/api/delivery" -> {
                    String id = first(query, "id")
                            .orElseThrow(() -> new Refusal(400, "Name the delivery: /api/delivery?id=..."));
                    yield detail(id, new Request(atOnce));
                }
                case "/api/incidents" -> incidents(query, new Request(atOnce));
                case "/api/incident" ->
                    day(
                            first(query, "id")
                                    .orElseThrow(() -> new Refusal(400, "Name the incident: /api/incident?id=...")),
                            new Request(atOnce));
                case "/api/finished" ->
                    finished(
                            first(query, "q")
                                    .orElseThrow(
                                            () -> new Refusal(400, "Name a delivery or an order: /api/finished?q=..."))
                                    .strip(),
                            new Request(atOnce));
                default ->
                    throw new Refusal(
                            404,
                            "There are /api/deliveries, /api/delivery, /api/finished, /api/incidents and /api/incident.");
            };
        } catch (Refusal refusal) {
            return Reply.error(refusal.status, String.valueOf(refusal.getMessage()));
        }
    }

    /** {@code POST /api/actions}. {@code signedIn} is null only on a board without sign-in. */
    public Reply act(String body, @Nullable Dispatcher signedIn) {
        try {
            return new Actions(platform).act(ActionRequest.of(body, signedIn));
        } catch (Refusal refusal) {
            return Reply.error(refusal.status, String.valueOf(refusal.getMessage()));
        } catch (SdkException failure) {
            new Telemetry("board", platform.settings().resources().stage(), "action", platform.clock(), platform.log())
                    .warn("cannot store an action", Map.of("error", failure.toString()));
            return Reply.error(503, "DynamoDB did not confirm this. Try again; if it lasts, the board's log says why.");
        }
    }

    private Reply incidents(Map<String, List<String>> query, Request request) {
        if (!Set.of("zone", "client").containsAll(query.keySet())) {
            throw new Refusal(400, "Incidents have the filters zone and client.");
        }
        return request.answer(IncidentSummary.list(openIncidents(request), Filter.of(query)), request.fleet);
    }

    private OpenIncidents openIncidents(Request request) {
        return request.<OpenIncidents>readByKey(List.of("incidents"), before -> {
            Calls calls = platform.calls(READ_LIMIT);
            HandlingTable actions = HandlingTable.of(
                    platform.clients().dynamoDb(), platform.settings().resources(), calls);
            return OpenIncidents.read(
                    platform.stores(calls), actions, platform.clock().instant());
        });
    }

    private Reply day(String id, Request request) {
        OpenIncidents open = openIncidents(request);
        Incident incident = open.incidents().get(id);
        if (incident == null) {
            throw Refusal.noSuchIncident();
        }
        String courierId = incident.courierId();
        Snapshot snapshot = request.read(List.of("day", id), before -> tables.stopsOf(incident));
        List<FinishedStop> finished = courierId == null
                ? List.of()
                : finishedStops(List.of("finished by", courierId), now -> lookup().finishedBy(courierId, now), request);
        return request.answer(
                CourierDay.of(
                        IncidentSummary.of(incident, open),
                        snapshot,
                        finished,
                        platform.settings().timeZone()),
                snapshot);
    }

    /** A delivery that has been reopened is active, and no longer finished. */
    private Reply finished(String id, Request request) {
        List<FinishedStop> stops = finishedWithId(id, request);
        Set<String> ids = stops.stream().map(FinishedStop::deliveryId).collect(toSet());
        Snapshot active =
                ids.isEmpty() ? request.fleet : request.read(List.of("reopened", ids), before -> tables.only(ids));
        return request.answer(
                new ClosedDetail.Listing(stops.stream()
                        .filter(stop -> active.row(stop.deliveryId()) == null)
                        .map(ClosedDetail::of)
                        .toList()),
                active);
    }

    private List<FinishedStop> finishedWithId(String id, Request request) {
        return finishedStops(
                List.of("finished", id), now -> lookup().withId(id, now).finished(), request);
    }

    private List<FinishedStop> finishedStops(
            List<?> question, Function<Instant, List<FinishedStop>> read, Request request) {
        return request.<StopMatches>readByKey(question, before -> {
                    Instant now = platform.clock().instant();
                    return new StopMatches(now, read.apply(now));
                })
                .finished();
    }

    private StopLookup lookup() {
        return StopLookup.of(
                platform.clients().dynamoDb(), platform.settings().resources(), platform.calls(READ_LIMIT));
    }

    private static Optional<String> first(Map<String, List<String>> query, String name) {
        return query.getOrDefault(name, List.of()).stream().findFirst();
    }

    private Reply page(Filter filter, Paging paging, Request request) {
        PageReader.Page found = new PageReader(platform).read(filter, paging);
        return request.answer(found.content(), found.snapshot());
    }

    private Reply detail(String id, Request request) {
        Snapshot snapshot = request.read(List.of("delivery", id), before -> tables.around(id));
        if (snapshot.hidden().contains(id)) {
            throw new Refusal(503, "This delivery's row cannot be read. Watch rebuilds it within a minute.");
        }
        EtaRow row = snapshot.row(id);
        if (row != null) {
            Scorer scorer = model.get(
                    platform.calls(READ_LIMIT),
                    new Telemetry(
                            "board",
                            platform.settings().resources().stage(),
                            "model",
                            platform.clock(),
                            platform.log()));
            return request.answer(
                    Detail.of(
                            row,
                            snapshot,
                            scorer,
                            advisorOf(snapshot, scorer),
                            platform.settings().routes()),
                    snapshot);
        }
        // A scan keeps its copy of the cache for a while, so that may not have the closing yet.
        Snapshot alone = request.readByKey(List.of("closed", id), before -> tables.closed(id));
        ClosedDetail closed = ClosedDetail.best(
                ClosedDetail.of(id, alone, model.last()),
                finishedWithId(id, request).stream()
                        .filter(stop -> stop.deliveryId().equals(id))
                        .findAny()
                        .orElse(null));
        if (closed == null) {
            throw new Refusal(404, "No delivery with this id is active, or has closed lately.");
        }
        return request.answer(closed, alone);
    }

    private synchronized Advisor advisorOf(Snapshot snapshot, Scorer scorer) {
        if (advisor == null || !advisor.isOf(snapshot, scorer)) {
            advisor = new Advisor(snapshot, scorer, platform.settings().routes());
        }
        return advisor;
    }

    /** The readings that one answer rests on. They share its patience, and a failure of any is the answer's. */
    private final class Request {
        private final long startNanos = System.nanoTime();
        private final boolean atOnce;
        private final Snapshot fleet;
        private SharedSnapshot<?> last;
        private @Nullable String failure;

        Request(boolean atOnce) {
            this.atOnce = atOnce;
            SharedSnapshot<Snapshot> all = readings.of(List.of("fleet"), tables::fleet);
            last = all;
            fleet = take(atOnce && host == Host.SERVER ? all.get(Duration.ZERO) : await(all));
        }

        /** A reading that has all zones answers every question. */
        Snapshot read(List<?> question, Function<@Nullable Snapshot, Snapshot> byKey) {
            return fleet.unread().isEmpty() ? fleet : readByKey(question, byKey);
        }

        <T extends TableRead> T readByKey(List<?> question, Function<@Nullable T, T> byKey) {
            SharedSnapshot<T> reading = readings.of(question, byKey);
            last = reading;
            return take(await(reading));
        }

        Reply answer(Record content, Snapshot shown) {
            Instant now = platform.clock().instant();
            Duration next = host == Host.SERVER ? last.untilNext() : TURN;
            List<Alert> alerts = Alert.all(fleet, shown, failure, now);
            return Reply.of(200, new Answer<>(content, alerts, shown.readAt(), now, next.toMillis(), page));
        }

        private <T extends TableRead> SharedSnapshot.State<T> await(SharedSnapshot<T> reading) {
            Duration left = PATIENCE.minusNanos(System.nanoTime() - startNanos);
            return atOnce ? reading.recent(left) : reading.get(left);
        }

        private <T extends TableRead> T take(SharedSnapshot.State<T> state) {
            if (state.failure() != null) {
                failure =
                        ReadFailure.explain(state.failure(), platform.settings().resources());
            }
            if (state.snapshot() == null) {
                throw new Refusal(503, Objects.requireNonNullElse(failure, "The first read has not finished."));
            }
            return state.snapshot();
        }
    }
}
