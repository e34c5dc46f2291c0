package couriereta.estimate;

import static couriereta.testing.Shift.stop;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.route.Vehicle;
import couriereta.testing.Details;
import couriereta.testing.Shift;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VehicleTest {

    @ParameterizedTest
    @CsvSource({
        "adaptive, FOOT, 20, 28",
        "adaptive, BIKE, 7, 11",
        "adaptive, VAN, 5, 9",
        "classic, FOOT, 24, 28",
        "classic, MOTORBIKE, 4, 5"
    })
    void courierWhoHasNotMovedYetIsTimedByTheirVehicle(String estimator, Vehicle vehicle, double least, double most) {
        Shift shift =
                new Shift(Map.of("ETA_ESTIMATOR", estimator), stop("a", 1500, 1).withDetails(Details.by(vehicle)));

        assertThat(shift.stand(5).minutesTo("a")).isBetween(least, most);
    }

    @Test
    void ownPaceTakesOverFromTheVehiclesAndOutlastsARedLight() {
        Shift shift = new Shift(stop("a", 9000, 1).withDetails(Details.by(Vehicle.FOOT)));

        // On a scooter: 4.5 km at 18 km/h are 15 minutes in a straight line.
        assertThat(shift.goTo(4500, 5).minutesTo("a")).isBetween(15.0, 23.0);
        assertThat(shift.stand(45).goTo(4550, 5).minutesTo("a")).isBetween(15.0, 23.0);
    }
}
