package couriereta.replay.accuracy;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Arrival;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Scorer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What one estimator told dispatchers during a trip. */
record ScoredTrip(Trip trip, List<Estimate> estimates) {
    /** One row beside the truth. The four times are minutes from the moment of the row. */
    record Estimate(
            Trip.Moment moment,
            double truth,
            double likely,
            double earliest,
            double latest,
            boolean ranged,
            boolean flagged,
            boolean late) {
        /** Negative when the estimate was too early. */
        double error() {
            return likely - truth;
        }

        boolean covers() {
            return earliest <= truth && truth <= latest;
        }
    }

    static List<ScoredTrip> all(List<Trip> trips, Scorer scorer) {
        return trips.stream().map(trip -> of(trip, scorer)).toList();
    }

    static List<Estimate> estimatesOf(List<ScoredTrip> trips) {
        return trips.stream().flatMap(trip -> trip.estimates.stream()).toList();
    }

    private static ScoredTrip of(Trip trip, Scorer scorer) {
        List<Estimate> estimates = new ArrayList<>(trip.moments().size());
        RiskLevel level = null;
        for (Trip.Moment moment : trip.moments()) {
            Instant now = moment.now();
            EtaRow row = scorer.straightTo(moment.delivery(), moment.sighting(), level, now);
            Forecast forecast = requireNonNull(row.forecast());
            Arrival arrival = forecast.arrival();
            estimates.add(new Estimate(
                    moment,
                    minutesBetween(now, trip.deliveredAt()),
                    minutesBetween(now, arrival.likely()),
                    minutesBetween(now, arrival.earliest()),
                    minutesBetween(now, arrival.latest()),
                    forecast.ranged(),
                    row.isAtRisk(),
                    trip.deliveredAt().isAfter(row.promise())));
            level = row.level();
        }
        return new ScoredTrip(trip, estimates);
    }

    /** How often the at-risk flag went up or down after the first estimate. */
    int flips() {
        int flips = 0;
        for (int at = 1; at < estimates.size(); at++) {
            flips += estimates.get(at).flagged() == estimates.get(at - 1).flagged() ? 0 : 1;
        }
        return flips;
    }

    /** For how long the flag had been up without a break when the promise passed. A flag that fell was no warning. */
    double warningMinutes() {
        double warning = 0;
        for (Estimate estimate : estimates) {
            double ahead =
                    minutesBetween(estimate.moment().now(), trip.delivery().promise());
            if (ahead > 0) {
                warning = estimate.flagged() ? Math.max(warning, ahead) : 0;
            }
        }
        return warning;
    }

    static double minutesBetween(Instant from, Instant to) {
        return Duration.between(from, to).toMillis() / 60_000.0;
    }
}
