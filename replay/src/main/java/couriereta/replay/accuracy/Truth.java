package couriereta.replay.accuracy;

import static java.util.Objects.requireNonNull;

import couriereta.replay.files.DeliverySpan;
import couriereta.route.RouteRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** When each delivery was really made. One that is still open, or has a bad destination, has no truth. */
final class Truth {
    /** A row of the deliveries file, and how that delivery ended. */
    record Stage(DeliverySpan span, Completed completed) {}

    private final Map<String, List<Stage>> stagesById = new HashMap<>();
    private final List<Completed> completed = new ArrayList<>();

    /** {@code madeAt} gives the true time of a delivery's last row, or null if it is unknown. */
    Truth(List<DeliverySpan> spans, RouteRules rules, Function<DeliverySpan, @Nullable Instant> madeAt) {
        Map<String, List<DeliverySpan>> unfinished = new HashMap<>();
        Map<String, Set<Instant>> starts = new HashMap<>();
        for (DeliverySpan span : spans) {
            if (span.createdAt() != null && span.activeAt(span.createdAt())) {
                starts.computeIfAbsent(span.delivery().id(), id -> new HashSet<>(2))
                        .add(span.createdAt());
            }
        }
        List<DeliverySpan> ended = spans.stream()
                .filter(span -> span.deliveredAt() != null)
                .sorted(Comparator.comparing(DeliverySpan::end)
                        .thenComparing(span -> span.delivery().id()))
                .toList();
        for (DeliverySpan span : ended) {
            String id = span.delivery().id();
            unfinished.computeIfAbsent(id, key -> new ArrayList<>(1)).add(span);
            // A row that ends just as another begins was changed or reassigned then, not delivered.
            if (!starts.getOrDefault(id, Set.of()).contains(span.end())) {
                complete(requireNonNull(unfinished.remove(id)), madeAt.apply(span), rules);
            }
        }
    }

    private void complete(List<DeliverySpan> rows, @Nullable Instant madeAt, RouteRules rules) {
        if (madeAt == null) {
            return;
        }
        DeliverySpan last = rows.get(rows.size() - 1);
        Completed delivery = new Completed(completed.size(), last.delivery(), madeAt);
        completed.add(delivery);
        for (DeliverySpan row : rows) {
            if (rules.isReachable(row.delivery())) {
                stagesById
                        .computeIfAbsent(last.delivery().id(), id -> new ArrayList<>(1))
                        .add(new Stage(row, delivery));
            }
        }
    }

    /** In order of delivery, those with a bad destination too. */
    List<Completed> completed() {
        return completed;
    }

    /** Null unless the delivery was open then, and has a truth. */
    @Nullable
    Stage at(String deliveryId, Instant time) {
        for (Stage stage : stagesById.getOrDefault(deliveryId, List.of())) {
            if (stage.span().activeAt(time) && time.isBefore(stage.completed().deliveredAt())) {
                return stage;
            }
        }
        return null;
    }
}
