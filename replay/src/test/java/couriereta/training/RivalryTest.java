package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Arrival;
import couriereta.estimate.Calibration;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Forecast;
import couriereta.estimate.Scorer;
import couriereta.notify.Outcome;
import couriereta.reports.Verdict;
import couriereta.testing.Samples;
import couriereta.warnings.ShiftFigures;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RivalryTest {
    private static final EtaRow ROW = new Scorer(Shift.SETTINGS.eta(), Calibration.NONE)
            .straightTo(Samples.delivery("d", 900), Samples.sighting("c", "d", 0), null, Shift.NOON);
    private static final Contender NONE = contender(5, 40, 20, 5, 80);

    @Test
    void gainFarAheadDoesNotMakeUpForWorseEtasNearTheDoor() {
        Rivalry rivalry = new Rivalry(contender(5.8, 20, 20, 5, 80), NONE);

        assertThat(rivalry.cutsTheError()).isTrue();
        assertThat(rivalry.objections()).containsExactly("its ETAs of 5 to 15 min are further off than with no model");
        assertThat(new Rivalry(contender(5.7, 20, 20, 5, 80), NONE).objections())
                .isEmpty();
    }

    @ParameterizedTest(name = "{0} right and {1} false")
    @CsvSource({"20, 5, true", "20, 6, false", "22, 6, false", "23, 6, true", "19, 2, true"})
    void eachFurtherFalseIncidentMustBringThreeRightOnes(int right, int wrong, boolean better) {
        assertThat(new Rivalry(contender(4, 20, right, wrong, 80), NONE)
                        .objections()
                        .isEmpty())
                .isEqualTo(better);
    }

    @ParameterizedTest(name = "{0} right, {1} false, {2} caught")
    @CsvSource({"18, 5, 70, true", "18, 5, 69, false", "18, 2, 69, true"})
    void missedStopsMustBeMadeUpForByFewerFalseAlarms(int right, int wrong, int caught, boolean better) {
        assertThat(new Rivalry(contender(4, 20, right, wrong, caught), NONE)
                        .objections()
                        .isEmpty())
                .isEqualTo(better);
    }

    @ParameterizedTest(name = "{0} min off, {1} right and 6 false")
    @CsvSource({"25, 30, true", "27, 30, false", "25, 29, false"})
    void farSmallerErrorExcusesMoreFalseIncidentsWhileMostAreRight(double farError, int right, boolean better) {
        Rivalry rivalry = new Rivalry(contender(4, farError, right, 6, 80), contender(5, 40, 29, 3, 80));

        assertThat(rivalry.objections().isEmpty()).isEqualTo(better);
    }

    @Test
    void saysWhatItDoesToFalseAlarms() {
        assertThat(new Rivalry(contender(4, 20, 21, 10, 85), NONE).describeAlarms())
                .startsWith(
                        "It brings more false alarms: 10 false and 21 right incidents in 30 shifts, against 5 and 20");
    }

    /** It is this many minutes off when it says 10 minutes, and when it says 3 hours. There are 100 late stops. */
    private static Contender contender(double nearError, double farError, int right, int wrong, int caught) {
        Scorecard etas = new Scorecard("any");
        for (int number = 0; number < 200; number++) {
            etas.add(look(2 * number, 10, nearError));
            etas.add(look(2 * number + 1, 180, farError));
        }
        ShiftFigures.Warnings warnings =
                new ShiftFigures.Warnings(right + wrong, null, right, wrong, null, null, caught, null);
        return new Contender("no model", etas, new ShiftFigures(30, 100, warnings, warnings));
    }

    private static Look look(int number, double saidMinutes, double errorMinutes) {
        Instant truth = Shift.at(60 * (saidMinutes + errorMinutes));
        Forecast forecast =
                new Forecast(ROW.sighting(), 1, Arrival.exactly(Shift.at(60 * saidMinutes)), false, 0, null, null);
        EtaRow row = new EtaRow(
                "d",
                "c",
                "centro",
                "bakery",
                ROW.promise(),
                ROW.revision(),
                Shift.NOON,
                ROW.level(),
                ROW.signal(),
                ROW.stop(),
                forecast,
                ROW.announced());
        Verdict verdict = new Verdict(Outcome.Kind.ON_TIME, truth, Instant.MIN, "c");
        return new Look(Shift.NOON, row, new Completed(number, Samples.delivery("d", 900), truth, verdict));
    }
}
