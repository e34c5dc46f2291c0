package couriereta.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionTest {
    /** The series give way to the library's functions at 1.146 degrees. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 0.001, 0.5, 1.145, 1.147, 60, -1.145, -1.147})
    void distanceAlongTheEquatorOrAMeridianIsItsArc(double degrees) {
        double km = 6371 * Math.toRadians(Math.abs(degrees));
        Position origin = new Position(0, 0);

        assertThat(origin.kmTo(new Position(degrees, 0))).isCloseTo(km, withinPercentage(1e-13));
        assertThat(origin.kmTo(new Position(0, degrees))).isCloseTo(km, withinPercentage(1e-13));
    }
}
