package couriereta.bench;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaStore;
import couriereta.estimate.ParkingStore;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.dynamo.CourierStateCodec;
import couriereta.lambda.dynamo.EtaItem;
import couriereta.lambda.firehose.FirehoseArchive;
import couriereta.pipeline.Archive;
import couriereta.pipeline.Stores;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import java.lang.reflect.Proxy;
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

/** Ingest's stores, without the I/O: they take the tracks, the rows and the packed Firehose records, and drop them. */
final class NoIo {
    private final Settings settings;
    private final Map<String, Delivery> deliveries;
    private final Map<String, CourierState> tracks = new HashMap<>();
    private final Map<String, byte[]> encodedTracks = new HashMap<>();
    private boolean frozen;
    private boolean coded;

    /** Keeps the compiler from dropping the work along with its results. */
    @SuppressWarnings("unused")
    private volatile @Nullable Object sink;

    NoIo(Settings settings, List<Delivery> deliveries) {
        this.settings = settings;
        this.deliveries = deliveries.stream().collect(Collectors.toMap(Delivery::id, delivery -> delivery));
    }

    /** From now on writes are dropped, so that each run of a batch is its first. */
    void freezeTracks() {
        frozen = true;
        tracks.forEach((id, track) -> encodedTracks.put(id, CourierStateCodec.encode(track)));
    }

    /** From now on tracks and rows are also turned from and into what DynamoDB holds. */
    void codeItems() {
        coded = true;
    }

    Stores stores() {
        return new Stores(
                only(CourierStore.class, Map.of("find", this::findTracks, "putIfUnchanged", this::putTracks)),
                only(ParkingStore.class, Map.of("putIfNewer", fixes -> fixes)),
                only(EtaStore.class, Map.of("putIfNewer", this::putRows)),
                only(DestinationStore.class, Map.of("find", this::findDeliveries)));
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
        return FirehoseArchive.of(firehose, settings, new Calls(1, Duration.ofDays(1)));
    }

    private Object findTracks(Collection<?> ids) {
        Map<String, CourierState> found = new HashMap<>();
        for (Object id : ids) {
            CourierState track = tracks.get(id);
            if (track != null) {
                found.put(
                        track.courierId(),
                        coded
                                ? CourierStateCodec.decode(
                                        track.courierId(), track.version(), requireNonNull(encodedTracks.get(id)))
                                : track);
            }
        }
        return found;
    }

    private Object putTracks(Collection<?> changed) {
        for (Object element : changed) {
            CourierState track = (CourierState) element;
            sink = coded ? CourierStateCodec.encode(track) : track;
            if (!frozen) {
                tracks.put(track.courierId(), track);
            }
        }
        return List.of();
    }

    private Object putRows(Collection<?> offers) {
        offers.forEach(offer -> sink = coded
                ? EtaItem.of(((EtaStore.Offer) offer).row(), settings.eta().rowTtl())
                : offer);
        return List.of();
    }

    private Object findDeliveries(Collection<?> ids) {
        return ids.stream().filter(deliveries::containsKey).collect(Collectors.toMap(id -> id, deliveries::get));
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
