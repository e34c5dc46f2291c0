package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.advance.Stores;
import couriereta.courier.CourierState;
import couriereta.courier.RecentFixes;
import couriereta.courier.RememberedFix;
import couriereta.estimate.Calibration;
import couriereta.estimate.EtaStore;
import couriereta.estimate.Scorer;
import couriereta.fix.RecordPosition;
import couriereta.ingest.Archive;
import couriereta.lambda.aws.Calls;
import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.dynamo.DynamoStores;
import couriereta.local.KafkaEvents;
import couriereta.local.LocalStack;
import couriereta.local.TopicRecord;
import couriereta.memory.MemoryStores;
import couriereta.memory.MemoryTable;
import couriereta.recording.DeliverySchedule;
import couriereta.route.Delivery;
import couriereta.schedule.MemoryPipeline;
import couriereta.settings.Settings;
import couriereta.simulator.Fleet;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Message;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.DeleteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.PutItemResponse;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The tables and the orders of a fleet in the middle of its shift, of which one courier in twenty has just fallen silent. */
final class FleetAtWork {
    private static final Instant START = Instant.parse("2026-05-05T10:00:00Z");
    private static final int FULL_STATE_FIXES = 48;
    private static final int COURIERS_IN_A_CITY = 1000;
    private static final int ITEMS_AT_ONCE = 5000;

    private final Fleet fleet;
    private final LocalStack stack;
    private final int cities;
    private long offset;
    private int seconds;

    /** It is run in memory, and then copied to the tables without the index of routes, as an upgrade finds them. */
    FleetAtWork(int couriers, LocalStack stack, DynamoDbClient tables) {
        this.stack = stack;
        cities = Math.max(1, couriers / COURIERS_IN_A_CITY);
        fleet = new Fleet(new FleetShape(couriers, 5, 5, 1), START);
        Settings settings = stack.settings();
        MemoryPipeline pipeline = new MemoryPipeline(
                settings, FixDecoder.of(settings), new Scorer(settings.eta(), Calibration.NONE), Archive.NONE);
        Fleet.Step first = advanceTo(6);
        pipeline.refresh(START.minus(Duration.ofMinutes(10)), changesIn(first));
        ingest(pipeline, first.messages());
        pipeline.watch(now());
        Fleet.Step minute = advanceTo(70);
        pipeline.refresh(now(), changesIn(minute));
        ingest(
                pipeline,
                minute.messages().stream()
                        .filter(message -> message.receivedAt().isAfter(now().minusSeconds(6))
                                && Math.floorMod(message.driverId().hashCode(), 20) > 0)
                        .toList());
        MemoryStores memory = pipeline.memory();

        copy(memory, tables);

        stack.deliveries().put(memory.deliveries.items().values());
    }

    Instant now() {
        return START.plusSeconds(seconds);
    }

    /** The orders that come and go in so many more seconds. */
    void changeOrders(int moreSeconds) {
        stack.deliveries().put(changesIn(advanceTo(seconds + moreSeconds)).put());
    }

    /** Keeps the table as it will be at each of the next minute's runs, from which {@link FleetFunction} changes it. */
    void prepareAMinute() throws SQLException {
        execute("CREATE TABLE at_start AS TABLE active_deliveries");
        for (int run = 0; run < FleetFunction.RUNS_A_MINUTE; run++) {
            execute("CREATE TABLE earlier AS TABLE active_deliveries");
            changeOrders(10);
            execute(
                    "CREATE TABLE opened_%1$s AS TABLE active_deliveries EXCEPT TABLE earlier; CREATE TABLE closed_%1$s AS TABLE earlier EXCEPT TABLE active_deliveries; DROP TABLE earlier"
                            .formatted(run));
        }
        execute("TRUNCATE active_deliveries; INSERT INTO active_deliveries TABLE at_start; ANALYZE active_deliveries");
    }

    void execute(String statements) throws SQLException {
        try (Connection connection = stack.deliveries().dataSource().getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute(statements);
        }
    }

    private Fleet.Step advanceTo(int second) {
        seconds = second;
        return fleet.advanceTo(now());
    }

    private DeliverySchedule.Changes changesIn(Fleet.Step step) {
        // It runs for minutes, so no closed row is old enough to leave the table.
        return new DeliverySchedule.Changes(
                step.rows().stream().map(this::inItsCity).toList(), Set.of());
    }

    /** The simulator has twelve districts at any size. A real fleet has more zones as it grows, not larger ones. */
    private Delivery inItsCity(Delivery stop) {
        String zone = stop.zone() + " " + Math.floorMod(Objects.hashCode(stop.courierId()), cities);
        return new Delivery(
                        stop.id(),
                        stop.destination(),
                        stop.promise(),
                        zone,
                        stop.client(),
                        stop.courierId(),
                        stop.stopSequence())
                .withDetails(stop.details())
                .closed(stop.closing());
    }

    private void ingest(MemoryPipeline pipeline, List<Message> messages) {
        for (List<Message> batch : Calls.batches(messages, KafkaEvents.MAX_RECORDS)) {
            pipeline.ingest(
                    now(),
                    batch.stream()
                            .map(message -> new TopicRecord(
                                    0,
                                    offset++,
                                    message.receivedAt(),
                                    message.value() == null
                                            ? null
                                            : message.value().getBytes(UTF_8)))
                            .toList());
        }
    }

    private void copy(MemoryStores memory, DynamoDbClient tables) {
        try (Batched batched = new Batched(tables)) {
            Stores stores = DynamoStores.of(
                    batched,
                    stack.settings().resources(),
                    stack.settings().eta().rowTtl(),
                    new Calls(4, Duration.ofHours(1)));
            inParts(
                    memory.states,
                    part -> stores.couriers()
                            .putIfUnchanged(
                                    part.stream().map(FleetAtWork::filled).toList(), now().plus(Duration.ofDays(1))));
            inParts(
                    memory.rows,
                    part -> stores.etas()
                            .putIfNewer(part.stream()
                                    .map(row -> new EtaStore.Write(row, EtaStore.Over.ANY_ROW))
                                    .toList()));
            inParts(memory.deliveries, stores.destinations()::putAll);
            inParts(memory.routes, part -> stores.destinations().putRoutes(part, now()));
        }
    }

    /** The SDK's items of a whole table would fill the heap. */
    private static <T> void inParts(MemoryTable<T> table, Consumer<List<T>> write) {
        Calls.batches(List.copyOf(table.items().values()), ITEMS_AT_ONCE).forEach(write);
    }

    /** With as many fixes as a state remembers after four minutes. */
    private static CourierState filled(CourierState state) {
        List<RememberedFix> fixes = new ArrayList<>();
        for (int back = FULL_STATE_FIXES - state.recentFixes().size(); back > 0; back--) {
            fixes.add(new RememberedFix(
                    0, START.toEpochMilli() - 5000L * back, new RecordPosition(1, 100_000 - 1000L * back, 0)));
        }
        fixes.addAll(state.recentFixes());
        return new CourierState(
                state.courierId(),
                state.version(),
                state.lastReceivedAt(),
                state.sightings(),
                state.phone(),
                state.breaker(),
                state.jumps(),
                RecentFixes.of(fixes),
                state.log(),
                state.route(),
                state.habits(),
                state.written(),
                null);
    }

    /** Sends single writes 25 to a call, without their conditions. */
    private static final class Batched implements DynamoDbClient {
        private final DynamoDbClient real;
        private final Map<String, List<WriteRequest>> waiting = new HashMap<>();

        Batched(DynamoDbClient real) {
            this.real = real;
        }

        @Override
        public PutItemResponse putItem(PutItemRequest request) {
            List<WriteRequest> full = null;
            synchronized (this) {
                List<WriteRequest> writes = waiting.computeIfAbsent(request.tableName(), table -> new ArrayList<>());
                writes.add(WriteRequest.builder()
                        .putRequest(put -> put.item(request.item()))
                        .build());
                if (writes.size() == 25) {
                    full = waiting.remove(request.tableName());
                }
            }
            if (full != null) {
                send(request.tableName(), full);
            }
            return PutItemResponse.builder().build();
        }

        @Override
        public BatchWriteItemResponse batchWriteItem(BatchWriteItemRequest request) {
            return real.batchWriteItem(request);
        }

        @Override
        public DeleteItemResponse deleteItem(DeleteItemRequest request) {
            close();
            return real.deleteItem(request);
        }

        private void send(String table, List<WriteRequest> writes) {
            real.batchWriteItem(batch -> batch.requestItems(Map.of(table, writes)));
        }

        @Override
        public String serviceName() {
            return SERVICE_NAME;
        }

        @Override
        public synchronized void close() {
            waiting.forEach(this::send);
            waiting.clear();
        }
    }
}
