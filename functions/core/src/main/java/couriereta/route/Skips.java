package couriereta.route;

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
    static void onTurningTo(OpenStop named, List<OpenStop> route) {
        for (OpenStop stop : route) {
            stop.turn = stop.isBefore(named) ? Turn.SKIPPED : Turn.IN_TURN;
        }
    }

    static void onArrival(OpenStop reached, List<OpenStop> route) {
        reached.pickups.forEach(pickup -> pickup.turn = Turn.SKIPPED);
        boolean inTurn = true;
        for (OpenStop stop : route) {
            if (isAwaited(stop) && stop.isBefore(reached)) {
                stop.turn = Turn.OVERTAKEN;
                inTurn = false;
            }
        }
        if (inTurn) {
            for (OpenStop stop : route) {
                stop.turn = stop.turn == Turn.OVERTAKEN ? Turn.IN_TURN : stop.turn;
            }
        }
    }

    /**
     * Goes by the courier's position alone.
     *
     * @return whether a stop was skipped, or is being returned to
     */
    static boolean onMove(List<OpenStop> route) {
        boolean changed = false;
        List<OpenStop> due = new ArrayList<>();
        OpenStop following = null;
        for (OpenStop stop : route) {
            if (stop.turn == Turn.SKIPPED && !stop.visit.hasArrived() && stop.metresAway <= Approach.PASSING_M) {
                stop.turn = Turn.IN_TURN;
                changed = true;
            }
            boolean awaited = isAwaited(stop);
            boolean isDue = awaited && (due.isEmpty() || stop.turn == Turn.OVERTAKEN);
            // Having driven by a stop on the way to an earlier one says nothing.
            stop.approach = stop.approach.withClosest(
                    isDue ? Math.min(stop.approach.closestM(), stop.metresAway) : Approach.UNMEASURED);
            if (isDue) {
                due.add(stop);
            } else if (awaited && following == null) {
                following = stop;
            }
        }
        for (OpenStop stop : due) {
            if (following == null || !isLeftBehind(stop, following)) {
                break;
            }
            stop.turn = Turn.SKIPPED;
            stop.naming = null;
            changed = true;
        }
        return changed;
    }

    private static boolean isAwaited(OpenStop stop) {
        return !stop.visit.hasArrived()
                && stop.turn != Turn.SKIPPED
                && stop.delivery.stopSequence() != null
                && !stop.lacksItsParcel();
    }

    private static boolean isLeftBehind(OpenStop due, OpenStop following) {
        double recededM = Math.min(due.metresAway, Approach.UNMEASURED) - due.approach.closestM();
        boolean passed = due.approach.closestM() <= Approach.PASSING_M;
        boolean nearerToFollowing = following.metresAway < due.metresAway;
        if (due.turn == Turn.OVERTAKEN || (passed && nearerToFollowing)) {
            return recededM > RECEDED_M;
        }
        return (passed || nearerToFollowing) && recededM > FAR_RECEDED_M;
    }
}
