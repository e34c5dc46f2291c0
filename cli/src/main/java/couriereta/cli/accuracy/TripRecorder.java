package couriereta.cli.accuracy;

import couriereta.cli.files.DeliverySpan;
import couriereta.courier.CourierState;
import couriereta.courier.Tracker;
import couriereta.courier.Verdict;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes readings, one at a time, through ingest's filter and tracker, and gathers them into trips. */
final class TripRecorder {
    /** A row of the deliveries file, and the trip that it is part of. */
    private record Stage(DeliverySpan span, Trip trip) {}

    private final Settings settings;
    private final Map<String, List<Stage>> stagesByDelivery = new HashMap<>();
    private final List<Trip> trips = new ArrayList<>();
    private final Map<String, CourierState> tracks = new HashMap<>();
    private final Map<Reason, Long> rejected = new EnumMap<>(Reason.class);
    private long readings;

    TripRecorder(Settings settings, List<DeliverySpan> spans) {
        this.settings = settings;
        spans.stream()
                .sorted(Comparator.comparing(
                        DeliverySpan::deliveredAt, Comparator.nullsFirst(Comparator.reverseOrder())))
                .forEach(this::addStage);
    }

    /** Latest first. A row that ends just as another begins was changed or reassigned then, not delivered. */
    private void addStage(DeliverySpan span) {
        List<Stage> stages = stagesByDelivery.computeIfAbsent(span.delivery().id(), id -> new ArrayList<>(1));
        Instant end = span.deliveredAt();
        Trip trip = stages.stream()
                .filter(next -> end != null && end.equals(next.span().createdAt()))
                .map(Stage::trip)
                .findAny()
                .orElseGet(() -> newTrip(end == null ? Instant.MAX : end));
        stages.add(new Stage(span, trip));
    }

    private Trip newTrip(Instant deliveredAt) {
        Trip trip = new Trip(new ArrayList<>(), deliveredAt);
        if (deliveredAt.isBefore(Instant.MAX)) {
            trips.add(trip);
        }
        return trip;
    }

    void add(Reading raw) {
        readings++;
        Reading reading = raw instanceof Fix fix ? settings.filter().check(fix) : raw;
        String courierId = reading.courierId();
        if (courierId == null) {
            count((Rejection) reading);
            return;
        }
        CourierState track = tracks.computeIfAbsent(courierId, id -> CourierState.blank(id, 0));
        Tracker.Result result = Tracker.apply(track, List.of(reading), settings.tracking());
        tracks.put(courierId, result.track());
        if (result.verdicts().get(0) instanceof Verdict.Rejected verdict) {
            count(verdict.rejection());
        }
        result.moved()
                .forEach(moved -> place(moved.sighting(), reading.receipt().receivedAt()));
    }

    private void count(Rejection rejection) {
        rejected.merge(rejection.reason(), 1L, Long::sum);
    }

    private void place(Sighting sighting, Instant receivedAt) {
        Instant now = Collections.max(List.of(receivedAt, sighting.eventTime()));
        for (Stage stage : stagesByDelivery.getOrDefault(sighting.deliveryId(), List.of())) {
            List<Trip.Moment> moments = stage.trip().moments();
            if (stage.span().activeAt(now)
                    && stage.span().delivery().destination().isReal()
                    && stage.span().delivery().follows(sighting.courierId())
                    && (moments.isEmpty()
                            || sighting.isNewerThan(
                                    moments.get(moments.size() - 1).sighting()))) {
                moments.add(new Trip.Moment(sighting, stage.span().delivery(), now));
            }
        }
    }

    /** The completed deliveries that had a fix, in order of delivery. */
    List<Trip> trips() {
        return trips.stream()
                .filter(trip -> !trip.moments().isEmpty())
                .sorted(Comparator.comparing(Trip::deliveredAt)
                        .thenComparing(trip -> trip.delivery().id()))
                .toList();
    }

    /** How many deliveries are completed, with or without a fix. */
    int completed() {
        return trips.size();
    }

    /** What became of the fixes, as a sentence. */
    String describeFixes() {
        List<String> reasons = new ArrayList<>();
        rejected.forEach((reason, count) -> reasons.add(count + " " + reason.label()));
        return readings + " fixes read" + (reasons.isEmpty() ? "" : "; rejected: " + String.join(", ", reasons))
                + (rejected.getOrDefault(Reason.OUTSIDE_AREA, 0L) * 10 > readings ? " (check ETA_SERVICE_AREA)." : ".");
    }
}
