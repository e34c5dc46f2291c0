package couriereta.lambda.board;

import static java.util.Objects.requireNonNull;

import couriereta.advance.Stores;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.rescue.Rescue;
import couriereta.rescue.Rescuer;
import couriereta.rescue.Steering;
import couriereta.rescue.Tour;
import couriereta.route.Delivery;
import couriereta.route.RouteRules;
import couriereta.route.Stop;
import couriereta.route.Visit;
import couriereta.settings.Settings;
import couriereta.summary.Outlook;
import couriereta.text.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives rescue advice from what the tables show. */
public final class Advisor {
    private final Snapshot snapshot;
    private final Scorer scorer;
    private final RouteRules rules;

    /** By folded courier. */
    private final Map<String, Tour> tours = new HashMap<>();

    /** Every screen that shows a delivery asks for it on each turn. */
    private final Map<String, Help> given = new ConcurrentHashMap<>();

    /** {@code noHelper} is null if another courier was tried. */
    record Help(List<Rescue> rescues, Rescue.@Nullable NoHelper noHelper) {}

    Advisor(Snapshot snapshot, Scorer scorer, RouteRules rules) {
        this.snapshot = snapshot;
        this.scorer = scorer;
        this.rules = rules;
        snapshot.states().forEach((courierId, state) -> {
            Sighting newest = state.newest();
            List<EtaRow> work = snapshot.routes().workOf(courierId);
            if (newest != null) {
                // The database's spelling is the one to type into it. A wait for work ends with the work.
                Sighting seen = work.isEmpty()
                        ? newest.settingOff()
                        : newest.of(work.stream()
                                .map(EtaRow::courierId)
                                .filter(id -> Ids.same(id, courierId))
                                .findFirst()
                                .orElse(newest.courierId()));
                List<Stop> stops = stopsOf(work.stream());
                tours.put(
                        courierId,
                        new Tour(
                                seen,
                                state.habits(),
                                state.isLive(scorer, snapshot.readAt()),
                                stops,
                                snapshot.routes().pausesOf(courierId),
                                Steering.of(state.route(), stops)));
            }
        });
    }

    /** Reads the stores as the board would. */
    public static Advisor of(Stores stores, Settings settings, Scorer scorer, Instant now) {
        return new Advisor(new TableReader(() -> stores, settings, () -> now).scan(null), scorer, settings.routes());
    }

    /** The deliveries that are at risk and not yet reached, worst first. */
    public List<EtaRow> inNeed() {
        return snapshot.rows().stream().filter(this::needsHelp).toList();
    }

    boolean needsHelp(EtaRow row) {
        return row.isAtRisk() && !Outlook.isReached(row) && snapshot.orders().reachable(row) != null;
    }

    /** For a row that is {@link #inNeed}. Empty if nothing helps. */
    public List<Rescue> rescuesOf(EtaRow row) {
        return helpFor(row).rescues();
    }

    Help helpFor(EtaRow row) {
        return given.computeIfAbsent(row.deliveryId(), id -> {
            Delivery late = requireNonNull(snapshot.orders().reachable(row));
            String courierId = Routes.courierOf(row, snapshot.orders());
            String orderId = late.details().orderId();
            Stream<EtaRow> sameHands = courierId == null
                    ? snapshot.rows().stream().filter(other -> Routes.courierOf(other, snapshot.orders()) == null)
                    : snapshot.routes().stopsOf(courierId).stream();
            List<Stop> order = stopsOf(sameHands).stream()
                    .filter(stop -> stop.delivery().id().equals(id)
                            || (orderId != null
                                    && orderId.equals(stop.delivery().details().orderId())))
                    .toList();
            Tour holder = courierId == null ? null : tours.get(Ids.fold(courierId));
            Rescuer rescuer = new Rescuer(
                    scorer,
                    rules,
                    courierId == null ? late : late.assignedTo(courierId),
                    order,
                    holder,
                    snapshot.readAt());
            return new Help(rescuer.among(tours.values()), rescuer.obstacleIn(tours.values()));
        });
    }

    private List<Stop> stopsOf(Stream<EtaRow> rows) {
        List<Stop> stops = new ArrayList<>();
        rows.forEach(row -> {
            Delivery delivery = snapshot.orders().reachable(row);
            if (delivery != null) {
                stops.add(new Stop(
                        delivery, Visit.of(row.stop().arrivedAt(), row.stop().departedAt())));
            }
        });
        return stops;
    }

    boolean isOf(Snapshot other, Scorer current) {
        return Objects.equals(scorer.modelId(), current.modelId())
                && snapshot.readAt().equals(other.readAt())
                && snapshot.states().keySet().equals(other.states().keySet())
                && snapshot.attributes().keySet().equals(other.attributes().keySet());
    }
}
