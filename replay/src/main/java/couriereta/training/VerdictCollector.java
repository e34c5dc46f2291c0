package couriereta.training;

import couriereta.advance.Cores;
import couriereta.estimate.Attempt;
import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.notify.Notification;
import couriereta.notify.Outcome;
import couriereta.notify.RowChange;
import couriereta.recording.DeliverySpan;
import couriereta.reports.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Plays a recording to hear how the pipeline finishes each delivery. That takes a pass of its own: a look is scored as it is
 * taken, so that memory does not grow with the looks, and late fixes can change a verdict hours afterwards.
 */
final class VerdictCollector {
    /** Longer than refresh doubts a mass removal. */
    static final Duration NOTICED_WITHIN = Duration.ofMinutes(10);

    private record Key(String deliveryId, Instant listedAt) {}

    private record Start(int attempt, Instant at) {}

    private record Finish(DeliverySpan lastRow, Verdict verdict) {}

    private final Map<String, NavigableMap<Instant, DeliverySpan>> rowsByEnd = new HashMap<>();
    private final Map<Key, Start> laterAttempts = new HashMap<>();
    private final Map<Key, Finish> finishes = new HashMap<>();

    private VerdictCollector(Playback playback) {
        playback.deliveries().stream()
                .filter(span -> !span.end().equals(span.createdAt()))
                .forEach(span -> rowsByEnd
                        .computeIfAbsent(span.delivery().id(), id -> new TreeMap<>())
                        .put(span.end(), span));
    }

    /** By each finished delivery's last row. No scorer changes an outcome, so the pass serves the {@code alternatives} too. */
    static Map<DeliverySpan, Verdict> collect(Playback playback, Collection<Alternative> alternatives) {
        VerdictCollector collector = new VerdictCollector(playback);
        List<Dispatcher> dispatchers = alternatives.isEmpty()
                ? List.of(
                        new Dispatcher(playback, new Scorer(playback.settings().eta(), Calibration.NONE), Cores.ALL))
                : Alternative.dispatchers(alternatives, playback);
        dispatchers.get(0).onRowChange(collector::note);
        playback.play(
                Instant.MIN,
                end -> {
                    dispatchers.forEach(Dispatcher::finish);
                    return lastClosing(playback.deliveries(), end).plus(NOTICED_WITHIN);
                },
                "Finding outcomes",
                new SideBySide(dispatchers),
                file -> {});
        Map<DeliverySpan, Verdict> verdicts = new HashMap<>();
        collector.finishes.values().forEach(finish -> verdicts.put(finish.lastRow(), finish.verdict()));
        return verdicts;
    }

    /** Of the deliveries that are open when the fixes end. */
    private static Instant lastClosing(List<DeliverySpan> spans, Instant end) {
        Set<String> open = spans.stream()
                .filter(span -> span.activeAt(end))
                .map(span -> span.delivery().id())
                .collect(Collectors.toSet());
        return spans.stream()
                .filter(span -> span.deliveredAt() != null
                        && span.end().isAfter(end)
                        && open.contains(span.delivery().id()))
                .map(DeliverySpan::end)
                .max(Comparator.naturalOrder())
                .orElse(end);
    }

    private void note(RowChange change) {
        EtaRow row = change.row();
        Attempt attempt = row.stop().attempt();
        Key key = new Key(row.deliveryId(), attempt.listedAt());
        if (attempt.number() > 1) {
            laterAttempts.merge(
                    key,
                    new Start(attempt.number(), row.calculatedAt()),
                    (known, seen) -> known.attempt() == seen.attempt() ? known : seen);
        }
        change.notifications().forEach(news -> note(key, news));
    }

    /** The later event counts. It is about the row that ended last before it. */
    private void note(Key key, Notification news) {
        Outcome outcome = news.outcome();
        NavigableMap<Instant, DeliverySpan> rows = rowsByEnd.get(key.deliveryId());
        if (outcome == null || rows == null) {
            return;
        }
        Map.Entry<Instant, DeliverySpan> last = rows.floorEntry(news.time());
        if (last != null) {
            Start start = laterAttempts.get(key);
            Instant at = news.row().promise().plus(outcome.over());
            finishes.put(
                    key,
                    new Finish(
                            last.getValue(),
                            new Verdict(
                                    outcome.kind(),
                                    at,
                                    start == null ? Instant.MIN : start.at(),
                                    news.row().courierId())));
        }
    }
}
