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
    private final Map<String, List<Stage>> unknownById = new HashMap<>();
    private final List<Completed> completed = new ArrayList<>();
    private final Target madeAt;
    private final Map<Outcome.Kind, Long> counts;
    private final List<StopResult> results = new ArrayList<>();

    /** {@code verdicts} are by the deliveries' last rows, and {@code madeAt} is the true time of one that was made. */
    Truth(List<DeliverySpan> spans, RouteRules rules, Map<DeliverySpan, Verdict> verdicts, Target madeAt) {
        this.madeAt = madeAt;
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
                    Completed delivery = new Completed(
                            completed.size(),
                            span.delivery(),
                            madeAt == Target.ARRIVAL ? verdict.at() : span.end(),
                            verdict);
                    completed.add(delivery);
                    addStages(rows, delivery, rules, stagesById);
                } else if (verdict != null && verdict.kind() == Outcome.Kind.UNKNOWN) {
                    addStages(
                            rows,
                            new Completed(completed.size(), span.delivery(), span.end(), verdict),
                            rules,
                            unknownById);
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

    private static void addStages(
            List<DeliverySpan> rows, Completed end, RouteRules rules, Map<String, List<Stage>> byId) {
        for (DeliverySpan row : rows) {
            if (rules.isReachable(row.delivery())) {
                byId.computeIfAbsent(end.delivery().id(), id -> new ArrayList<>(1))
                        .add(new Stage(row, end));
            }
        }
    }

    /** In order of delivery, those with a bad destination too. */
    List<Completed> completed() {
        return completed;
    }

    /** What a model should learn. */
    Target toLearn() {
        return madeAt == Target.ARRIVAL ? madeAt : Target.of(completed);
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
        return find(stagesById, deliveryId, time);
    }

    /** The same for an order that was to leave the table unseen. It has the time of that, and the number of the next that was made. */
    @Nullable
    Stage unknownAt(String deliveryId, Instant time) {
        return find(unknownById, deliveryId, time);
    }

    private static @Nullable Stage find(Map<String, List<Stage>> stagesById, String deliveryId, Instant time) {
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
