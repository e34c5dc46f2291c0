package couriereta.simulator;

import couriereta.route.Closing;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Couriers and their orders, moved on by the caller: by the wall clock, or as fast as a file can be
 * written. The size of the steps does not change what happens. Not thread-safe.
 */
public final class Fleet {
    /** What happened in a stretch of time. An order may be both opened and closed in it. */
    public record Step(List<Order> opened, List<Order> closed, List<Message> messages) {
        /** The rows of {@code active_deliveries} that it changed, as they stand at its end. */
        public List<Delivery> rows() {
            Map<String, Delivery> rows = new LinkedHashMap<>();
            Stream.concat(
                            opened.stream().map(order -> Map.entry(order.createdAt(), order.asDelivery())),
                            closed.stream().map(order -> Map.entry(order.deliveredAt(), order.asClosedDelivery())))
                    .sorted(Map.Entry.comparingByKey())
                    .forEachOrdered(change -> rows.put(change.getValue().id(), change.getValue()));
            return List.copyOf(rows.values());
        }
    }

    private final List<Driver> couriers = new ArrayList<>();
    private final Map<ExpectedVerdict, Long> fates = new EnumMap<>(ExpectedVerdict.class);
    private final Map<Closing.Kind, Long> closings = new EnumMap<>(Closing.Kind.class);
    private long records;

    /** The vans keep their hours in UTC. The mixed fleet is in the middle of its shift at any time. */
    public Fleet(FleetShape shape, Instant start) {
        this(shape, start, start.truncatedTo(ChronoUnit.DAYS));
    }

    /** With the vans' hours moved, so that they are some hours into their rounds at {@code start}. */
    public static Fleet atWork(FleetShape shape, Instant start) {
        // A short round is over within four hours.
        Duration sinceFirstWave = Duration.ofMinutes(60 + Math.round(1.3 * shape.stopsPerCourier()));
        return new Fleet(
                shape,
                start,
                start.truncatedTo(ChronoUnit.MINUTES).minus(VanDay.FIRST_WAVE).minus(sinceFirstWave));
    }

    private Fleet(FleetShape shape, Instant start, Instant firstMidnight) {
        var random = new SplittableRandom(shape.seed());
        for (int index = 0; index < shape.couriers(); index++) {
            couriers.add(
                    switch (shape.kind()) {
                        case MIXED -> new Courier(index, shape, start, random.split());
                        case PARCELS -> new Van(index, shape, start, firstMidnight, random.split());
                    });
        }
    }

    /** Everything up to {@code now}, messages in order of receipt. The first step opens the orders under way at the start. */
    public Step advanceTo(Instant now) {
        var step = new Step(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        couriers.forEach(courier -> courier.advanceTo(now, step));
        step.messages().sort(Comparator.comparing(Message::receivedAt));
        for (Message message : step.messages()) {
            records++;
            message.fates().forEach(fate -> fates.merge(fate, 1L, Long::sum));
        }
        step.closed().forEach(order -> closings.merge(order.status(), 1L, Long::sum));
        return step;
    }

    /**
     * For the mixed fleet. {@code now} is the end of the last step. Returns the orders that changed or opened; none if it came too
     * late.
     */
    public List<Order> follow(Instruction instruction, Instant now) {
        return new Rerouting()
                .apply(
                        instruction,
                        id -> couriers.stream()
                                .filter(Courier.class::isInstance)
                                .map(Courier.class::cast)
                                .filter(courier -> courier.id().equals(id))
                                .findAny()
                                .orElseThrow()
                                .round(),
                        now);
    }

    /** When the doors of the open orders will really be reached, or were, by delivery. */
    public Map<String, Instant> trueArrivals() {
        Map<String, Instant> arrivals = new HashMap<>();
        couriers.forEach(courier -> arrivals.putAll(courier.trueArrivals()));
        return arrivals;
    }

    /** The truth about the messages and closings handed out so far. */
    public TrueCounts trueCounts() {
        return TrueCounts.of(records, fates, closings);
    }
}
