package couriereta.rescue;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.EtaRow;
import couriereta.route.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what imagined tours would gain and cost against those that stand, and which rescue of one stop is the best. */
final class Appraiser {
    /** Of the stop at which two couriers meet. No delivery's id has a space at its start. */
    static final String MEETING_ID = " meeting";

    /** Less is noise, and not worth a telephone call. */
    private static final Duration LEAST_GAIN = Duration.ofMinutes(2);

    private final Forecaster forecaster;
    private final String lateId;

    /** As things stand, by delivery. */
    private final Map<String, EtaRow> before = new HashMap<>();

    Appraiser(Forecaster forecaster, String lateId) {
        this.forecaster = forecaster;
        this.lateId = lateId;
    }

    /** A tour as it stands. Call it before judging a change to it. */
    void remember(Tour tour) {
        forecaster.rowsOf(tour).forEach(row -> before.put(row.deliveryId(), row));
    }

    /** Fewest late stops first; then the least risk, to a tenth of a stop; then what needs no second courier; then the soonest. */
    Comparator<Rescue> bestFirst() {
        return Comparator.comparingInt(this::lateAdded)
                .thenComparingLong(rescue -> Math.round(rescue.lateChange() * 10))
                .thenComparing(rescue -> rescue.kind() != Rescue.Kind.REORDER)
                .thenComparing(Rescue::arrival)
                .thenComparing(rescue -> rescue.courier().courierId());
    }

    /** The first tour makes the late stop. Empty unless that gains enough. */
    Optional<Rescue> judge(Rescue.Kind kind, List<Stop> moved, Rescue.@Nullable Meeting meeting, List<Tour> tours) {
        if (forecaster.isSpent()) {
            return Optional.empty();
        }
        List<EtaRow> rows = new ArrayList<>(forecaster.rowsOf(tours.get(0)));
        EtaRow rescued = rows.stream()
                .filter(row -> row.deliveryId().equals(lateId))
                .findAny()
                .orElseThrow();
        EtaRow was = before.get(lateId);
        Duration gain = was == null ? null : Duration.between(rescued.arrival(), was.arrival());
        if (gain != null && gain.compareTo(LEAST_GAIN) < 0) {
            return Optional.empty();
        }
        tours.stream().skip(1).forEach(tour -> rows.addAll(forecaster.rowsOf(tour)));
        rows.removeIf(row -> row.deliveryId().equals(MEETING_ID));
        Map<String, List<String>> routes = new LinkedHashMap<>();
        tours.forEach(tour -> routes.put(tour.courierId(), idsOf(tour.stops())));
        return Optional.of(new Rescue(
                kind,
                tours.get(0).sighting(),
                idsOf(moved),
                meeting,
                rescued.arrival(),
                !misses(rescued),
                gain,
                othersThat(rows, true),
                othersThat(rows, false),
                routes,
                rows.stream()
                        .mapToDouble(row -> chanceOf(row) - chanceOf(before.get(row.deliveryId())))
                        .sum()));
    }

    /** The other stops that come to miss their promise, or to keep it. */
    private List<String> othersThat(List<EtaRow> rows, boolean miss) {
        return rows.stream()
                .filter(row ->
                        !row.deliveryId().equals(lateId) && misses(row) == miss && missed(row.deliveryId()) != miss)
                .map(EtaRow::deliveryId)
                .toList();
    }

    Optional<Rescue> best(List<Rescue> candidates) {
        return candidates.stream().filter(rescue -> lateAdded(rescue) <= 0).min(bestFirst());
    }

    private int lateAdded(Rescue rescue) {
        return rescue.turnLate().size() - rescue.saved().size() + (rescue.inTime() ? 0 : 1) - (missed(lateId) ? 1 : 0);
    }

    /** As things stand. A stop without an ETA has nobody on the way to it. */
    private boolean missed(String deliveryId) {
        EtaRow row = before.get(deliveryId);
        return row == null || misses(row);
    }

    private static boolean misses(EtaRow row) {
        return row.minutesOver() > 0;
    }

    private static double chanceOf(@Nullable EtaRow row) {
        return row == null ? 1 : requireNonNullElse(row.lateProbability(), misses(row) ? 1.0 : 0.0);
    }

    private static List<String> idsOf(List<Stop> stops) {
        return stops.stream()
                .map(stop -> stop.delivery().id())
                .filter(id -> !id.equals(MEETING_ID))
                .toList();
    }
}
