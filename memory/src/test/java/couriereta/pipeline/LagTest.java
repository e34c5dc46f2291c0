package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.StopFacts;
import couriereta.fix.Fix;
import couriereta.notify.Notification;
import couriereta.notify.Outcome;
import couriereta.testing.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** When we learn of a fix changes nothing. See {@link GuaranteesTest} for the number of tries. */
class LagTest {
    private record Verdict(
            Outcome.Kind kind, Duration over, Outcome.Evidence evidence, Instant arrivedAt, int attempt) {}

    @Property(seed = "1")
    void sameRecordsAndOrdersGiveTheSameHistoryAndOutcomesHoweverFarIngestLags(@ForAll long seed) {
        Random random = new Random(seed + Long.getLong("schedules.seed", 0));
        RandomDay day = new RandomDay(random);
        int longest = List.of(120, 1200, 15_000).get(random.nextInt(3));

        Pipeline prompt = play(day, () -> 10, () -> 1000);
        Pipeline lagging = play(day, () -> 10 + random.nextInt(longest), () -> 1 + random.nextInt(60));

        assertThat(history(lagging)).as("history").isEqualTo(history(prompt));
        assertThat(Set.copyOf(lagging.memory.quarantine))
                .as("quarantine")
                .isEqualTo(Set.copyOf(prompt.memory.quarantine));
        assertThat(verdicts(lagging, day)).isEqualTo(verdicts(prompt, day));
        assertThat(lagging.memory.rows).isEmpty();
        Statistics.label("a stop ended again")
                .collect(lagging.memory.rowWrites.stream()
                        .anyMatch(row -> row.stop().ending() != null
                                && row.stop().ending().edition() > 1))
                .coverage(seen -> seen.check(true).percentage(share -> share > 30));
    }

    /** Refresh and watch keep to their schedule. Ingest pauses for so many seconds, and then works off its backlog in batches. */
    private static Pipeline play(RandomDay day, IntSupplier pause, IntSupplier batchSize) {
        Pipeline pipeline = new Pipeline(Map.of());
        Deque<RandomDay.Change> changes = new ArrayDeque<>(day.changes);
        Deque<Fix> fixes = new ArrayDeque<>(day.fixes);
        int resumesAt = pause.getAsInt();
        for (int second = 0; !changes.isEmpty() || !fixes.isEmpty(); second += 10) {
            Instant now = at(second + 2);
            pipeline.clock.set(now);
            List<RandomDay.Change> due = take(changes, change -> !change.at().isAfter(now), Integer.MAX_VALUE);
            due.forEach(change -> change.applyTo(pipeline.orders));
            if (!due.isEmpty() || second % 60 == 0) {
                pipeline.refreshAndFollow(pipeline.orders);
            }
            if (second >= resumesAt) {
                Predicate<Fix> received = fix -> fix.receipt().receivedAt().isBefore(now);
                while (!fixes.isEmpty() && received.test(fixes.element())) {
                    pipeline.ingest().run(List.copyOf(take(fixes, received, batchSize.getAsInt())));
                }
                resumesAt = second + pause.getAsInt();
            }
            if (second % 60 == 0) {
                pipeline.watch();
            }
        }
        return pipeline;
    }

    private static <T> List<T> take(Deque<T> queue, Predicate<T> isDue, int most) {
        List<T> taken = new ArrayList<>();
        while (taken.size() < most && !queue.isEmpty() && isDue.test(queue.element())) {
            taken.add(queue.remove());
        }
        return taken;
    }

    private static Map<String, String> history(Pipeline pipeline) {
        Map<String, String> stops = new TreeMap<>();
        pipeline.memory.history.forEach(
                entry -> stops.put(entry.fix().courierId() + " " + entry.fix().eventTime(), entry.deliveryId()));
        return stops;
    }

    private static Map<String, Verdict> verdicts(Pipeline pipeline, RandomDay day) {
        Map<String, Verdict> verdicts = new TreeMap<>();
        for (RandomDay.Change change : day.changes) {
            Notification last = pipeline.finished(change.id());
            Outcome outcome = last.outcome();
            StopFacts stop = last.row().stop();
            verdicts.put(
                    change.id(),
                    new Verdict(
                            outcome.kind(),
                            outcome.over(),
                            outcome.evidence(),
                            stop.arrivedAt(),
                            stop.attempt().number()));
        }
        return verdicts;
    }
}
