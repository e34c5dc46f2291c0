package couriereta.lambda.board;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.Problem;
import couriereta.estimate.Sighting;
import couriereta.route.Delivery;
import couriereta.route.Pauses;
import couriereta.route.Plan;
import couriereta.route.RouteFollower;
import couriereta.route.RouteRules;
import couriereta.route.Stop;
import couriereta.route.StopStatus;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Each courier's rows, in the order in which the stops are made. */
record Routes(Map<String, List<EtaRow>> byCourier, Map<String, Plan> plans) {
    /** The place in the route comes before the arrival, since the rows were not all written at one time. */
    private static final Comparator<EtaRow> BY_STAGE = Comparator.comparing(
                    (EtaRow row) -> row.stop().planned())
            .thenComparing(row -> row.forecast() == null)
            .thenComparing(row -> row.stop().problem() == Problem.BAD_DESTINATION)
            .thenComparing(row -> row.stop().status() != StopStatus.DEPARTED)
            .thenComparing(row -> !row.stop().isCurrent())
            .thenComparing(row -> row.forecast() == null
                    ? 0
                    : isFar(row) ? Integer.MAX_VALUE : row.forecast().stopsAhead());

    /** {@code states} are by folded courier. */
    static Routes of(
            List<EtaRow> rows, Orders orders, Map<String, CourierState> states, RouteRules rules, Instant now) {
        Map<String, List<EtaRow>> byCourier = new HashMap<>();
        for (EtaRow row : rows) {
            String courierId = courierOf(row, orders);
            if (courierId != null && !orders.isFinished(row)) {
                byCourier
                        .computeIfAbsent(Ids.fold(courierId), any -> new ArrayList<>())
                        .add(row);
            }
        }
        Map<String, Plan> plans = new HashMap<>();
        byCourier.forEach((courierId, own) -> {
            CourierState state = states.get(courierId);
            Sighting newest = state == null ? null : state.newest();
            Map<String, Integer> places = new HashMap<>();
            if (state != null && newest != null) {
                // Where the order is a guess, the rows have the better one: a model may have made it.
                own.sort(BY_STAGE.thenComparing(EtaRow::judgedArrival));
                Map<String, Integer> expected = new HashMap<>();
                own.forEach(row -> expected.put(row.deliveryId(), expected.size()));
                Plan plan = RouteFollower.planOf(
                                state.route(),
                                newest.believed(),
                                own.stream()
                                        .map(orders::delivery)
                                        .filter(Objects::nonNull)
                                        .toList(),
                                rules,
                                now)
                        .withChoicesBy(Comparator.comparing(door ->
                                expected.getOrDefault(door.get(0).delivery().id(), 0)));
                plans.put(courierId, plan);
                plan.doors().stream()
                        .flatMap(List::stream)
                        .forEach(stop -> places.put(stop.delivery().id(), places.size()));
            }
            // A far row's own place is as old as the row.
            own.sort(BY_STAGE.thenComparing(
                            row -> isFar(row) ? places.getOrDefault(row.deliveryId(), Integer.MAX_VALUE) : 0)
                    .thenComparing(EtaRow::judgedArrival)
                    .thenComparing(EtaRow::deliveryId));
        });
        return new Routes(byCourier, plans);
    }

    private static boolean isFar(EtaRow row) {
        return row.forecast() != null && row.forecast().isFar();
    }

    Pauses pausesOf(String courierId) {
        Plan plan = plans.get(Ids.fold(courierId));
        return plan == null ? Pauses.NONE : plan.pauses();
    }

    /** How many doors come before a stop that has an ETA. */
    int doorsAhead(EtaRow row, Forecast forecast) {
        Plan plan = forecast.isFar() ? plans.get(Ids.fold(forecast.sighting().courierId())) : null;
        List<List<Stop>> doors = plan == null ? List.of() : plan.doors();
        return IntStream.range(0, doors.size())
                .filter(at -> doors.get(at).stream()
                        .anyMatch(stop -> stop.delivery().id().equals(row.deliveryId())))
                .findFirst()
                .orElse(forecast.stopsAhead());
    }

    /** An assignment counts even before the row follows it. */
    static @Nullable String courierOf(EtaRow row, Orders orders) {
        Delivery delivery = orders.delivery(row);
        return delivery != null && delivery.courierId() != null ? delivery.courierId() : row.courierId();
    }

    List<EtaRow> stopsOf(String courierId) {
        return byCourier.getOrDefault(Ids.fold(courierId), List.of());
    }

    /** Today's stops that the courier has yet to leave. */
    List<EtaRow> workOf(String courierId) {
        return stopsOf(courierId).stream()
                .filter(row -> row.stop().status() != StopStatus.DEPARTED
                        && !row.stop().planned())
                .toList();
    }
}
