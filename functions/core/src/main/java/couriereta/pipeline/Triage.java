package couriereta.pipeline;

import couriereta.courier.CourierState;
import couriereta.courier.HeldStore;
import couriereta.courier.HeldStore.Held;
import couriereta.estimate.EtaStore;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries readings on their couriers' states, to tell {@link Hold} whose can wait. It writes nothing. */
final class Triage {
    /** A courier who has been in another partition this lately may be there again, and their fixes would overtake those held here. */
    private static final Duration WANDERING = Duration.ofMinutes(10);

    private final Advance advance;
    private final DestinationMemo memo;
    private final Stores glance;
    private final HeldStore store;
    private final Clock clock;

    Triage(Settings settings, Scorer scorer, DestinationMemo memo, Stores glance, HeldStore store, Clock clock) {
        advance = new Advance(settings, scorer);
        this.memo = memo;
        this.glance = glance;
        this.store = store;
        this.clock = clock;
    }

    /** Returns their folded ids. */
    Set<String> whoCanWait(List<Reading> readings) {
        if (advance.settings().hold().isZero()) {
            return Set.of();
        }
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
                new CourierReader(glance, memo, new FaultLog()).read(requests, states, /* distrust= */ false, now)) {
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
        return input.readings().stream().allMatch(reading -> Hold.partitionOf(reading) == Hold.partitionOf(first))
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
        int partition = Hold.partitionOf(readings.get(0));
        int taken = bytes.getOrDefault(partition, 0)
                + readings.stream().mapToInt(Held::sizeOf).sum();
        if (taken > Held.MOST_BYTES) {
            return false;
        }
        bytes.put(partition, taken);
        return true;
    }
}
