package couriereta.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Problem;
import couriereta.estimate.Signal;
import couriereta.testing.Samples;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WrongClockTest {
    private final Handset phone = Handset.boundFor(9000);

    @ParameterizedTest
    @CsvSource({"30, ", "31, CLOCK", "240, CLOCK", "7200, CLOCK", "200000, CLOCK", "-30, ", "-31, CLOCK", "-3600, CLOCK"
    })
    void clockThatIsSteadilyOverThirtySecondsOffIsAProblem(double delaySeconds, Problem expected) {
        phone.delaySeconds = delaySeconds;

        assertThat(phone.ride(0, 120).problem()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(doubles = {45, 240, 7200})
    void slowClockMakesNoEtaEarlierAndNoSignalLost(double delaySeconds) {
        phone.delaySeconds = delaySeconds;
        EtaRow honest = Handset.boundFor(9000).ride(0, 600).row();

        phone.ride(0, 600).pipeline.watch();

        assertThat(phone.row().signal()).isEqualTo(Signal.LIVE);
        assertThat(phone.row().arrival()).isCloseTo(honest.arrival(), within(20, ChronoUnit.SECONDS));
    }

    @Test
    void historyKeepsThePhonesOwnTimeAndAResendIsStillADuplicate() {
        phone.delaySeconds = 240;
        phone.ride(0, 100);
        phone.delaySeconds = 242;

        phone.send(92, 450, 18.0);

        assertThat(phone.total.duplicate()).isEqualTo(1);
        assertThat(phone.pipeline.memory.history)
                .last()
                .extracting(entry -> entry.fix().eventTime())
                .isEqualTo(Samples.at(-150));
    }

    @Test
    void slowClockShowsThroughAJitteryNetwork() {
        for (int second = 0; second < 300; second += 10) {
            int jitter = second * 7 % 9;
            phone.delaySeconds = 120 + jitter;
            phone.send(second + jitter, 5 * second, 18.0);
        }

        assertThat(phone.problem()).isEqualTo(Problem.CLOCK);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 5, 8})
    void backlogIsNoWrongClockHoweverSlowlyItDrains(double secondsBetweenReceipts) {
        for (int sent = 0; sent < 60; sent++) {
            double receivedAt = 900 + sent * secondsBetweenReceipts;
            phone.delaySeconds = receivedAt - 10 * sent;
            phone.send(receivedAt, 50 * sent, 18.0);
        }

        assertThat(phone.everHad(Problem.CLOCK)).isFalse();
    }

    /** As it drains, the backlog's delay passes through that of the fix before it. */
    @ParameterizedTest
    @CsvSource({"5, 0", "1, 0", "5, 0.2"})
    void backlogAfterOneFixThatWasHeldUpIsNoWrongClock(int interval, double secondsBetweenReceipts) {
        phone.delaySeconds = 45;
        phone.send(45, 0, 54.0);
        for (int taken = interval; taken <= 95; taken += interval) {
            double receivedAt = 95 + secondsBetweenReceipts * taken / interval;
            phone.delaySeconds = receivedAt - taken;
            phone.send(receivedAt, 15 * taken, 54.0);

            assertThat(phone.row().sighting().eventTime()).isEqualTo(Samples.at(taken));
        }

        assertThat(phone.everHad(Problem.CLOCK)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(doubles = {30, 120})
    void slowClockOfAPhoneThatUploadsInBurstsIsFound(double secondsBetweenUploads) {
        for (int taken = 2; taken <= 600; taken += 2) {
            double receivedAt = Math.ceil(taken / secondsBetweenUploads) * secondsBetweenUploads;
            phone.delaySeconds = 240 + receivedAt - taken;
            phone.send(receivedAt, 5 * taken, 18.0);
        }

        assertThat(phone.problem()).isEqualTo(Problem.CLOCK);
        assertThat(phone.row().sighting().eventTime()).isEqualTo(Samples.at(600));
        // Delays within 5 s of each other count as the same.
        assertThat(phone.rowMetres()).isCloseTo(3000, within(5 * 5.0));
    }

    @Test
    void phoneThatUploadsEveryTwoMinutesHasNoWrongClock() {
        for (int taken = 10; taken <= 1200; taken += 10) {
            double receivedAt = Math.ceil(taken / 120.0) * 120;
            phone.delaySeconds = receivedAt - taken;
            phone.send(receivedAt, 5 * taken, 18.0);
        }

        assertThat(phone.everHad(Problem.CLOCK)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(doubles = {240, -3600})
    void problemEndsWhenTheClockIsSet(double delaySeconds) {
        phone.delaySeconds = delaySeconds;
        phone.ride(0, 100);
        phone.delaySeconds = 1;

        phone.ride(100, 110);
        assertThat(phone.row().sighting().eventTime()).isEqualTo(Samples.at(99));
        assertThat(phone.ride(110, 150).problem()).isNull();
    }

    @Test
    void unassignedDeliveryThatOnlyRejectedFixesNameShowsTheProblemUntilThePhoneFallsSilent() {
        Handset fast = new Handset(Samples.delivery("A", 7200));
        fast.naming = "A";
        fast.delaySeconds = -45;

        assertThat(fast.ride(0, 60).pipeline.watch().byProblem()).containsEntry(Problem.CLOCK, 1L);
        assertThat(fast.problem()).isEqualTo(Problem.CLOCK);
        fast.pipeline.watch(700);
        assertThat(fast.problem()).isNull();
    }

    @Test
    void clockThatIsSetBackDuringTheShiftIsFoundToo() {
        phone.ride(0, 300).delaySeconds = 3600;

        assertThat(phone.ride(300, 400).problem()).isEqualTo(Problem.CLOCK);
        assertThat(phone.rowMetres()).isCloseTo(1950, within(1.0));
    }
}
