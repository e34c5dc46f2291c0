package couriereta.estimate;

import static java.util.Objects.requireNonNullElse;

import couriereta.route.Plan;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A route as a model times it. The trees time each door by itself. Where the order is given, no door is then reached before the
 * one ahead of it can be done. Where it is a guess, the doors are put in the order of their times instead. Use it once.
 */
final class CorrectedRoute {
    /** Says when the trees expect the courier at a door; null leaves it to the estimator. */
    interface Correction {
        @Nullable
        Arrival of(List<Stop> door, Situation situation);
    }

    private final Correction correction;
    private final Instant now;
    private final List<TimedDoor> route = new ArrayList<>();
    private Instant notBefore;

    /** By how much the trees put off the last door that they timed. */
    private Duration corrected = Duration.ZERO;

    CorrectedRoute(Correction correction, Instant pausedUntil, Instant now) {
        this.correction = correction;
        this.now = now;
        notBefore = Timestamps.latest(now, pausedUntil);
    }

    /** {@code unlearned} are the doors of the plan, as the estimator times them. */
    List<TimedDoor> of(Plan plan, List<TimedDoor> unlearned, Situations situations) {
        for (int start = 0; start < unlearned.size(); ) {
            int end = plan.endOfChoice(start);
            List<TimedDoor> choice = new ArrayList<>(end - start);
            for (Situation situation : situations.next(unlearned.subList(start, end))) {
                choice.add(correct(unlearned.get(start++), situation));
            }
            if (choice.size() == 1) {
                place(choice.get(0), true);
            } else {
                addSoonestFirst(choice);
            }
        }
        return route;
    }

    private TimedDoor correct(TimedDoor door, Situation situation) {
        if (door.isReached()) {
            return door;
        }
        Arrival arrival = requireNonNullElse(
                        correction.of(door.stops(), situation), door.reached().plus(corrected))
                .notBefore(now)
                .expectedNotBefore(notBefore);
        corrected = Timestamps.between(door.reached().likely(), arrival.likely());
        return door.at(arrival);
    }

    private void addSoonestFirst(List<TimedDoor> choice) {
        List<TimedDoor> left = new ArrayList<>(choice);
        left.sort(Comparator.comparing(TimedDoor::served));
        List<TimedDoor> pickupsLeft = new ArrayList<>(choice);
        pickupsLeft.removeIf(door -> door.pickups() == 0);
        while (!left.isEmpty()) {
            // The plan has each pickup before its drop-offs, so there always is one.
            int soonest = 0;
            while (awaitsAny(left.get(soonest), pickupsLeft, choice)) {
                soonest++;
            }
            TimedDoor door = left.remove(soonest);
            pickupsLeft.remove(door);
            place(door, left.isEmpty());
        }
    }

    /** Each time is the middle of many possible orders, so the doors of a choice do not wait for each other's service. */
    private void place(TimedDoor door, boolean endsChoice) {
        TimedDoor placed = door.isReached() ? door : door.at(door.reached().expectedNotBefore(notBefore));
        route.add(placed);
        notBefore = endsChoice || door.pickups() > 0
                ? placed.served().plus(Stop.statedTime(door.stops()))
                : placed.served();
    }

    private static boolean awaitsAny(TimedDoor door, List<TimedDoor> pickups, List<TimedDoor> planned) {
        for (TimedDoor pickup : pickups) {
            if (fetchesFor(pickup, door) && planned.indexOf(pickup) < planned.indexOf(door)) {
                return true;
            }
        }
        return false;
    }

    private static boolean fetchesFor(TimedDoor one, TimedDoor other) {
        for (Stop first : one.stops()) {
            StopDetails pickup = first.delivery().details();
            for (Stop then : other.stops()) {
                StopDetails dropOff = then.delivery().details();
                if (pickup.isPickup()
                        && !dropOff.isPickup()
                        && pickup.orderId() != null
                        && pickup.orderId().equals(dropOff.orderId())) {
                    return true;
                }
            }
        }
        return false;
    }
}
