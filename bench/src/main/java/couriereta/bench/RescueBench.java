package couriereta.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.ingest.Archive;
import couriereta.lambda.board.Advisor;
import couriereta.lambda.decode.FixDecoder;
import couriereta.local.TopicRecord;
import couriereta.recording.ClosedRows;
import couriereta.recording.DeliverySchedule;
import couriereta.rescue.Rescue;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.schedule.MemoryPipeline;
import couriereta.settings.Settings;
import couriereta.simulator.Fleet;
import couriereta.simulator.FleetShape;
import couriereta.simulator.Instruction;
import couriereta.simulator.Message;
import couriereta.simulator.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The simulated fleet through the pipeline, once left alone and once with a dispatcher who follows the board's advice. */
final class RescueBench {
    private static final int COURIERS = 150;
    private static final Duration SHIFT = Duration.ofHours(3);
    private static final List<Long> SEEDS = List.of(1L, 2L);
    private static final Duration WINDOW = Duration.ofSeconds(15);
    private static final Instant START = Instant.parse("2026-03-10T09:00:00Z");
    private static final double AIM = 1.0 / 3;

    private final Settings settings = Settings.from(Map.of());
    private final Scorer scorer = new Scorer(settings.eta(), Calibration.NONE);
    private final Set<Rescue.Kind> allowed;
    private final Map<String, Integer> followed = new TreeMap<>();

    /** A courier who has been given an instruction gets no other until its delivery is made. */
    private final Map<String, String> engaged = new HashMap<>();

    private int delivered;
    private int late;

    private RescueBench(Set<Rescue.Kind> allowed) {
        this.allowed = allowed;
        SEEDS.forEach(this::work);
    }

    static Result run() {
        List<RescueBench> runs = Stream.<Set<Rescue.Kind>>of(
                        Set.of(), EnumSet.allOf(Rescue.Kind.class), EnumSet.of(Rescue.Kind.PICKUP, Rescue.Kind.MEET))
                .parallel()
                .map(RescueBench::new)
                .toList();
        double fewer = 1 - runs.get(1).lateShare() / runs.get(0).lateShare();
        Result result = new Result().atLeast("fewer_late", fewer, AIM);
        result.details.set("left_alone", runs.get(0).toJson());
        result.details.set("with_advice", runs.get(1).toJson());
        result.details.set("handovers_only", runs.get(2).toJson());
        return result;
    }

    private double lateShare() {
        return (double) late / delivered;
    }

    private ObjectNode toJson() {
        return Bench.object()
                .put("delivered", delivered)
                .put("late", late)
                .put("late_share", Bench.round(lateShare()))
                .putPOJO("followed", followed);
    }

    private void work(long seed) {
        Fleet fleet = new Fleet(new FleetShape(COURIERS, 5, 5, seed), START);
        MemoryPipeline pipeline = new MemoryPipeline(settings, FixDecoder.of(settings), scorer, Archive.NONE);
        Map<String, Delivery> put = new HashMap<>();
        ClosedRows closed = new ClosedRows();
        long offset = 0;
        engaged.clear();
        for (Instant now = START.plus(WINDOW); !now.isAfter(START.plus(SHIFT)); now = now.plus(WINDOW)) {
            Map<String, Instant> arrivals = fleet.trueArrivals();
            Fleet.Step step = fleet.advanceTo(now);
            step.rows().forEach(row -> put.put(row.id(), row));
            for (Order order : step.closed()) {
                if (order.status() == Closing.Kind.DELIVERED) {
                    delivered++;
                    late += arrivals.getOrDefault(order.deliveryId(), now).isAfter(order.promisedEta()) ? 1 : 0;
                }
                engaged.values().removeIf(order.deliveryId()::equals);
            }
            List<TopicRecord> batch = new ArrayList<>();
            for (Message message : step.messages()) {
                batch.add(new TopicRecord(
                        0,
                        offset++,
                        message.receivedAt(),
                        message.value() == null ? null : message.value().getBytes(UTF_8)));
            }
            pipeline.ingest(now, batch);
            if (now.getEpochSecond() % 60 == 0) {
                for (Delivery row : put.values()) {
                    closed.put(row, now);
                }
                pipeline.refresh(now, new DeliverySchedule.Changes(List.copyOf(put.values()), closed.takeExpired(now)));
                put.clear();
                pipeline.watch(now);
                if (!allowed.isEmpty()) {
                    dispatch(Advisor.of(pipeline.memory().stores(), settings, scorer, now), fleet, now)
                            .forEach(order -> put.put(order.deliveryId(), order.asDelivery()));
                }
            }
        }
    }

    /** Takes the first piece of advice that saves the stop and makes no other late. */
    private List<Order> dispatch(Advisor advisor, Fleet fleet, Instant now) {
        List<Order> changed = new ArrayList<>();
        for (EtaRow row : advisor.inNeed()) {
            if (row.isOverdue() || engaged.containsKey(row.courierId())) {
                continue;
            }
            advisor.rescuesOf(row).stream()
                    .filter(rescue -> allowed.contains(rescue.kind())
                            && rescue.inTime()
                            && rescue.turnLate().isEmpty()
                            && !engaged.containsKey(rescue.courier().courierId()))
                    .findFirst()
                    .ifPresent(rescue -> {
                        List<Order> orders = fleet.follow(instructionOf(rescue, requireNonNull(row.courierId())), now);
                        if (changed.addAll(orders)) {
                            followed.merge(rescue.kind().label(), 1, Integer::sum);
                            rescue.routes().keySet().forEach(courier -> engaged.put(courier, row.deliveryId()));
                        }
                    });
        }
        return changed;
    }

    private static Instruction instructionOf(Rescue rescue, String holder) {
        Rescue.Meeting meeting = rescue.meeting();
        if (meeting == null) {
            return new Instruction(rescue.routes(), null);
        }
        Map<String, String> after = new HashMap<>();
        after.computeIfAbsent(holder, courier -> meeting.holderAfter());
        after.computeIfAbsent(rescue.courier().courierId(), courier -> meeting.helperAfter());
        return new Instruction(
                rescue.routes(), new Instruction.Meeting(meeting.position(), after, Rescue.Meeting.HANDOVER));
    }
}
