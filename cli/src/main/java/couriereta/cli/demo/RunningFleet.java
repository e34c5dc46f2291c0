package couriereta.cli.demo;

import couriereta.cli.live.Ticker;
import couriereta.local.LocalStack;
import couriereta.local.kafka.LocalBroker;
import couriereta.recording.ClosedRows;
import couriereta.route.Delivery;
import couriereta.simulator.Fleet;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Message;
import couriereta.simulator.TrueCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The simulated fleet on the wall clock. Its fixes go to the broker, and its orders open and close in PostgreSQL. */
public final class RunningFleet implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(100);
    /** The first tick sends this much of the past, so that the first batch has heard from nearly every courier. */
    private static final Duration HEAD_START = Duration.ofSeconds(10);

    private final Fleet fleet;
    private final OrderBacklog orders;
    private final ClosedRows closed = new ClosedRows();
    private final Producer<String, String> producer;
    private final BiConsumer<String, RuntimeException> onFailure;
    private final Ticker ticker;

    /** Returns once the orders under way are in PostgreSQL. */
    public RunningFleet(
            FleetShape shape, LocalStack stack, LocalBroker broker, BiConsumer<String, RuntimeException> onFailure) {

        orders = new OrderBacklog(stack.deliveries());
        this.onFailure = onFailure;
        fleet = Fleet.atWork(
                shape, Instant.ofEpochMilli(System.currentTimeMillis()).minus(HEAD_START));
        producer = broker.newProducer();
        ticker = new Ticker(onFailure);
        tick();
        ticker.every("the fleet", TICK, TICK, this::tick);
    }

    /** Of what has been sent. Only {@code late} may differ from the pipeline's count, as the broker sets receipt times. */
    public synchronized TrueCounts trueCounts() {
        return fleet.trueCounts();
    }

    /** Returns once the broker has everything that was sent. */
    @Override
    public void close() {
        ticker.close();
        producer.close(Duration.ofSeconds(10));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback reports failures
    private synchronized void tick() {
        Instant now = Instant.now();
        Fleet.Step step = fleet.advanceTo(now);
        for (Message message : step.messages()) {
            producer.send(new ProducerRecord<>(LocalBroker.TOPIC, message.driverId(), message.value()), (sent, e) -> {
                if (e != null) {
                    onFailure.accept("the fleet", new IllegalStateException("a fix was not sent", e));
                }
            });
        }
        List<Delivery> rows = step.rows();
        rows.forEach(row -> closed.put(row, now));
        orders.write(rows, closed.takeExpired(now));
    }
}
