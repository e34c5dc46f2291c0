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
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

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

    private Instant fixesEnd = Instant.MAX;

    /** The deliveries that were under way at {@link #fixesEnd}. Nobody could have warned of one that was planned then, or came later. */
    private final Set<String> underWay = new HashSet<>();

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
                    collector.endFixes(end, dispatchers.get(0));
                    return collector.lastClosing(playback.deliveries()).plus(NOTICED_WITHIN);
                },
                "Finding outcomes",
                new SideBySide(dispatchers),
                file -> {});
        Map<DeliverySpan, Verdict> verdicts = new HashMap<>();
        collector.finishes.values().stream()
                .filter(finish -> collector.isRecorded(finish.lastRow()))
                .forEach(finish -> verdicts.put(finish.lastRow(), finish.verdict()));
        return verdicts;
    }

    private void endFixes(Instant end, Dispatcher dispatcher) {
        fixesEnd = end;
        dispatcher.pipeline().memory().rows.items().values().stream()
                .filter(row -> !row.stop().planned())
                .forEach(row -> underWay.add(row.deliveryId()));
    }

    private boolean isRecorded(DeliverySpan span) {
        return !span.end().isAfter(fixesEnd)
                || underWay.contains(span.delivery().id());
    }

    private Instant lastClosing(List<DeliverySpan> spans) {
        return spans.stream()
                .filter(span -> span.deliveredAt() != null && isRecorded(span))
                .map(DeliverySpan::end)
                .reduce(fixesEnd, Timestamps::latest);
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
