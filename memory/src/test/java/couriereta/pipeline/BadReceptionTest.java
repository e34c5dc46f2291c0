package couriereta.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.Problem;
import couriereta.route.StopStatus;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A speed that is stuck at 0, strays, and poor accuracy. */
class BadReceptionTest {
    private final Handset phone = Handset.boundFor(6000);

    @ParameterizedTest
    @CsvSource({"1, 4", "5, 4", "15, 4", "60, 4", "5, 1.3", "5, 9"})
    void speedIsDerivedWhileThePhoneSaysZeroAndMoves(int every, double metresPerSecond) {
        Handset honest = Handset.boundFor(6000);

        for (int second = 0; second <= 600; second += every) {
            phone.send(second, metresPerSecond * second, 0.0);
            honest.send(second, metresPerSecond * second, metresPerSecond * 3.6);
        }

        assertThat(phone.row().sighting().speedKmh()).isCloseTo(metresPerSecond * 3.6, within(0.1));
        assertThat(phone.row().arrival()).isCloseTo(honest.row().arrival(), within(90, ChronoUnit.SECONDS));
    }

    @Test
    void courierWhoHasJustPulledUpHasSpeedZero() {
        phone.ride(0, 100).send(100, 500, 0.0);

        assertThat(phone.row().sighting().speedKmh()).isZero();
    }

    @Test
    void phoneStuckAtZeroArrivesWhereItHaltsAndNotWhereItPasses() {
        Handset stuck = new Handset(Shift.stop("passed", 500, 1), Shift.stop("A", 1000, 2));

        for (int second = 0; second <= 400; second += 2) {
            stuck.send(second, Math.min(1000, 3 * second), 0.0);
        }

        assertThat(stuck.pipeline.row("passed").stop().arrivedAt()).isNull();
        assertThat(stuck.row().stop().status()).isEqualTo(StopStatus.ARRIVED);
    }

    private void standUntil(int to, double metres) {
        for (int second = 0; second < to; second += 10) {
            phone.send(second, metres, 0.0);
        }
    }

    @ParameterizedTest
    @CsvSource({"70, 0, 0", "70, 70, 0", "70, 150, 0", "300, -200, 25", "120, 110, "})
    void oneOrTwoStraysDoNotEndAStandstill(double first, double second, Double speedKmh) {
        standUntil(600, 0);

        phone.send(600, first, speedKmh);
        phone.send(610, second, speedKmh);
        assertThat(phone.row().forecast().standingSince()).isEqualTo(Samples.at(-1));
        phone.send(620, 0, 0.0);
        assertThat(phone.row().forecast().standingSince()).isEqualTo(Samples.at(-1));
    }

    @Test
    void thirdFixInAnotherPlaceEndsIt() {
        standUntil(600, 0);

        for (int second = 600; second <= 620; second += 10) {
            phone.send(second, 70, 0.0);
        }

        assertThat(phone.row().forecast().standingSince()).isNull();
    }

    @Test
    void secondFixOfADepartureEndsIt() {
        standUntil(600, 0);

        phone.send(600, 60, 22.0);
        phone.send(610, 120, 22.0);

        assertThat(phone.row().forecast().standingSince()).isNull();
    }

    @Test
    void straysAtTheDoorAreNoDeparture() {
        standUntil(120, 6000);

        phone.send(120, 6350, 0.0);
        phone.send(130, 6200, 0.0);
        phone.send(140, 6000, 0.0);

        assertThat(phone.pipeline.memory.rowWrites).noneMatch(row -> row.stop().departedAt() != null);
        assertThat(phone.row().stop().status()).isEqualTo(StopStatus.ARRIVED);
    }

    @Test
    void thirdVagueFixInARowIsPoorGps() {
        phone.ride(0, 50).accuracyM = 200.0;

        assertThat(phone.ride(50, 70).problem()).isNull();
        assertThat(phone.ride(70, 80).problem()).isEqualTo(Problem.POOR_GPS);
    }

    @Test
    void phoneThatComesOutdoorsIsBelievedAtOnce() {
        phone.ride(0, 50).accuracyM = 200.0;
        phone.ride(50, 500).accuracyM = 10.0;

        phone.ride(500, 510);

        assertThat(phone.total.breakersOpened()).isZero();
        assertThat(phone.problem()).isNull();
        assertThat(phone.rowMetres()).isCloseTo(2500, within(1.0));
    }
}
