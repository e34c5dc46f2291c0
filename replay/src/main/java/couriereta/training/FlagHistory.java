package couriereta.training;

import java.time.Instant;

/** What one delivery's at-risk flag did, over the looks that had an ETA. */
final class FlagHistory {
    private final Completed completed;
    private final Instant since;
    private boolean flagged;
    private int flips;
    private double warningMinutes;

    FlagHistory(Look first) {
        completed = first.completed();
        since = first.at();
        flagged = first.row().isAtRisk();
    }

    void add(Look look) {
        flips += flagged == look.row().isAtRisk() ? 0 : 1;
        flagged = look.row().isAtRisk();
        double ahead = Minutes.between(look.at(), completed.delivery().promise());
        if (ahead > 0) {
            warningMinutes = flagged ? Math.max(warningMinutes, ahead) : 0;
        }
    }

    Completed completed() {
        return completed;
    }

    /** The first look. */
    Instant since() {
        return since;
    }

    int flips() {
        return flips;
    }

    /** For how long the flag had been up without a break when the promise passed. A flag that fell was no warning. */
    double warningMinutes() {
        return warningMinutes;
    }
}
