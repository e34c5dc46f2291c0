package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import couriereta.lambda.decode.FixDecoder;
import couriereta.lambda.mapping.DeliveryMapping;
import couriereta.lambda.mapping.Mapping;
import couriereta.local.LocalStack;
import couriereta.local.ScratchFolder;
import couriereta.local.TopicRecord;
import couriereta.recording.DeliveriesFile;
import couriereta.recording.DeliverySchedule;
import couriereta.recording.DeliverySpan;
import couriereta.recording.EventsFile;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Simulation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** A stretch of the simulated fleet, dirt included, held in memory. Times are seconds from its start. */
final class Workload {
    static final FleetShape USUAL_LOAD = new FleetShape(1000, 5, 5, 1);

    private final Instant start;
    private final List<TopicRecord> records = new ArrayList<>();
    private final List<DeliverySpan> deliveries;
    private final DeliverySchedule orders;

    Workload(FleetShape shape, int seconds) {
        this(shape, Instant.parse("2026-05-05T10:00:00Z"), seconds);
    }

    Workload(FleetShape shape, Instant start, int seconds) {
        this.start = start;
        try (ScratchFolder scratch = new ScratchFolder()) {
            Simulation files = Simulation.in(scratch.resolve("."));
            files.write(shape, start, Duration.ofSeconds(seconds));
            try (EventsFile events =
                    EventsFile.open(files.events(), new FixDecoder(Mapping.BUILT_IN, ZoneOffset.UTC))) {
                events.forEach(records::add);
            }
            deliveries = DeliveriesFile.read(
                    files.deliveries(), DeliveryMapping.NONE, ZoneOffset.UTC, new PrintWriter(System.err, true, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        orders = new DeliverySchedule(deliveries);
    }

    Instant at(int seconds) {
        return start.plusSeconds(seconds);
    }

    List<TopicRecord> received(int from, int to) {
        Instant first = at(from);
        Instant end = at(to);
        return records.stream()
                .filter(record -> !record.receivedAt().isBefore(first)
                        && record.receivedAt().isBefore(end))
                .toList();
    }

    List<Delivery> openAt(int seconds) {
        return deliveries.stream()
                .filter(span -> span.activeAt(at(seconds)))
                .map(DeliverySpan::delivery)
                .toList();
    }

    List<Delivery> allDeliveries() {
        return deliveries.stream().map(DeliverySpan::delivery).toList();
    }

    /** Without the attempts that failed or were cancelled. */
    long deliveredBetween(int from, int to) {
        return deliveries.stream()
                .filter(span -> span.closing() != null && span.closing().kind() == Closing.Kind.DELIVERED)
                .filter(span -> span.end().isAfter(at(from)) && !span.end().isAfter(at(to)))
                .count();
    }

    /** Brings the orders database forward to this time. */
    void placeOrders(LocalStack stack, int seconds) {
        DeliverySchedule.Changes changes = orders.advanceTo(at(seconds));
        stack.deliveries().remove(changes.removed());
        stack.deliveries().put(changes.put());
    }
}
