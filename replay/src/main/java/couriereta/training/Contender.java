package couriereta.training;

import couriereta.warnings.ShiftFigures;

/**
 * How one way of estimating did: its ETAs, and the incidents that it would have opened.
 *
 * @param phrase what a sentence calls it
 */
record Contender(String phrase, Scorecard etas, ShiftFigures shifts) {
    double error() {
        return Measure.MEAN_ERROR_MINUTES.in(etas.all().figures());
    }

    ShiftFigures.Warnings incidents() {
        return shifts.incidents();
    }
}
