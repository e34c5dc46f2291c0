package couriereta.simulator;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes couriers follow an {@link Instruction}. A ride that was planned keeps its speed, so that a new plan cures no jam. */
final class Rerouting {
    /** One courier's way through their new route. */
    private final class Progress {
        final Round round;
        final Deque<String> ahead;
        final Set<String> own = new HashSet<>();

        /** Of the ride that they were on, or about to begin. */
        @Nullable
        Double presentKmh;

        Progress(Round round, List<String> route, Set<String> named, Instant now) {
            this.round = round;
            List<String> ids = new ArrayList<>(route);
            round.clear(now).forEach((order, call) -> {
                presentKmh = requireNonNullElse(presentKmh, call.cruiseKmh());
                if (!named.contains(order.deliveryId())) {
                    ids.add(Math.min(ids.size(), own.size()), order.deliveryId());
                }
                own.add(order.deliveryId());
                cleared.put(order.deliveryId(), Map.entry(order, call));
            });
            ahead = new ArrayDeque<>(ids);
        }

        void makeNext() {
            String id = ahead.removeFirst();
            Map.Entry<Order, Call> stop = cleared.get(id);
            if (stop != null) {
                changed.add(round.append(
                        stop.getKey(),
                        stop.getValue(),
                        speed(
                                own.contains(id)
                                        ? stop.getValue().cruiseKmh()
                                        : round.planner().anyCruiseKmh())));
            }
        }

        double speed(double planned) {
            double kmh = requireNonNullElse(presentKmh, planned);
            presentKmh = null;
            return kmh;
        }
    }

    private final Map<String, Map.Entry<Order, Call>> cleared = new HashMap<>();
    private final List<Order> changed = new ArrayList<>();

    /** Returns the orders that changed or opened; none if a stop that was to change hands has been reached meanwhile. */
    List<Order> apply(Instruction instruction, Function<String, Round> rounds, Instant now) {
        if (!instruction.routes().keySet().stream()
                .allMatch(courier -> canPartWithTheRest(rounds.apply(courier), courier, instruction, now))) {
            return List.of();
        }
        Set<String> named =
                instruction.routes().values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<String, Progress> couriers = new LinkedHashMap<>();
        instruction
                .routes()
                .forEach((courier, route) ->
                        couriers.put(courier, new Progress(rounds.apply(courier), route, named, now)));
        if (instruction.meeting() != null) {
            meet(instruction.meeting(), couriers);
        }
        for (Progress courier : couriers.values()) {
            while (!courier.ahead.isEmpty()) {
                courier.makeNext();
            }
            courier.round.refill(changed);
        }
        return changed;
    }

    private static boolean canPartWithTheRest(Round round, String courier, Instruction instruction, Instant now) {
        return round.openOrders().stream()
                .filter(order -> !round.callOf(order).arrival().isAfter(now))
                .noneMatch(order -> instruction.routes().entrySet().stream()
                        .anyMatch(other -> !other.getKey().equals(courier)
                                && other.getValue().contains(order.deliveryId())));
    }

    private void meet(Instruction.Meeting meeting, Map<String, Progress> couriers) {
        couriers.forEach((id, courier) -> {
            while (meeting.after().containsKey(id)
                    && courier.ahead.contains(meeting.after().get(id))) {
                courier.makeNext();
            }
            courier.round
                    .planner()
                    .itinerary()
                    .addRide(
                            Point.at(
                                    meeting.position().lat(), meeting.position().lon()),
                            courier.speed(courier.round.planner().anyCruiseKmh()));
        });
        List<Itinerary> both = couriers.values().stream()
                .map(courier -> courier.round.planner().itinerary())
                .toList();
        Instant parting = both.stream()
                .map(Itinerary::end)
                .max(Comparator.naturalOrder())
                .orElseThrow()
                .plus(meeting.handover());
        both.forEach(itinerary -> itinerary.addWaitUntil(parting));
    }
}
