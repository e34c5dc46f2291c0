package couriereta.lambda.board;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.route.Delivery;
import couriereta.route.StopStatus;
import couriereta.text.Ids;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each courier's rows, in the order in which the stops are made. */
record Routes(Map<String, List<EtaRow>> byCourier) {
    /** The place in the route comes before the arrival, since the rows were not all written at one time. */
    private static final Comparator<EtaRow> IN_TURN = Comparator.comparing((EtaRow row) -> row.forecast() == null)
            .thenComparing(row -> row.stop().problem() == Problem.BAD_DESTINATION)
            .thenComparing(row -> row.stop().status() != StopStatus.DEPARTED)
            .thenComparing(row -> !row.stop().isCurrent())
            .thenComparing(row -> row.forecast() == null ? 0 : row.forecast().stopsAhead())
            .thenComparing(EtaRow::judgedArrival)
            .thenComparing(EtaRow::deliveryId);

    static Routes of(List<EtaRow> rows, Orders orders) {
        Map<String, List<EtaRow>> byCourier = new HashMap<>();
        for (EtaRow row : rows.stream().sorted(IN_TURN).toList()) {
            String courierId = courierOf(row, orders);
            if (courierId != null && !orders.isFinished(row)) {
                byCourier
                        .computeIfAbsent(Ids.fold(courierId), any -> new ArrayList<>())
                        .add(row);
            }
        }
        return new Routes(byCourier);
    }

    /** An assignment counts even before the row follows it. */
    static @Nullable String courierOf(EtaRow row, Orders orders) {
        Delivery delivery = orders.delivery(row);
        return delivery != null && delivery.courierId() != null ? delivery.courierId() : row.courierId();
    }

    List<EtaRow> stopsOf(String courierId) {
        return byCourier.getOrDefault(Ids.fold(courierId), List.of());
    }

    /** The stops that the courier has yet to leave. */
    List<EtaRow> workOf(String courierId) {
        return stopsOf(courierId).stream()
                .filter(row -> row.stop().status() != StopStatus.DEPARTED)
                .toList();
    }
}
