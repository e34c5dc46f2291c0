package couriereta.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import couriereta.geo.Position;
import couriereta.text.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out a courier's remaining doors in the order in which they will likely be made. */
final class StopOrder {
    private enum Rank {
        AT_DOOR,
        NAMED,
        IN_TURN,
        SKIPPED
    }

    private record Candidate(TrackedStop stop, Rank rank, Instant shift, long sequence) {
        Delivery delivery() {
            return stop.delivery;
        }
    }

    private static final Comparator<Candidate> BY_RULE = (one, other) -> {
        int order = one.rank().compareTo(other.rank());
        order = order != 0 ? order : one.shift().compareTo(other.shift());
        return order != 0 ? order : Long.compare(one.sequence(), other.sequence());
    };

    /** Only to tell whether a window will be open by then: estimates are made later, from the order. */
    private static final Duration ROUGH_DOOR_TIME = Duration.ofMinutes(3);

    private final List<Candidate> left = new ArrayList<>();
    private final Map<String, Integer> pickupsLeftByOrder = new HashMap<>();
    private final RouteRules rules;

    /** Where the rules leave none, it does not matter when a stop can be made. */
    private final boolean hasChoice;

    private @Nullable Position position;
    private Instant time;
    private @Nullable Candidate last;

    /** {@code from} is null for a courier who has not reported. */
    StopOrder(
            List<TrackedStop> route, @Nullable Naming latest, @Nullable Position from, Instant now, RouteRules rules) {
        this.rules = rules;
        position = from;
        time = now;
        // A phone that names a drop-off is on its way to fetch the parcel first.
        Set<String> namedOrders = new HashSet<>();
        for (TrackedStop stop : route) {
            String orderId = stop.delivery.details().orderId();
            if (orderId != null
                    && stop.isNamed(latest)
                    && !stop.delivery.details().isPickup()) {
                namedOrders.add(orderId);
            }
        }
        for (TrackedStop stop : route) {
            if (!stop.visit.departed()) {
                StopDetails details = stop.delivery.details();
                boolean named = stop.isNamed(latest) || (details.isPickup() && namedOrders.contains(details.orderId()));
                Integer sequence = stop.delivery.stopSequence();
                // A later shift has a sequence of its own.
                Instant shift =
                        Timestamps.latest(now, requireNonNullElse(details.day().start(), now));
                left.add(new Candidate(stop, rankOf(stop, named), shift, sequence == null ? Long.MAX_VALUE : sequence));
                countPickup(details, 1);
            }
        }
        left.sort(BY_RULE);
        boolean tied = false;
        for (int at = 1; at < left.size(); at++) {
            tied |= BY_RULE.compare(left.get(at - 1), left.get(at)) == 0;
        }
        hasChoice = tied;
    }

    private static Rank rankOf(TrackedStop stop, boolean named) {
        if (stop.visit.isAtDoor()) {
            return Rank.AT_DOOR;
        }
        if (named) {
            return Rank.NAMED;
        }
        // Without a sequence, only the phone can show that the courier has moved on.
        boolean dropped = stop.naming != null && stop.delivery.stopSequence() == null;
        return dropped || stop.turn == Turn.SKIPPED ? Rank.SKIPPED : Rank.IN_TURN;
    }

    boolean hasNext() {
        return !left.isEmpty();
    }

    /** Whether no rule, but only a guess, has put the next door after the last one. */
    boolean isNextAGuess() {
        return last != null && last.rank() != Rank.AT_DOOR && BY_RULE.compare(last, left.get(0)) == 0;
    }

    /** The stops at the next door. */
    List<Stop> next() {
        Candidate first = best();
        last = first;
        Position door = first.delivery().destination();
        time = readyAt(first.delivery());
        position = door;
        List<Stop> stops = new ArrayList<>(1);
        take(first, stops);
        // A neighbour that comes later in the sequence waits its turn.
        while (hasNext()) {
            Candidate following = best();
            if (!door.isWithin(rules.sameDoorM(), following.delivery().destination())) {
                break;
            }
            time = readyAt(following.delivery());
            take(following, stops);
        }
        time = time.plus(ROUGH_DOOR_TIME);
        return stops;
    }

    /** Where the rules leave a choice, a courier goes to the stop that they can make soonest. */
    private Candidate best() {
        Candidate best = null;
        Instant bestReadyAt = Instant.MAX;
        for (Candidate candidate : left) {
            if (best != null && BY_RULE.compare(best, candidate) != 0) {
                break;
            }
            Instant readyAt = awaitsPickup(candidate) ? Instant.MAX : readyAt(candidate.delivery());
            if (readyAt.isBefore(bestReadyAt)) {
                best = candidate;
                bestReadyAt = readyAt;
            }
        }
        // A pickup awaits nothing, so there always is one.
        return requireNonNull(best);
    }

    private Instant readyAt(Delivery stop) {
        if (!hasChoice) {
            return time;
        }
        double km = position == null ? 0 : position.kmTo(stop.destination());
        double kmh = requireNonNullElse(stop.details().vehicle(), Vehicle.VAN).usualKmh();
        Instant there = time.plusMillis(Math.round(km / kmh * 3_600_000));
        return opensAfter(stop, there) ? requireNonNull(stop.details().windowStart()) : there;
    }

    private static boolean opensAfter(Delivery stop, Instant moment) {
        Instant opens = stop.details().windowStart();
        return opens != null && opens.isAfter(moment);
    }

    private boolean awaitsPickup(Candidate candidate) {
        StopDetails details = candidate.delivery().details();
        return candidate.rank() != Rank.AT_DOOR
                && !details.isPickup()
                && !pickupsLeftByOrder.isEmpty()
                && pickupsLeftByOrder.getOrDefault(details.orderId(), 0) > 0;
    }

    private void take(Candidate candidate, List<Stop> door) {
        left.remove(candidate);
        countPickup(candidate.delivery().details(), -1);
        door.add(candidate.stop().toStop());
    }

    private void countPickup(StopDetails details, int change) {
        if (details.isPickup() && details.orderId() != null) {
            pickupsLeftByOrder.merge(details.orderId(), change, Integer::sum);
        }
    }
}
