package couriereta.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.Problem;
import couriereta.estimate.Signal;
import couriereta.fix.Fix;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoPhonesTest {
    private final Handset phones = Handset.boundFor(20_000);

    /** The rider leaves the start at 5 m/s, and the other phone lies at {@code parkedAt}. */
    private void rideWithAPhoneLeftAt(double parkedAt, int every, int offset, boolean parkedFirst, boolean withSpeed) {
        for (int second = 0; second < 900; second += every) {
            if (parkedFirst) {
                phones.send(second, parkedAt, withSpeed ? 0.0 : null);
            }
            int taken = parkedFirst ? second + offset : second;
            phones.send(taken, 5 * taken, withSpeed ? 18.0 : null);
            if (!parkedFirst) {
                phones.send(second + offset, parkedAt, withSpeed ? 0.0 : null);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, 10, 5, false, true", "0, 10, 5, true, true", "0, 10, 0, true, true", "0, 30, 15, true, false",
        "-8000, 10, 5, true, true", "-8000, 60, 30, true, true", "-8000, 5, 1, false, false", "2000, 10, 5, true, true"
    })
    void rowsFollowTheOneThatIsMoving(double parkedAt, int every, int offset, boolean parkedFirst, boolean withSpeed) {
        rideWithAPhoneLeftAt(parkedAt, every, offset, parkedFirst, withSpeed);

        assertThat(phones.problem()).isEqualTo(Problem.TWO_DEVICES);
        assertThat(phones.rowMetres()).isBetween(4200.0, 4500.0);
        assertThat(phones.row().signal()).isEqualTo(Signal.LIVE);
        assertThat(phones.total.breakersOpened()).isZero();
    }

    @Test
    void parkedPhoneThatReportsFarMoreOftenDoesNotTakeTheRows() {
        for (int second = 0; second <= 600; second++) {
            phones.send(second, second % 30 == 0 ? 5 * second : -8000, second % 30 == 0 ? 18.0 : 0);
        }

        assertThat(phones.rowMetres()).isCloseTo(3000, within(1.0));
        assertThat(phones.row().signal()).isEqualTo(Signal.LIVE);
    }

    @Test
    void courierKeepsTheRowsThroughALongHaltATunnelAndTheOtherPhonesStray() {
        rideWithAPhoneLeftAt(-8000, 10, 5, true, true);

        for (int second = 900; second < 1500; second += 10) {
            if (second < 1200) {
                phones.send(second, 4500, 0.0);
            }
            phones.send(second + 5, second == 1100 ? -8200 : -8000, 0.0);
        }

        assertThat(phones.rowMetres()).isCloseTo(4500, within(1.0));
        assertThat(phones.pipeline.memory.quarantine)
                .last()
                .extracting(Rejection::detail)
                .asString()
                .contains("second phone");
    }

    @Test
    void rowsGoOverWhenTheOtherPhoneIsTheOneThatMoves() {
        rideWithAPhoneLeftAt(-8000, 10, 5, true, true);

        for (int second = 900; second <= 1200; second += 10) {
            phones.send(second, 4500, 0.0);
            phones.send(second + 5, -8000 + 5 * (second - 900), 18.0);
        }

        assertThat(phones.rowMetres()).isCloseTo(6500, within(1.0));
    }

    @Test
    void problemEndsThreeMinutesAfterTheSecondPhoneIsSwitchedOff() {
        rideWithAPhoneLeftAt(-8000, 10, 5, true, true);

        assertThat(phones.ride(900, 1070).problem()).isEqualTo(Problem.TWO_DEVICES);
        assertThat(phones.ride(1070, 1090).problem()).isNull();
    }

    @Test
    void twoFallsBackOnOneMastAreNoSecondPhone() {
        for (int second = 0; second < 300; second += 10) {
            phones.send(second, second == 100 || second == 130 ? -3000 : 5 * second, 18.0);
        }

        assertThat(phones.everHad(Problem.TWO_DEVICES)).isFalse();
    }

    @Test
    void threeWildFixesInOneNeighbourhoodDoNotTakeTheRowsFromACourierWhoStands() {
        Map<Integer, Integer> wild = Map.of(100, 1400, 125, 1630, 135, 1700);
        for (int second = 0; second <= 200; second += 5) {
            phones.send(second, wild.getOrDefault(second, 0), 0.0);
        }

        assertThat(phones.everHad(Problem.TWO_DEVICES)).isFalse();
        assertThat(phones.rowMetres()).isCloseTo(0, within(1.0));
        assertThat(phones.total.rejectedByReason()).isEqualTo(Map.of(Reason.JUMP, 3L));
    }

    @Test
    void backlogThatComesInBetweenLiveFixesIsNoSecondPhone() {
        for (int second = 600; second < 900; second += 5) {
            phones.delaySeconds = 1;
            phones.send(second, 20 * second, null);
            phones.delaySeconds = 600;
            phones.send(second + 1, 20 * (second - 598), null);
        }

        assertThat(phones.everHad(Problem.TWO_DEVICES)).isFalse();
    }

    @Test
    void retriedBatchRejectsTheSameFixes() {
        rideWithAPhoneLeftAt(0, 10, 5, true, true);
        Fix[] batch = {phones.fix(900, 0, 0.0), phones.fix(905, 4525, 18.0)};

        assertThat(List.of(phones.pipeline.send(batch), phones.pipeline.send(batch)))
                .allSatisfy(report -> assertThat(report.rejectedByReason()).isEqualTo(Map.of(Reason.JUMP, 1L)));
    }
}
