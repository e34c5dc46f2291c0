package couriereta.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptiveEstimatorTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({"walker, 5, 1", "slow bike, 10, 2", "bike, 16, 4", "van on a motorway, 100, 40"})
    void courierWhoHoldsASpeedIsTimedByItWithinThreeMinutes(String who, double kmh, double kmLeft) {
        Ride ride = new Ride().to(kmLeft + kmh / 20, 600).go(kmh, 3);

        double straightMinutes = kmLeft / kmh * 60;
        assertThat(ride.minutesLeft()).as(who).isBetween(straightMinutes, straightMinutes * 1.45);
    }

    @Test
    void congestionLengthensTheEstimateAndWidensItsRange() {
        Ride clear = new Ride().to(3 + 50 / 9.0, 600).throughTown(50, 10);
        Ride congested = new Ride().to(3 + 18 / 9.0, 600).throughTown(18, 10);

        assertThat(congested.minutesLeft()).isGreaterThan(clear.minutesLeft() * 1.4);
        assertThat(width(congested)).isGreaterThan(width(clear).multipliedBy(3).dividedBy(2));
    }

    @Test
    void redLightAddsLittle() {
        Ride ride = new Ride().to(6, 600).throughTown(40, 6);
        double before = ride.minutesLeft();

        assertThat(ride.stand(0.75).minutesLeft()).isBetween(before, before * 1.3);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"walker, 5, 1.5", "bike, 14, 4", "van, 100, 40"})
    void stoppingBringsNoArrivalForward(String who, double kmh, double doorKm) {
        Ride ride = new Ride().to(doorKm, 600).go(kmh, 8);
        Arrival moving = ride.arrival();

        assertThat(ride.stand(2).row().arrival()).as(who).isAfter(moving.likely());
    }

    @Test
    void flagStaysDownThroughRedLightsWhenThereIsTime() {
        Ride ride = new Ride().to(4.5, 20).throughTown(40, 10);

        assertThat(ride.rows).noneMatch(EtaRow::isAtRisk);
    }

    @Test
    void flagGoesUpOnceAndStaysUpWhenThereIsNot() {
        Ride ride = new Ride().to(5, 13).throughTown(25, 12);

        assertThat(flips(ride.rows)).isLessThanOrEqualTo(1);
        assertThat(ride.rows.subList(60, ride.rows.size())).allMatch(EtaRow::isAtRisk);
    }

    @Test
    void stuckCourierIsFlaggedLongBeforeThePromiseDespiteGpsNoise() {
        Ride ride = new Ride().withGpsNoise(15).to(4, 30).throughTown(40, 5);
        assertThat(ride.stand(2).row().isAtRisk()).isFalse();

        assertThat(ride.stand(8).row().isAtRisk()).isTrue();
        assertThat(ride.stand(20).row().level()).isEqualTo(RiskLevel.CRITICAL);
    }

    @Test
    void standstillAddsNoMoreThanHalfAnHour() {
        Ride ride = new Ride().to(4, 600).throughTown(40, 5);
        double before = ride.minutesLeft();

        assertThat(ride.stand(120).minutesLeft()).isBetween(before + 15, before + 30);
    }

    @Test
    void estimateRecoversAsSoonAsTheJamEnds() {
        Ride ride = new Ride().to(5, 600).throughTown(40, 5);
        double before = ride.minutesLeft();

        assertThat(ride.stand(25).throughTown(40, 1).minutesLeft()).isCloseTo(before, withinPercentage(25));
    }

    @Test
    void courierAtTheDoorIsNotStuck() {
        Ride ride = new Ride().withGpsNoise(10).to(2.02, 20).throughTown(36, 5).stand(10);

        assertThat(ride.minutesLeft()).isLessThan(1.5);
        assertThat(ride.rows).noneMatch(EtaRow::isAtRisk);
    }

    @Test
    void courierWhoStandsAStreetAwayIsStuck() {
        assertThat(new Ride().to(2.15, 20).throughTown(36, 5).stand(10).minutesLeft())
                .isGreaterThan(10);
    }

    @Test
    void drivingAwayFromTheDoorTakesLongerThanDrivingToward() {
        Ride toward = new Ride().to(3.2, 600).throughTown(36, 3);
        Ride away = new Ride().to(0.8, 600).throughTown(-36, 3);

        assertThat(away.row().forecast().distanceKm())
                .isCloseTo(toward.row().forecast().distanceKm(), within(0.001));
        assertThat(away.minutesLeft()).isGreaterThan(toward.minutesLeft() * 1.5);
    }

    @Test
    void waitAtTheLastDoorIsNotHeldAgainstTheNextDelivery() {
        double fresh = new Ride().to(3, 600).stand(0.25).minutesLeft();
        Ride rested = new Ride().to(2, 600).throughTown(36, 5).stand(45);

        assertThat(rested.to(5, 600).stand(0.25).minutesLeft()).isCloseTo(fresh, withinPercentage(10));
    }

    @Test
    void courierStartsAfreshAfterALongBreakWithThePhoneOff() {
        double fresh = new Ride().to(3, 600).throughTown(40, 1).minutesLeft();
        Ride rested = new Ride().to(3.5, 600).go(5, 6).stand(5).switchOff(90);

        assertThat(rested.throughTown(40, 1).minutesLeft()).isCloseTo(fresh, withinPercentage(1));
    }

    @Test
    void jamCountsOnceAndNotAtEachLaterStop() {
        double moving = new Ride().to(4, 600).throughTown(40, 5).minutesOfNextLeg(4, 6);
        double stuck = new Ride().to(4, 600).throughTown(40, 5).stand(15).minutesOfNextLeg(4, 6);

        assertThat(stuck).isCloseTo(moving, withinPercentage(5));
    }

    @Test
    void bikeIsStillABikeOnItsLaterStops() {
        assertThat(new Ride().to(3, 600).go(12, 8).minutesOfNextLeg(3, 6)).isBetween(15.0, 22.0);
    }

    @Test
    void rateOfReportingHardlyMatters() {
        double often =
                new Ride().reportingEvery(1).to(6, 600).throughTown(30, 8).minutesLeft();
        double seldom =
                new Ride().reportingEvery(20).to(6, 600).throughTown(30, 8).minutesLeft();

        assertThat(seldom).isCloseTo(often, withinPercentage(5));
    }

    @Test
    void rangeAlwaysHoldsTheEstimate() {
        Ride ride = new Ride().to(3, 600).stand(2).go(-60, 1).go(5, 6).stand(12).throughTown(35, 9);

        assertThat(ride.rows).allSatisfy(row -> {
            Arrival arrival = row.forecast().arrival();
            assertThat(row.forecast().ranged()).isTrue();
            assertThat(arrival.earliest()).isBetween(row.calculatedAt(), arrival.likely());
            assertThat(arrival.latest()).isAfter(arrival.likely());
        });
    }

    private static Duration width(Ride ride) {
        return Duration.between(ride.arrival().earliest(), ride.arrival().latest());
    }

    private static long flips(List<EtaRow> rows) {
        return IntStream.range(1, rows.size())
                .filter(at -> rows.get(at).isAtRisk() != rows.get(at - 1).isAtRisk())
                .count();
    }
}
