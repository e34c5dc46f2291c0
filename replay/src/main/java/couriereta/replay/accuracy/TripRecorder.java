package couriereta.replay.accuracy;

import couriereta.courier.CourierState;
import couriereta.courier.Verdict;
import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.pipeline.Advance;
import couriereta.pipeline.StoredRows;
import couriereta.replay.files.DeliverySpan;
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

    private final Advance advance;
    private final Map<String, List<Stage>> stagesByDelivery = new HashMap<>();
    private final List<Trip> trips = new ArrayList<>();
    private final Map<String, CourierState> states = new HashMap<>();
    private final Map<Reason, Long> rejected = new EnumMap<>(Reason.class);
    private long readings;

    TripRecorder(Settings settings, List<DeliverySpan> spans) {
        advance = new Advance(settings, new Scorer(settings.eta(), Calibration.NONE));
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
        String courierId = raw.courierId();
        if (courierId == null) {
            count((Rejection) raw);
            return;
        }
        CourierState state = states.computeIfAbsent(courierId, id -> CourierState.blank(id, 0));
        Instant receivedAt = raw.receipt().receivedAt();
        Advance.Result result = advance.apply(
                new Advance.Input(state, List.of(), StoredRows.NONE, List.of(raw), List.of()), receivedAt);
        states.put(courierId, result.state());
        Verdict verdict = result.verdicts().get(0);
        if (verdict instanceof Verdict.Rejected refused) {
            count(refused.rejection());
        } else if (verdict instanceof Verdict.Accepted accepted) {
            result.state().sightings().stream()
                    .filter(sighting -> accepted.deliveryId().equals(sighting.deliveryId()))
                    .forEach(sighting -> place(sighting, receivedAt));
        }
    }

    private void count(Rejection rejection) {
        rejected.merge(rejection.reason(), 1L, Long::sum);
    }

    private void place(Sighting sighting, Instant receivedAt) {
        Instant now = Collections.max(List.of(receivedAt, sighting.eventTime()));
        for (Stage stage : stagesByDelivery.getOrDefault(sighting.deliveryId(), List.of())) {
            List<Trip.Moment> moments = stage.trip().moments();
            if (stage.span().activeAt(now)
                    && advance.settings().routes().isReachable(stage.span().delivery())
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
