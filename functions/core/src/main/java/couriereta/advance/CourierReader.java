package couriereta.advance;

import static java.util.Objects.requireNonNull;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RowDigest;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.route.Delivery;
import couriereta.settings.Settings;
import couriereta.text.Found;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads all that {@link Advance} needs for some couriers, in the order that keeps a finished delivery's row away. */
public final class CourierReader {
    static final String STATE = "state";

    /** For a row that somebody else has changed or removed. */
    private static final int CHECKED_EVERY_MINUTES = 30;

    /**
     * What is asked for one courier.
     *
     * @param named deliveries to look up if they are not on the route
     * @param checksSince a crash may have lost the rows that the state has had written since then. Null for a batch, which is retried.
     * @param sharedDelay see {@link Advance.Input}
     */
    public record Request(
            List<Reading> readings,
            Set<String> named,
            @Nullable Instant checksSince,
            Duration sharedDelay) {

        /** Of a courier who is advanced without fixes. */
        public static Request withoutFixes(Set<String> named, Instant checksSince) {
            return new Request(List.of(), named, checksSince, Duration.ZERO);
        }
    }

    /**
     * Stops with their rows.
     *
     * @param current the stop as it is now, or null if nothing is left of it
     */
    public record Checked(StoredRows rows, Function<Delivery, @Nullable Delivery> current) {}

    private final Stores stores;
    private final DestinationMemo memo;
    private final FaultLog faults;
    private final StopsReader stopsReader;

    public CourierReader(Settings settings, Stores stores, DestinationMemo memo, FaultLog faults) {
        this.stores = stores;
        this.memo = memo;
        this.faults = faults;
        stopsReader = new StopsReader(
                stores.destinations(), memo, faults, settings.routes().plannedBeyond());
    }

    /** The deliveries that were found so far, by {@link Ids#fold}ed id. */
    public Map<String, Delivery> known() {
        return stopsReader.known();
    }

    List<Advance.Input> read(Map<String, Request> requests, Instant now) {
        // States first: whoever wrote one had a route no newer than the one read next.
        Found<CourierState> states = faults.count(STATE, stores.couriers().find(requests.keySet()));
        Map<String, List<Delivery>> stops = stopsReader.read(requests, states, now);

        Set<String> unsure = new HashSet<>();
        requests.forEach((courierId, request) -> {
            CourierState state = states.get(courierId);
            // An invocation that died may have stored the state and not the rows.
            boolean retried = state != null && state.log().hasAppliedAny(request.readings());
            for (Delivery stop : requireNonNull(stops.get(courierId))) {
                if (isUnsure(stop, state, retried, request.checksSince(), now)) {
                    unsure.add(stop.id());
                }
            }
        });
        Checked checked = check(unsure.isEmpty() ? List.of() : copiesOf(unsure, stops.values()));

        List<Advance.Input> inputs = new ArrayList<>(requests.size());
        requests.forEach((courierId, request) -> {
            List<Reading> readings = new ArrayList<>(request.readings());
            readings.replaceAll(this::respelt);
            CourierState state = states.get(courierId);
            inputs.add(new Advance.Input(
                    state == null ? CourierState.blank(courierId, 0) : state,
                    stillWith(courierId, requireNonNull(stops.get(courierId)), checked),
                    checked.rows(),
                    readings,
                    request.sharedDelay()));
        });
        return inputs;
    }

    /** A row that is read for one courier is seen by all, so another's copy of its stop must be checked too. */
    private static List<Delivery> copiesOf(Set<String> ids, Collection<List<Delivery>> routes) {
        List<Delivery> copies = new ArrayList<>();
        for (List<Delivery> route : routes) {
            for (Delivery stop : route) {
                if (ids.contains(stop.id()) && !stop.isHandedOver()) {
                    copies.add(stop);
                }
            }
        }
        return copies;
    }

    /** The stops as they are now, without those that have gone, or have gone to somebody else. */
    private static List<Delivery> stillWith(String courierId, List<Delivery> stops, Checked checked) {
        List<Delivery> left = new ArrayList<>(stops.size());
        for (Delivery stop : stops) {
            Delivery current = stop.isHandedOver() ? stop : checked.current().apply(stop);
            if (current != null && current.follows(courierId)) {
                left.add(current);
            }
        }
        return left;
    }

    /** Whether the stop's row must be read. Reading every row each minute would be a parcel fleet's largest cost. */
    private static boolean isUnsure(
            Delivery stop, @Nullable CourierState state, boolean retried, @Nullable Instant checksSince, Instant now) {
        boolean wasOpen = state != null && state.route().isOpen(stop.id());
        if (stop.isHandedOver() || stop.isOpen() != wasOpen) {
            return !stop.isHandedOver();
        }
        if (checksSince == null) {
            return retried && (stop.isOpen() || stop.isEnding(now));
        }
        long key = Ids.key(stop.id());
        RowDigest written = state == null ? null : state.written().get(key);
        if (written != null && (!written.calculatedAt().isBefore(checksSince) || written.edition() > 1)) {
            return true;
        }
        boolean hasItsTurn =
                Math.floorMod(now.getEpochSecond() / 60 + key % CHECKED_EVERY_MINUTES, CHECKED_EVERY_MINUTES) == 0;
        // An unassigned stop's row may be another courier's doing.
        return stop.isOpen() ? written == null || stop.courierId() == null || hasItsTurn : stop.isEnding(now);
    }

    /**
     * Reads the stops' rows, and then the cached copy of each stop that its row does not bear out. The copy is closed before the
     * row is removed, so a row that is missing because its delivery has finished is known for that.
     */
    public Checked check(Collection<Delivery> stops) {
        Set<String> ids = stops.stream().map(Delivery::id).collect(Collectors.toSet());
        Found<EtaRow> rows = faults.count("row", stores.etas().find(ids));
        Set<String> doubtful = new HashSet<>();
        for (Delivery stop : stops) {
            EtaRow row = rows.get(stop.id());
            if (stop.isOpen()
                    ? row == null || !row.revision().equals(stop.revision())
                    : row != null && row.revision().isAfter(stop.revision())) {
                doubtful.add(stop.id());
            }
        }
        Found<Delivery> cached =
                faults.count("destination", stores.destinations().find(doubtful));
        memo.update(doubtful, cached.items());
        doubtful.removeAll(cached.unreadable());
        return new Checked(
                new StoredRows(ids, rows), stop -> doubtful.contains(stop.id()) ? cached.get(stop.id()) : stop);
    }

    /** With the delivery that it names in the database's spelling. */
    private Reading respelt(Reading reading) {
        if (reading instanceof Fix fix && fix.deliveryId() != null) {
            Delivery named = known().get(Ids.fold(fix.deliveryId()));
            return named == null || named.id().equals(fix.deliveryId()) ? fix : fix.naming(named.id());
        }
        return reading;
    }
}
