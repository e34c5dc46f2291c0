package couriereta.check;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Ending;
import couriereta.estimate.EtaRow;
import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.route.Presence;
import couriereta.settings.Settings;
import couriereta.text.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * At how many of the orders that closed during the sample the fixes showed a visit.
 *
 * @param closed those whose visit the sample could have shown
 */
record SeenVisits(int closed, int seen) {
    private static final int FEWEST_TO_CONDEMN = 3;
    private static final double GOOD_SHARE = 0.8;

    /** An order that closes sooner after its courier's first fix may have been visited before it. */
    private static final Duration RUN_UP = Duration.ofMinutes(2);

    private static final Duration AT_ONCE = Duration.ofSeconds(30);
    private static final double MOVING_M = 100;

    private record Closed(String courier, Instant at, Position door, boolean seen) {}

    static SeenVisits of(Sample sample, SampleRun rehearsal, Settings settings) {
        Map<String, List<Closed>> byCourier = rehearsal.ended.values().stream()
                .filter(row -> row.courierId() != null && rehearsal.open.containsKey(row.deliveryId()))
                .filter(row -> requireNonNull(row.stop().ending()).kind().mayBeVisited())
                .map(row -> closed(row, requireNonNull(rehearsal.open.get(row.deliveryId()))))
                .collect(Collectors.groupingBy(Closed::courier));
        double apartM = 2 * settings.routes().closingRadiusM();
        List<Closed> judged = byCourier.values().stream()
                .flatMap(own ->
                        own.stream().filter(order -> isCovered(order, sample) && !isClosedInBulk(order, own, apartM)))
                .toList();
        return new SeenVisits(
                judged.size(), (int) judged.stream().filter(Closed::seen).count());
    }

    private static Closed closed(EtaRow row, Delivery delivery) {
        Ending ending = requireNonNull(row.stop().ending());
        return new Closed(
                Ids.fold(requireNonNull(row.courierId())),
                ending.at(),
                delivery.destination(),
                ending.presence() == Presence.VISIT || ending.presence() == Presence.STAY);
    }

    private static boolean isCovered(Closed order, Sample sample) {
        List<Fix> fixes = sample.byCourier().get(order.courier());
        return fixes != null
                && fixes.stream()
                        .anyMatch(fix -> fix.receipt().receivedAt().plus(RUN_UP).isBefore(order.at()));
    }

    /** Some fleets close a day's orders together, and those visits may lie hours before the sample. */
    private static boolean isClosedInBulk(Closed order, List<Closed> own, double apartM) {
        return own.stream()
                .anyMatch(
                        other -> Duration.between(order.at(), other.at()).abs().compareTo(AT_ONCE) <= 0
                                && !other.door().isWithin(apartM, order.door()));
    }

    @Nullable
    Double share() {
        return closed == 0 ? null : Double.valueOf((double) seen / closed);
    }

    Optional<Finding> finding(Sample sample, Settings settings) {
        Double interval = Sample.quantile(
                sample.hops()
                        .filter(hop -> !hop.from()
                                .position()
                                .isWithin(MOVING_M, hop.to().position()))
                        .mapToDouble(Sample.Hop::seconds),
                0.5);
        long doorSeconds = settings.eta().doorTime().toSeconds();
        // A stay is seen only if a fix falls into it, and this leaves fewer than half with one.
        if (closed < FEWEST_TO_CONDEMN && interval != null && doorSeconds > 0 && interval > 2 * doorSeconds) {
            return Optional.of(Finding.of(
                    "unseen_visits",
                    true,
                    "Couriers on the move send a fix every %.0f s, and a stop takes %d s (ETA_DOOR_SECONDS), so most arrivals would go unseen. Have the phones report more often.",
                    interval,
                    doorSeconds));
        }
        if (seen >= GOOD_SHARE * closed) {
            return Optional.empty();
        }
        return Optional.of(
                Finding.of(
                        "unseen_visits",
                        closed >= FEWEST_TO_CONDEMN && 2 * seen < closed,
                        "A visit was seen at %,d of the %,d orders that closed. The others get no arrival, and are judged by when they closed, if at all. %s",
                        seen,
                        closed,
                        interval != null && 2 * interval > doorSeconds
                                ? "Couriers on the move send a fix every " + Math.round(interval)
                                        + " s: have the phones report more often."
                                : "Check that the pins are at the doors (ETA_ARRIVAL_RADIUS_M), that phones report while they stand, and that the orders' times are in the right zone."));
    }
}
