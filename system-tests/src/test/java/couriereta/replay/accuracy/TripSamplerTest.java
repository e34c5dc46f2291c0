package couriereta.replay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The courier rides 3 km in 600 s, and so is within 75 m of the door from about 600 s. */
class TripSamplerTest {
    @TempDir
    Path folder;

    private Shift shift;

    @BeforeEach
    void start() {
        shift = new Shift(folder).ride("C", 0, 600, 3, 0);
    }

    @Test
    void tripEndsAtTheArrivalNotAtTheDelivery() throws IOException {
        shift.stop("D", "C", 0, 0, 1500, null).ride("C", 600, 1500, 0, 0);

        assertThat(tripTo("D").arrivedAt()).isBetween(Shift.at(580), Shift.at(620));
    }

    @Test
    void courierWhoParksShortOfTheDoorArrivesOnParking() throws IOException {
        shift.stop("D", "C", -0.2, 0, 1500, null).ride("C", 600, 1500, 0, 0);

        assertThat(tripTo("D").arrivedAt()).isBetween(Shift.at(580), Shift.at(620));
    }

    @Test
    void waitAtTheDoorForAWindowIsNotTravel() throws IOException {
        shift.stop("D", "C", 0, 0, 1500, 1400).ride("C", 600, 1500, 0, 0);

        Trip trip = tripTo("D");

        assertThat(trip.arrivedAt()).isBefore(Shift.at(620));
        assertThat(trip.stop().details().windowStart()).isNull();
    }

    @Test
    void waitElsewhereForAWindowIsNotTravel() throws IOException {
        shift.stop("D", "C", -1, 0, 1700, 1400);
        shift.ride("C", 600, 1400, 0, 0).ride("C", 1400, 1600, 0, -1).ride("C", 1600, 1700, -1, -1);

        assertThat(start(tripTo("D"))).isAfterOrEqualTo(Shift.at(1400));
    }

    @Test
    void stopThatWasMadeOutOfTurnAndUnseenIsNotTravel() throws IOException {
        shift.stop("D", "C", -3, 0, 1600, null).stop("unseen", "C", 0.09, 0, 700, null);
        shift.ride("C", 600, 900, 0, 0).ride("C", 900, 1500, 0, -3).ride("C", 1500, 1600, -3, -3);

        assertThat(start(tripTo("D"))).isAfterOrEqualTo(Shift.at(700));
    }

    @Test
    void lingeringAtTheLastDoorIsNotTravel() throws IOException {
        shift.stop("first", "C", 0, 0, 660, null).stop("D", "C", -3, 0, 1900, null);
        shift.ride("C", 600, 1200, 0, 0).ride("C", 1200, 1800, 0, -3).ride("C", 1800, 1900, -3, -3);

        Trip trip = tripTo("D");

        assertThat(start(trip)).isAfter(Shift.at(1200));
        assertThat(trip.queuedMinutes()).isBetween(10.0, 12.0);
    }

    @Test
    void destinationThatTheCourierNeverNearedTeachesNothing() throws IOException {
        shift.stop("wrong town", "C", 40, 0, 600, null);

        assertThat(shift.sampledTrips()).isEmpty();
    }

    @Test
    void longTripKeepsFewMomentsFromEndToEnd() throws IOException {
        shift.stop("D", "C", -30, 0, 6600, null).ride("C", 600, 6600, 0, -30);

        Trip trip = tripTo("D");

        assertThat(trip.moments()).hasSizeBetween(12, 24);
        assertThat(trip.moments().get(trip.moments().size() - 1).drivenKm()).isGreaterThan(30);
        assertThat(trip.drivenKm()).isCloseTo(33, within(0.1));
    }

    private Trip tripTo(String id) throws IOException {
        return shift.sampledTrips().stream()
                .filter(trip -> trip.stop().id().equals(id))
                .findAny()
                .orElseThrow();
    }

    private static Instant start(Trip trip) {
        return trip.moments().get(0).sighting().eventTime();
    }
}
