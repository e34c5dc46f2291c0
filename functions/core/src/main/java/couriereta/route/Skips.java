package couriereta.route;

import couriereta.geo.Position;
import java.util.ArrayList;
import java.util.List;

/** Tells which stops a courier has moved on from without reaching them. Each route here is in sequence. */
final class Skips {
    /** A courier who is this much further from a stop than they once were is not looking for a parking place. */
    private static final double RECEDED_M = 300;

    /** Further than a river or a one-way system usually sends anyone the wrong way. */
    private static final double FAR_RECEDED_M = 1500;

    private Skips() {}

    /** The phone has turned to {@code named}. Only what is in the route at this moment can have been passed over. */
    static void onTurningTo(TrackedStop named, List<TrackedStop> route) {
        for (TrackedStop stop : route) {
            stop.turn = stop.isBefore(named) ? Turn.SKIPPED : Turn.IN_TURN;
        }
    }

    /** A halt far down the sequence that may have been for something else says nothing of the stops before it. */
    static void onArrival(TrackedStop reached, List<TrackedStop> route) {
        if (!reached.visit.provisional()
                || route.stream()
                                .filter(stop -> stop.isAwaited() && stop.isBefore(reached))
                                .count()
                        == 1) {
            onMade(reached, route);
        }
    }

    /** Nothing has overtaken a stop any more, if no later one has a visit. */
    static void onVisitLost(List<TrackedStop> route) {
        for (int at = route.size() - 1; at >= 0 && !route.get(at).visit.hasArrived(); at--) {
            TrackedStop stop = route.get(at);
            stop.turn = stop.turn == Turn.OVERTAKEN ? Turn.IN_TURN : stop.turn;
        }
    }

    static void onMade(TrackedStop reached, List<TrackedStop> route) {
        reached.pickups.forEach(pickup -> pickup.turn = Turn.SKIPPED);
        boolean inTurn = true;
        for (TrackedStop stop : route) {
            if (stop.isAwaited() && stop.isBefore(reached)) {
                stop.turn = Turn.OVERTAKEN;
                inTurn = false;
            }
        }
        if (inTurn) {
            for (TrackedStop stop : route) {
                stop.turn = stop.turn == Turn.OVERTAKEN ? Turn.IN_TURN : stop.turn;
            }
        }
    }

    /**
     * Goes by the courier's position alone.
     *
     * @return whether a stop was skipped, or is being returned to
     */
    static boolean onMove(List<TrackedStop> route, Position here) {
        boolean changed = false;
        List<TrackedStop> due = new ArrayList<>();
        TrackedStop following = null;
        for (TrackedStop stop : route) {
            if (stop.turn == Turn.SKIPPED
                    && !stop.visit.hasArrived()
                    && here.isWithin(Approach.PASSING_M, stop.door())) {
                stop.turn = Turn.IN_TURN;
                changed = true;
            }
            boolean awaited = stop.isAwaited();
            boolean isDue = awaited && (due.isEmpty() || stop.turn == Turn.OVERTAKEN);
            // Having driven by a stop on the way to an earlier one says nothing.
            stop.approach = stop.approach.withClosest(
                    isDue ? Math.min(stop.approach.closestM(), stop.metresFrom(here)) : Approach.UNMEASURED);
            if (isDue) {
                due.add(stop);
            } else if (awaited && following == null) {
                following = stop;
            }
        }
        for (TrackedStop stop : due) {
            if (following == null || !isLeftBehind(stop, following, here)) {
                break;
            }
            stop.turn = Turn.SKIPPED;
            stop.naming = null;
            changed = true;
        }
        return changed;
    }

    private static boolean isLeftBehind(TrackedStop due, TrackedStop following, Position here) {
        double metres = due.metresFrom(here);
        double recededM = Math.min(metres, Approach.UNMEASURED) - due.approach.closestM();
        boolean passed = due.approach.closestM() <= Approach.PASSING_M;
        boolean nearerToFollowing = following.metresFrom(here) < metres;
        if (due.turn == Turn.OVERTAKEN || (passed && nearerToFollowing)) {
            return recededM > RECEDED_M;
        }
        return (passed || nearerToFollowing) && recededM > FAR_RECEDED_M;
    }
}
