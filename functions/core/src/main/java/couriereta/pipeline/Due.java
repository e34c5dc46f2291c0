package couriereta.pipeline;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.courier.CourierStore;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.estimate.Signal;
import couriereta.route.Delivery;
import couriereta.route.DestinationStore;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks, from a shard of each store, what watch must look at. A live courier is not among it: their next batch does all that watch
 * would. What only a crash can have left wrong is found by an {@link Audit}.
 */
record Due(Advance advance, Instant now) {
    /** Refresh may not have got to the row of a delivery that changed in this time, which covers two runs. */
    private static final Duration LATELY = Duration.ofSeconds(150);

    Set<String> couriersIn(CourierStore.Snapshot shard) {
        Set<String> due = new HashSet<>(shard.states().unreadable());
        shard.parked().forEach(fix -> due.add(fix.courierId()));
        shard.states().items().forEach((courierId, state) -> {
            if (!isLive(state.newest()) && (state.route().hasRoute() || awaitsADelivery(state))) {
                due.add(courierId);
            }
        });
        return due;
    }

    /** Taken from the routes, since a crash can leave a state that knows nothing of its courier's stops. */
    Set<String> couriersToAudit(DestinationStore.Snapshot cache, Audit audit) {
        return cache.routes().items().keySet().stream().filter(audit::takes).collect(Collectors.toSet());
    }

    /** The deliveries that are due. There may be more than a run can take, so they come in another order each time. */
    List<String> deliveriesIn(Found<EtaRow> rows, DestinationStore.Snapshot cache, Stores stores, Audit audit) {
        Set<String> due = new HashSet<>(rows.unreadable());
        rows.items().values().stream().filter(this::changesWithTheClock).forEach(row -> due.add(row.deliveryId()));

        Set<String> unchecked = cache.deliveries().values().stream()
                .filter(delivery -> delivery.revision().plus(LATELY).isAfter(now) || audit.takes(delivery.id()))
                .map(Delivery::id)
                .collect(Collectors.toSet());
        Found<EtaRow> shown = stores.etas().find(unchecked);
        for (String id : unchecked) {
            EtaRow row = shown.get(id);
            if (row == null
                    || row.revision()
                            .isBefore(requireNonNull(cache.deliveries().get(id)).revision())) {
                due.add(id);
            }
        }

        Set<String> orphans =
                rows.items().keySet().stream().filter(audit::takes).collect(Collectors.toCollection(HashSet::new));
        orphans.removeAll(stores.destinations().find(orphans).keys());
        due.addAll(orphans);
        List<String> shuffled = new ArrayList<>(due);
        Collections.shuffle(shuffled, new Random(now.toEpochMilli()));
        return shuffled;
    }

    List<Delivery> withoutALiveCourier(List<Delivery> deliveries, CourierStore couriers) {
        Found<CourierState> states = couriers.find(deliveries.stream()
                .map(Delivery::courierId)
                .filter(Objects::nonNull)
                .map(Ids::fold)
                .collect(Collectors.toSet()));
        return deliveries.stream()
                .filter(delivery -> {
                    CourierState state =
                            delivery.courierId() == null ? null : states.get(Ids.fold(delivery.courierId()));
                    return state == null || !isLive(state.newest());
                })
                .toList();
    }

    /** The rows of a route are left to their courier's turn. */
    private boolean changesWithTheClock(EtaRow row) {
        Settings settings = advance.settings();
        if (settings.rowWrites().needsRenewal(row, now)) {
            return true;
        }
        return row.forecast() == null
                ? !row.promise().minus(settings.eta().noEtaWarning()).isAfter(now)
                : !row.stop().assigned() && !isLive(row.sighting());
    }

    /** Whether the phone named one that was not cached then. */
    private boolean awaitsADelivery(CourierState state) {
        return state.sightings().stream()
                .anyMatch(fix -> fix.deliveryId() != null
                        && !state.route().stops().containsKey(Ids.key(fix.deliveryId()))
                        && fix.eventTime().plus(advance.positionLifetime()).isAfter(now));
    }

    private boolean isLive(@Nullable Sighting fix) {
        return fix != null && advance.scorer().signalAfter(Duration.between(fix.eventTime(), now)) == Signal.LIVE;
    }
}
