package couriereta.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.estimate.Scorer;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Stands before {@link Ingest}, and keeps back the readings of couriers who have merely moved. They are stored together, a
 * partition to an item, for a small share of what each courier's state and row would cost. A held reading has no verdict yet: to
 * ingest, it is as if that courier's batch had been longer.
 */
public final class Hold {
    private final Duration longest;
    private final Function<List<Reading>, Set<String>> whoCanWait;
    private final HeldStore store;
    private final Ingest ingest;
    private final Clock clock;

    /** {@code glance} may be a moment behind: it decides only when a reading is applied, never what comes of it. */
    public Hold(
            Settings settings,
            Scorer scorer,
            DestinationMemo memo,
            Stores glance,
            HeldStore store,
            Ingest ingest,
            Clock clock) {
        this(
                settings.hold(),
                new Triage(settings, scorer, memo, glance, store, clock)::whoCanWait,
                store,
                ingest,
                clock);
    }

    private Hold(
            Duration longest,
            Function<List<Reading>, Set<String>> whoCanWait,
            HeldStore store,
            Ingest ingest,
            Clock clock) {
        this.longest = longest;
        this.whoCanWait = whoCanWait;
        this.store = store;
        this.ingest = ingest;
        this.clock = clock;
    }

    /** Makes the calls that a deployment does with holding turned off, whatever the settings say. */
    public static Hold turnedOff(HeldStore store, Ingest ingest, Clock clock) {
        return new Hold(Duration.ZERO, readings -> Set.of(), store, ingest, clock);
    }

    /** Reports on the readings that were applied, whichever batch brought them. What is held is read also once holding is turned off. */
    public IngestReport run(List<Reading> batch) {
        Map<Integer, List<Reading>> byPartition = batch.stream().collect(Collectors.groupingBy(Hold::partitionOf));
        Found<Held> before = store.find(byPartition.keySet());
        List<Held> partitions = new ArrayList<>();
        List<Reading> readings = new ArrayList<>();
        List<Reading> later = new ArrayList<>();
        byPartition.forEach((partition, brought) -> {
            Held held = requireNonNullElse(before.get(partition.toString()), Held.nothing(partition, 0));
            partitions.add(held);
            placeAround(brought, held.readings(), readings, later);
        });
        readings.addAll(batch);
        readings.addAll(later);

        Set<String> waiting = whoCanWait.apply(readings);
        Map<Boolean, List<Reading>> byWaiting = readings.stream()
                .collect(Collectors.partitioningBy(
                        reading -> reading.courierId() != null && waiting.contains(Ids.fold(reading.courierId()))));
        IngestReport report = ingest.run(requireNonNull(byWaiting.get(false)));
        // Last, so that what a failed run took out is still there for its retry.
        List<Reading> refused = keep(requireNonNull(byWaiting.get(true)), partitions, before.unreadable());
        return (refused.isEmpty() ? report : report.plus(ingest.run(refused)))
                .plusUnreadable(before.unreadable().size());
    }

    /**
     * Applies what waits in partitions that have fallen silent, where no next batch will.
     *
     * @param onReleased is told of each as soon as it is done, since the time may run out before the last
     */
    public void release(Consumer<IngestReport> onReleased) {
        Instant now = clock.instant();
        Found<Held> silent = store.unwrittenSince(now.minus(longest));
        silent.items().forEach((partition, held) -> {
            IngestReport report = ingest.run(held.readings());
            // A refusal means that a batch has come after all, and has applied them too.
            store.putIfUnchanged(List.of(held.next(List.of(), now)));
            onReleased.accept(report.plusUnreadable(silent.unreadable().contains(partition) ? 1 : 0));
        });
    }

    /**
     * Shares out one partition's held readings, but for those that the batch brings again. Some are later than a retry that is shorter, or
     * than the batch of a poller that has lost its partition. All are earlier than a topic that was made anew, whatever their offsets.
     */
    private static void placeAround(
            List<Reading> batch, List<Reading> held, List<Reading> earlier, List<Reading> later) {
        Receipt first = batch.get(0).receipt();
        RecordPosition last = batch.get(batch.size() - 1).receipt().position();
        boolean anew = held.stream()
                .allMatch(
                        reading -> first.recordTime().isAfter(reading.receipt().recordTime()));
        for (Reading reading : held) {
            RecordPosition position = reading.receipt().position();
            if (anew || first.position().isAfter(position)) {
                earlier.add(reading);
            } else if (position.isAfter(last)) {
                later.add(reading);
            }
        }
    }

    /** Returns the readings that could not be kept, because watch or a retry wrote their partition's item in between. */
    private List<Reading> keep(List<Reading> readings, List<Held> partitions, Set<String> unreadable) {
        Map<Integer, List<Reading>> kept = readings.stream().collect(Collectors.groupingBy(Hold::partitionOf));
        List<Held> changed = partitions.stream()
                .filter(held -> !held.readings().isEmpty()
                        || kept.containsKey(held.partition())
                        || unreadable.contains(String.valueOf(held.partition())))
                .map(held -> held.next(kept.getOrDefault(held.partition(), List.of()), clock.instant()))
                .toList();
        return store.putIfUnchanged(changed).stream()
                .flatMap(held -> held.readings().stream())
                .toList();
    }

    static int partitionOf(Reading reading) {
        return reading.receipt().position().partition();
    }
}
