package couriereta.bench;

import static java.util.Objects.requireNonNull;

import couriereta.advance.Stores;
import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaStore;
import couriereta.incident.IncidentStore;
import couriereta.ingest.Archive;
import couriereta.lambda.aws.AwsClients;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.CourierStateCodec;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.dynamo.RouteCodec;
import couriereta.lambda.dynamo.RouteMemo;
import couriereta.lambda.firehose.Backlog;
import couriereta.lambda.firehose.FirehoseArchive;
import couriereta.lambda.telemetry.Telemetry;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.route.Route;
import couriereta.settings.Settings;
import couriereta.summary.SummaryStore;
import couriereta.text.Found;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchRequest;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponse;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponseEntry;

/** Ingest's stores, without the I/O: they take the states, the rows and the packed Firehose records, and drop them. */
final class NoIo {
    private final Settings settings;
    private final Map<String, Delivery> deliveries;
    private final Map<String, CourierState> states = new HashMap<>();
    private final Map<String, byte[]> encodedStates = new HashMap<>();
    private final Map<String, Route> routes;
    private final Map<String, byte[]> encodedRoutes = new HashMap<>();
    private final RouteMemo routeMemo = new RouteMemo();
    private boolean frozen;
    private boolean coded;

    /** Keeps the compiler from dropping the work along with its results. */
    @SuppressWarnings("unused")
    private volatile @Nullable Object sink;

    NoIo(Settings settings, List<Delivery> deliveries) {
        this.settings = settings;
        this.deliveries = deliveries.stream().collect(Collectors.toMap(Delivery::id, delivery -> delivery));
        routes = new HashMap<>();
        deliveries.stream()
                .filter(stop -> stop.courierId() != null)
                .collect(Collectors.groupingBy(stop -> requireNonNull(stop.courierId())))
                .forEach((id, stops) -> routes.put(id, Route.split(id, stops).get(0)));
        routes.forEach((id, route) -> encodedRoutes.put(id, RouteCodec.encode(route)));
    }

    /** From now on writes are dropped, so that each run of a batch is its first. */
    void freezeStates() {
        frozen = true;
        states.forEach((id, state) -> encodedStates.put(id, CourierStateCodec.encode(state)));
    }

    /** From now on states and rows are also turned from and into what DynamoDB holds. */
    void codeItems() {
        coded = true;
    }

    Stores stores() {
        return new Stores(
                only(CourierStore.class, Map.of("find", this::findStates, "putIfUnchanged", this::putStates)),
                only(
                        EtaStore.class,
                        Map.of(
                                "find",
                                ids -> Found.of(Map.of()),
                                "putIfNewer",
                                this::putRows,
                                "deleteEnded",
                                this::drop)),
                only(DestinationStore.class, Map.of("find", this::findDeliveries, "findRoutes", this::findRoutes)),
                only(SummaryStore.class, Map.of()),
                only(IncidentStore.class, Map.of("putIfNewer", this::drop, "deleteAll", this::drop)));
    }

    Archive archive() {
        FirehoseClient firehose = new FirehoseClient() {
            @Override
            public PutRecordBatchResponse putRecordBatch(PutRecordBatchRequest request) {
                sink = request;
                return PutRecordBatchResponse.builder()
                        .requestResponses(Collections.nCopies(
                                request.records().size(),
                                PutRecordBatchResponseEntry.builder().build()))
                        .build();
            }

            @Override
            public String serviceName() {
                return SERVICE_NAME;
            }

            @Override
            public void close() {}
        };
        Clock clock = Clock.systemUTC();
        AwsClients unused = new AwsClients((service, builder) -> {}, List.of());
        return new FirehoseArchive(
                firehose,
                settings,
                new Calls(1, Duration.ofDays(1)),
                new Backlog(unused, "", clock),
                new Telemetry("bench", "bench", "bench", clock, line -> {}));
    }

    private Object findStates(Collection<?> ids) {
        Map<String, CourierState> found = new HashMap<>();
        for (Object id : ids) {
            CourierState state = states.get(id);
            if (state != null) {
                found.put(
                        state.courierId(),
                        coded
                                ? CourierStateCodec.decode(
                                        state.courierId(), state.version(), requireNonNull(encodedStates.get(id)))
                                : state);
            }
        }
        return Found.of(found);
    }

    private Object putStates(Collection<?> changed) {
        for (Object element : changed) {
            CourierState state = (CourierState) element;
            sink = coded ? CourierStateCodec.encode(state) : state;
            if (!frozen) {
                states.put(state.courierId(), state);
            }
        }
        return List.of();
    }

    private Object drop(Collection<?> items) {
        sink = items;
        return List.of();
    }

    private Object putRows(Collection<?> writes) {
        writes.forEach(write -> sink = coded
                ? EtaItem.of(((EtaStore.Write) write).row(), settings.eta().rowTtl())
                : write);
        return List.of();
    }

    private Object findDeliveries(Collection<?> ids) {
        return Found.of(ids.stream()
                .filter(deliveries::containsKey)
                .collect(Collectors.toMap(String::valueOf, deliveries::get)));
    }

    private Object findRoutes(Collection<?> ids) {
        Map<String, Route> found = new HashMap<>();
        for (Object id : ids) {
            Route route = routes.get(id);
            if (route != null) {
                found.put(
                        route.courierId(),
                        coded
                                ? routeMemo.decode(
                                        route.courierId(),
                                        requireNonNull(encodedRoutes.get(id)).clone(),
                                        null)
                                : route);
            }
        }
        return Found.of(found);
    }

    /** A store with just the methods that ingest calls, each given its first argument. */
    private static <T> T only(Class<T> type, Map<String, Function<Collection<?>, Object>> methods) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        requireNonNull(methods.get(method.getName())).apply((Collection<?>) arguments[0])));
    }
}
