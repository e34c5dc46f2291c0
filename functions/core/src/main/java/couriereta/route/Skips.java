package couriereta.route;

import java.util.List;

/** Tells which stops a courier has moved on from without reaching them. */
final class Skips {
    /** A courier who is this much further from a stop than they once were is not looking for a parking place. */
    private static final double RECEDED_M = 300;

    /** Further than a river or a one-way system usually sends anyone the wrong way. */
    private static final double FAR_RECEDED_M = 1500;

    private static final double PASSED_BY_M = 150;

    private Skips() {}

    /** The phone has turned to {@code named}. Only what is in the route at this moment can have been passed over. */
    static void onTurningTo(OpenStop named, List<OpenStop> route) {
        for (OpenStop stop : route) {
            stop.turn = stop.isBefore(named) ? Turn.SKIPPED : Turn.IN_TURN;
        }
    }

    static void onArrival(OpenStop reached, List<OpenStop> route) {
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
                stop.closestM = StopProgress.NEVER_NEAR;
            }
        }
    }

    /**
     * Goes by the courier's position alone. {@code route} is in sequence.
     *
     * @return whether a stop was found to be skipped
     */
    static boolean onMove(List<OpenStop> route) {
        boolean found = false;
        OpenStop due = null;
        for (OpenStop following : route) {
            if (!isAwaited(following)) {
                continue;
            }
            if (due != null && !isLeftBehind(due, following)) {
                break;
            }
            if (due != null) {
                due.turn = Turn.SKIPPED;
                found = true;
            }
            due = following;
        }
        return found;
    }

    private static boolean isAwaited(OpenStop stop) {
        return !stop.visit.hasArrived() && stop.turn != Turn.SKIPPED && stop.delivery.stopSequence() != null;
    }

    private static boolean isLeftBehind(OpenStop due, OpenStop following) {
        double recededM = Math.min(due.metresAway, StopProgress.NEVER_NEAR) - due.closestM;
        if (due.turn == Turn.OVERTAKEN) {
            return recededM > RECEDED_M;
        }
        return following.metresAway < due.metresAway
                && recededM > (due.closestM <= PASSED_BY_M ? RECEDED_M : FAR_RECEDED_M);
    }
}
