package couriereta.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.route.Vehicle;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfileTest {
    @Test
    void tenCouriersHaveEveryVehicle() {
        assertThat(fleetOf(10)).map(Profile::vehicle).containsOnly(Vehicle.values());
    }

    @Test
    void phonesThatNameDeliveriesAreInEveryDistrictAndVehicle() {
        List<Profile> naming =
                fleetOf(60).stream().filter(Profile::namesDeliveries).toList();

        assertThat(naming).hasSize(15).map(Profile::district).containsAll(District.ALL);
        assertThat(naming).map(Profile::vehicle).containsOnly(Vehicle.values());
    }

    @Test
    void noPhoneNamesABadDestination() {
        assertThat(fleetOf(1_000))
                .filteredOn(Profile::holdsBadDestination)
                .hasSizeBetween(10, 25)
                .noneMatch(Profile::namesDeliveries);
    }

    private static List<Profile> fleetOf(int couriers) {
        var shape = new FleetShape(couriers, 4, 5, 1);
        return IntStream.range(0, couriers)
                .mapToObj(index -> Profile.of(index, shape))
                .toList();
    }
}
