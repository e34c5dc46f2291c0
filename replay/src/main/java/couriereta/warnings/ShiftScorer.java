package couriereta.warnings;

import couriereta.estimate.RiskCause;
import couriereta.notify.Outcome;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds warnings against how the stops ended, for {@code replay} and {@code evaluate} alike. docs/how-to/evaluate.md has the terms. */
public final class ShiftScorer {
    private record Shift(String courierId, LocalDate day) {}

    /** A stop that a warning was about from this time on. */
    private record Subject(String deliveryId, Instant since) {}

    private final Map<String, NavigableMap<Instant, StopResult>> resultsById = new HashMap<>();
    private final Set<Shift> shifts = new HashSet<>();
    private final long lateStops;
    private final Instant since;

    public ShiftScorer(List<StopResult> results) {
        this(results, Instant.MIN);
    }

    /** Warnings up to {@code since} are left out. */
    public ShiftScorer(List<StopResult> results, Instant since) {
        this.since = since;
        for (StopResult result : results) {
            resultsById
                    .computeIfAbsent(result.deliveryId(), id -> new TreeMap<>())
                    .put(result.knownBy(), result);
            // An order can be cancelled, or vanish, on its courier's day off.
            if (result.courierId() != null && (result.outcome().isMade() || result.outcome() == Outcome.Kind.FAILED)) {
                shifts.add(new Shift(Ids.fold(result.courierId()), result.day()));
            }
        }
        lateStops = results.stream()
                .filter(result -> result.outcome() == Outcome.Kind.LATE)
                .count();
    }

    public ShiftFigures score(WarningLog log) {
        Tally incidents = new Tally();
        for (PastIncident incident : log.incidents()) {
            IncidentEvent opening = incident.first();
            // Promises that were kept do not show that the shift ended in time.
            incidents.add(opening.at(), subjectsOf(incident), opening.cause() != RiskCause.SHIFT_END);
        }
        Tally escalations = new Tally();
        for (StopEvent escalation : log.escalations()) {
            escalations.add(escalation.at(), List.of(new Subject(escalation.deliveryId(), escalation.at())), true);
        }
        return new ShiftFigures(shifts.size(), lateStops, incidents.figures(), escalations.figures());
    }

    /** Nobody was warned of a stop that only the closing names, and that was never at risk. */
    private List<Subject> subjectsOf(PastIncident incident) {
        return incident.parts().entrySet().stream()
                .map(part -> new Subject(part.getKey(), part.getValue().since()))
                .filter(subject -> subject.since().equals(incident.first().at())
                        || subject.since().isBefore(incident.closedAt()))
                .toList();
    }

    /** Null if the stop is still open. */
    private @Nullable StopResult resultOf(Subject subject) {
        NavigableMap<Instant, StopResult> results = resultsById.get(subject.deliveryId());
        Map.Entry<Instant, StopResult> next = results == null ? null : results.ceilingEntry(subject.since());
        return next == null ? null : next.getValue();
    }

    private static @Nullable Double ratio(long part, long whole) {
        return whole == 0 ? null : Double.valueOf(Math.round(1e4 * part / whole) / 1e4);
    }

    /** Of one kind of warning. */
    private final class Tally {
        private final List<Duration> noticeOfRight = new ArrayList<>();
        private final Set<StopResult> caught = new HashSet<>();
        private long count;
        private long wrong;

        void add(Instant at, List<Subject> subjects, boolean canBeWrong) {
            if (!at.isAfter(since)) {
                return;
            }
            count++;
            Instant firstMissed = Instant.MAX;
            boolean anyOnTime = false;
            boolean anyOpen = false;
            for (Subject subject : subjects) {
                StopResult result = resultOf(subject);
                anyOpen |= result == null;
                if (result == null || subject.since().isBefore(result.attemptSince())) {
                    continue;
                }
                anyOnTime |= result.outcome() == Outcome.Kind.ON_TIME;
                if (result.outcome() == Outcome.Kind.LATE) {
                    firstMissed = result.promise().isBefore(firstMissed) ? result.promise() : firstMissed;
                    if (subject.since().isBefore(result.promise())) {
                        caught.add(result);
                    }
                }
            }
            if (!firstMissed.equals(Instant.MAX)) {
                noticeOfRight.add(firstMissed.isAfter(at) ? Duration.between(at, firstMissed) : Duration.ZERO);
            } else if (canBeWrong && anyOnTime && !anyOpen) {
                wrong++;
            }
        }

        ShiftFigures.Warnings figures() {
            int right = noticeOfRight.size();
            Collections.sort(noticeOfRight);
            return new ShiftFigures.Warnings(
                    count,
                    ratio(count, shifts.size()),
                    right,
                    wrong,
                    ratio(right, right + wrong),
                    right == 0 ? null : ratio(noticeOfRight.get((right - 1) / 2).toMillis(), 60_000),
                    caught.size(),
                    ratio(caught.size(), lateStops));
        }
    }
}
