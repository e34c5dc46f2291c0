package couriereta.training;

import static java.util.Objects.requireNonNull;

import couriereta.notify.Outcome;
import couriereta.recording.DeliverySpan;
import couriereta.reports.Verdict;
import couriereta.route.Delivery;
import couriereta.route.RouteRules;
import couriereta.warnings.ShiftScorer;
import couriereta.warnings.StopResult;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When each delivery was really made. One that is open, failed, cancelled or unknown, or has a bad destination,
 * has no truth. Nor has an earlier attempt.
 */
final class Truth {
    /** A row of the deliveries file, and how that delivery ended. */
    record Stage(DeliverySpan span, Completed completed) {}

    private final Map<String, List<Stage>> stagesById = new HashMap<>();
    private final List<Completed> completed = new ArrayList<>();
    private final Map<Outcome.Kind, Long> counts;
    private final List<StopResult> results = new ArrayList<>();

    /** {@code verdicts} are by the deliveries' last rows, and {@code madeAt} gives the true time of one that was made. */
    Truth(
            List<DeliverySpan> spans,
            RouteRules rules,
            Map<DeliverySpan, Verdict> verdicts,
            BiFunction<DeliverySpan, Verdict, Instant> madeAt) {
        counts = verdicts.values().stream().collect(Collectors.groupingBy(Verdict::kind, Collectors.counting()));
        verdicts.forEach((span, verdict) -> results.add(resultOf(span, verdict, rules.zone())));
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
                List<DeliverySpan> rows = requireNonNull(unfinished.remove(id));
                Verdict verdict = verdicts.get(span);
                if (verdict != null && verdict.kind().isMade()) {
                    complete(rows, madeAt.apply(span, verdict), verdict, rules);
                }
            }
        }
    }

    private static StopResult resultOf(DeliverySpan last, Verdict verdict, ZoneId usualZone) {
        Delivery stop = last.delivery();
        return new StopResult(
                stop.id(),
                verdict.courierId(),
                LocalDate.ofInstant(
                        last.end(), Objects.requireNonNullElse(stop.details().timeZone(), usualZone)),
                verdict.kind(),
                stop.promise(),
                verdict.attemptSince(),
                last.end().plus(VerdictCollector.NOTICED_WITHIN));
    }

    private void complete(List<DeliverySpan> rows, Instant madeAt, Verdict verdict, RouteRules rules) {
        DeliverySpan last = rows.get(rows.size() - 1);
        Completed delivery = new Completed(completed.size(), last.delivery(), madeAt, verdict);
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

    /** Holds warnings against all that finished after this time, made or not. */
    ShiftScorer scorerAfter(Instant time) {
        return new ShiftScorer(
                results.stream()
                        .filter(result -> result.knownBy()
                                .minus(VerdictCollector.NOTICED_WITHIN)
                                .isAfter(time))
                        .toList(),
                time);
    }

    /** A sentence on the deliveries that ended without having been made; empty if there are none. */
    String describeLeftOut() {
        String left = Stream.of(Outcome.Kind.values())
                .filter(kind -> !kind.isMade() && counts.containsKey(kind))
                .map(kind -> counts.get(kind) + " " + kind.label())
                .collect(Collectors.joining(", "));
        String why = counts.containsKey(Outcome.Kind.UNKNOWN) ? " (no status, and no courier seen near)" : "";
        return left.isEmpty() ? "" : "Left out: " + left + why + ".";
    }

    /** Null unless the delivery was open then, and has a truth. */
    @Nullable
    Stage at(String deliveryId, Instant time) {
        for (Stage stage : stagesById.getOrDefault(deliveryId, List.of())) {
            if (stage.span().activeAt(time)
                    && !time.isBefore(stage.completed().verdict().attemptSince())
                    && time.isBefore(stage.completed().deliveredAt())) {
                return stage;
            }
        }
        return null;
    }
}
