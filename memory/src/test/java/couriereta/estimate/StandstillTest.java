package couriereta.estimate;

import static couriereta.testing.Shift.stop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.route.Delivery;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import org.junit.jupiter.api.Test;

/** The courier drives for 200 s and then stands for a quarter of an hour, which the ETA must show. */
class StandstillTest {
    private static final Delivery A = stop("a", 4000, 1);
    private static final Delivery B = stop("b", 6000, 2);

    private final double stuckMinutes = new Shift(A).driveTo(1200).stand(900).minutesTo("a");

    @Test
    void standstillLengthensTheEtaAndIsShownFromItsStart() {
        Shift shift = new Shift(A, B).driveTo(1200);
        assertThat(stuckMinutes).isGreaterThan(shift.minutesTo("a") + 10);
        assertThat(shift.stand(60).row("a").forecast().standingSince()).isNull();

        assertThat(shift.stand(840).row("b").forecast().standingSince()).isBetween(Samples.at(190), Samples.at(200));
        assertThat(shift.driveTo(1300).row("b").forecast().standingSince()).isNull();
    }

    @Test
    void phoneThatAlternatesBetweenTwoStopsKeepsIt() {
        assertThat(new Shift(A, B)
                        .namingByTurns("a", "b")
                        .driveTo(1200)
                        .stand(900)
                        .minutesTo("a"))
                .isCloseTo(stuckMinutes, within(0.1));
    }

    @Test
    void phoneThatAlternatesBetweenTwoUnassignedDeliveriesKeepsIt() {
        Shift shift = new Shift(unassigned(A), unassigned(B)).namingByTurns("a", "b");

        assertThat(shift.driveTo(1200).stand(900).minutesTo("a")).isCloseTo(stuckMinutes, within(1.0));
    }

    @Test
    void phoneThatStillNamesAStopThatWasCancelledKeepsIt() {
        Shift shift =
                new Shift(stop("gone", 3000, 0), A).naming("gone").driveTo(1200).stand(600);

        assertThat(shift.orders(A).stand(300).minutesTo("a")).isCloseTo(stuckMinutes, within(0.1));
    }

    @Test
    void stopThatClosesLongAfterTheCourierPassedItKeepsIt() {
        Shift shift = new Shift(stop("passed", 300, 0), A)
                .naming("passed")
                .driveTo(1200)
                .stand(600);

        assertThat(shift.orders(A).stand(300).minutesTo("a")).isCloseTo(stuckMinutes, within(0.1));
    }

    @Test
    void waitAtADoorCountsFromWhenItsStopFinished() {
        Shift shift =
                new Shift(stop("done", 1200, 0), A).naming("done").driveTo(1200).stand(600);
        assertThat(shift.row("a").forecast().standingSince()).isNull();

        shift.orders(A).stand(900);

        assertThat(shift.row("a").forecast().standingSince()).isEqualTo(Samples.at(800));
        assertThat(shift.minutesTo("a")).isGreaterThan(20);
    }

    @Test
    void waitForAFirstStopIsNoStandstill() {
        assertThat(new Shift().stand(900).orders(A).stand(5).minutesTo("a"))
                .isCloseTo(new Shift(A).stand(5).minutesTo("a"), within(0.1));
    }

    @Test
    void stopThatWasAwayForAMinuteFindsTheCourierStillStanding() {
        Shift shift = new Shift(A)
                .driveTo(1200)
                .stand(800)
                .orders()
                .stand(60)
                .orders(A)
                .stand(40);

        assertThat(shift.minutesTo("a")).isCloseTo(stuckMinutes, within(0.1));
    }

    private static Delivery unassigned(Delivery stop) {
        return Samples.stop(stop.id(), stop.destination(), 7200, null, null);
    }
}
