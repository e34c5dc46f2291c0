package couriereta.replay.accuracy;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Arrival;
import couriereta.estimate.Scorer;
import couriereta.estimate.Sighting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What the production scorer makes of a trip from one point, beside the truth. The times are minutes from there.
 *
 * @param underWay false for the trip as a leg that is still ahead
 * @param looks how many looks this estimate stands for
 */
record TravelEstimate(
        Trip trip,
        Sighting from,
        boolean underWay,
        double looks,
        double truth,
        double likely,
        double earliest,
        double latest) {
    static List<TravelEstimate> allOf(Trip trip, Scorer scorer) {
        Sighting first = trip.moments().get(0).sighting();
        double looksEach = Minutes.between(first.eventTime(), trip.arrivedAt())
                / trip.moments().size();
        List<TravelEstimate> estimates = new ArrayList<>();
        trip.moments()
                .forEach(moment -> estimates.add(of(trip, moment.sighting(), /* underWay= */ true, looksEach, scorer)));
        // The same factors time the legs to later stops, which are most of what dispatchers see of a route.
        if (trip.queuedMinutes() > 0) {
            Sighting settingOff = first.with(first.pace().settingOffFrom(first.position()));
            estimates.add(of(trip, settingOff, /* underWay= */ false, trip.queuedMinutes(), scorer));
        }
        return estimates;
    }

    private static TravelEstimate of(Trip trip, Sighting from, boolean underWay, double looks, Scorer scorer) {
        Instant now = from.eventTime();
        Arrival arrival = requireNonNull(
                        scorer.straightTo(trip.stop(), from, null, now).forecast())
                .arrival();
        return new TravelEstimate(
                trip,
                from,
                underWay,
                looks,
                Minutes.between(now, trip.arrivedAt()),
                Minutes.between(now, arrival.likely()),
                Minutes.between(now, arrival.earliest()),
                Minutes.between(now, arrival.latest()));
    }

    /** The estimated minutes, over all the looks that it stands for. */
    double weightedMinutes() {
        return likely * looks;
    }
}
