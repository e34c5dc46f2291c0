package couriereta.estimate;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrivalTest {
    private static final Arrival ARRIVAL = new Arrival(at(600), at(400), at(1200));

    @ParameterizedTest
    @CsvSource({"-1, 1", "400, 0.9", "600, 0.5", "1200, 0.1"})
    void chanceAgreesWithTheRange(double promise, double chance) {
        assertThat(ARRIVAL.chanceAfter(at(promise), NOON)).isCloseTo(chance, within(1e-9));
    }

    @Test
    void rangeWidensWithEachLegByLessThanItsWorstCase() {
        Travel leg = new Travel(Duration.ofMinutes(10), Duration.ofMinutes(6), Duration.ofMinutes(16));
        Arrival first = Arrival.exactly(NOON).afterLeg(leg);
        Arrival fourth = first.afterLeg(leg).afterLeg(leg).afterLeg(leg);

        assertThat(first).isEqualTo(new Arrival(at(600), at(360), at(960)));
        assertThat(fourth.likely()).isEqualTo(at(2400));
        assertThat(fourth.latest()).isBetween(at(2400 + 2 * 360), at(2400 + 3 * 360));
    }
}
