package couriereta.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.courier.CourierState;
import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.estimate.EtaStore;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stands before {@link Ingest}, and keeps back the readings of couriers who have merely moved. They are stored together, a
 * partition to an item, for a small share of what each courier's state and row would cost. A held reading has no verdict yet: to
 * ingest, it is as if that courier's batch had been longer.
 */
public final class Hold {
    /** A courier who has been in another partition this lately may be there again, and their fixes would overtake those held here. */
    private static final Duration WANDERING = Duration.ofMinutes(10);

    private final Advance advance;
    private final DestinationMemo memo;
    private final Stores glance;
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
        advance = new Advance(settings, scorer);
        this.memo = memo;
        this.glance = glance;
        this.store = store;
        this.ingest = ingest;
        this.clock = clock;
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

        Set<String> waiting = advance.settings().hold().isZero() ? Set.of() : couriersWhoCanWait(readings);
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
        Found<Held> silent = store.unwrittenSince(now.minus(advance.settings().hold()));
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

    private Set<String> couriersWhoCanWait(List<Reading> readings) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        Instant oldest = now.minus(advance.settings().hold());
        Map<String, CourierReader.Request> requests = Ingest.byCourier(readings, anonymous -> {});
        requests.values()
                .removeIf(request -> request.readings().stream()
                        .anyMatch(
                                reading -> !reading.receipt().receivedAt().isAfter(oldest) || !store.canKeep(reading)));

        Found<CourierState> states = glance.couriers().find(requests.keySet());
        requests.keySet().removeIf(courierId -> !isNewer(states.get(courierId), oldest));
        Map<Integer, Integer> bytes = new HashMap<>();
        Set<String> waiting = new HashSet<>();
        for (Advance.Input input :
                new CourierReader(glance, memo, new Trouble()).read(requests, states, /* distrust= */ false, now)) {
            if (keepsToOnePartition(input) && hasMerelyMoved(input, now) && fits(input.readings(), bytes)) {
                waiting.add(input.state().courierId());
            }
        }
        return waiting;
    }

    /** Watch judges a courier's signal by their state, which must therefore not fall far behind. */
    private static boolean isNewer(@Nullable CourierState state, Instant oldest) {
        Sighting newest = state == null ? null : state.newest();
        return state != null
                && newest != null
                && newest.eventTime().isAfter(oldest)
                && state.lastReceivedAt().isAfter(oldest);
    }

    private static boolean keepsToOnePartition(Advance.Input input) {
        Reading first = input.readings().get(0);
        return input.readings().stream().allMatch(reading -> partitionOf(reading) == partitionOf(first))
                && !input.state().log().hasRivalOf(first.receipt(), WANDERING);
    }

    private boolean hasMerelyMoved(Advance.Input input, Instant now) {
        try {
            return advance.apply(input, now).writes().stream()
                    .map(EtaStore.Write::row)
                    .allMatch(row -> {
                        RowDigest written = input.state().written().get(Ids.key(row.deliveryId()));
                        // A row is read only where the state may be wrong about it.
                        return written != null
                                && !input.rows().read().contains(row.deliveryId())
                                && written.hasMerelyMovedTo(row, input.state().sightings());
                    });
        } catch (RuntimeException leftToIngest) {
            return false;
        }
    }

    /** Takes room for the readings in their partition, if it has enough. */
    private static boolean fits(List<Reading> readings, Map<Integer, Integer> bytes) {
        int partition = partitionOf(readings.get(0));
        int taken = bytes.getOrDefault(partition, 0)
                + readings.stream().mapToInt(Held::sizeOf).sum();
        if (taken > Held.MOST_BYTES) {
            return false;
        }
        bytes.put(partition, taken);
        return true;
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

    private static int partitionOf(Reading reading) {
        return reading.receipt().position().partition();
    }
}
