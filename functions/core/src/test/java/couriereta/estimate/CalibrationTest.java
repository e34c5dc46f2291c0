package couriereta.estimate;

import static couriereta.testing.Samples.DOOR;
import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.Calibration.Distance;
import couriereta.estimate.Calibration.Factors;
import couriereta.estimate.Calibration.Zone;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationTest {
    private static final Calibration LEARNED = new Calibration(
            1.3,
            Map.of("old town", new Zone(2, 1.5), "plain", new Zone(1.4, 1)),
            ZoneId.of("Europe/Madrid"),
            IntStream.range(0, 24).mapToObj(hour -> hour == 14 ? 2.0 : 1.0).toList(),
            List.of(new Distance(3, Factors.NONE), new Distance(5, new Factors(3, 0.5, 2))),
            null);

    @Test
    void urbanFactorIsTheZonesThenTheFleetsThenTheSettings() {
        assertThat(LEARNED.urbanFactor("old town", 1.4)).isEqualTo(2);
        assertThat(LEARNED.urbanFactor("new", 1.4)).isEqualTo(1.3);
        assertThat(Calibration.NONE.urbanFactor("old town", 1.4)).isEqualTo(1.4);
    }

    @ParameterizedTest
    @CsvSource({"Chamber\u00ed, Chamberi\u0301", "Chamberi\u0301, Chamber\u00ed"})
    void zoneIsFoundHoweverItsAccentsAreStored(String inTheFile, String inTheOrders) {
        Calibration learned = Calibration.of(1.3, Map.of(inTheFile, new Zone(2, 1.5)), ZoneId.of("UTC"), null);

        assertThat(learned.urbanFactor(inTheOrders, 1.4)).isEqualTo(2);
        assertThat(learned.factors(inTheOrders, NOON, 1).time()).isEqualTo(1.5);
        assertThat(learned.urbanFactor("Chamberi", 1.4)).isEqualTo(1.3);
    }

    @Test
    void zoneAndLocalHourMultiply() {
        assertThat(LEARNED.factors("old town", NOON, 1).time()).isEqualTo(3);
        assertThat(LEARNED.factors("old town", NOON.minusMillis(1), 1).time()).isEqualTo(1.5);
        assertThat(LEARNED.factors("new", NOON, 1).time()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 1, 1", "3, 1, 1, 1", "4, 2, 0.75, 1.5", "5, 3, 0.5, 2", "80, 3, 0.5, 2"})
    void distancesAreInterpolated(double km, double time, double earliest, double latest) {
        assertThat(LEARNED.factors("new", NOON.minusSeconds(1), km)).isEqualTo(new Factors(time, earliest, latest));
    }

    @Test
    void adaptiveScalesItsTimes() {
        Travel plain = new AdaptiveEstimator(1.4, Duration.ZERO, Calibration.NONE, Priors.WEAK).travel(leg("plain"));
        Travel corrected = new AdaptiveEstimator(1.4, Duration.ZERO, LEARNED, Priors.WEAK).travel(leg("plain"));

        assertThat(corrected.likely().toMillis()).isCloseTo(2 * plain.likely().toMillis(), within(1L));
        assertThat(corrected.latest().toMillis()).isCloseTo(2 * plain.latest().toMillis(), within(1L));
    }

    @Test
    void classicTakesTheUrbanFactorAndNothingElse() {
        Travel travel = new ClassicEstimator(1.4, 5, Duration.ZERO, LEARNED).travel(leg("old town"));

        assertThat(travel.likely().toSeconds()).isEqualTo(600);
    }

    private static Leg leg(String zone) {
        return new Leg(START, DOOR, zone, NOON, 24, Pace.start(START, 24.0), null, Habits.NONE, true, false);
    }
}
