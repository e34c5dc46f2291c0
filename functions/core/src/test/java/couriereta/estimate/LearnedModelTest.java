package couriereta.estimate;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.route.Delivery;
import couriereta.route.Plan;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import couriereta.route.Vehicle;
import couriereta.route.Visit;
import couriereta.settings.Settings;
import couriereta.testing.Samples;
import couriereta.trees.Forest;
import couriereta.trees.Tree;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnedModelTest {
    private static final EtaRules RULES = Settings.from(Map.of()).eta();
    private static final Delivery NEAR = Samples.stop("near", northOfStart(2000), 900, "c", 1);

    /** It has seen the sample door's surroundings, routes of up to 4 km, and no vehicle types. */
    private static final TrainingRange SEEN =
            new TrainingRange(Set.of(new TrainingRange.Cell(404, -37)), Map.of(Input.ROUTE_KM, 4f), Set.of(-1f));

    @Test
    void treesScaleTheEstimateAndGiveItsRange() {
        double unlearned = minutesTo(rows(Calibration.NONE, NEAR).get(0).arrival());

        Arrival learned = rows(scaling(3), NEAR).get(0).forecast().arrival();

        assertThat(minutesTo(learned.likely())).isCloseTo((unlearned + 2) * 3 - 2, within(0.01));
        assertThat(minutesTo(learned.latest())).isCloseTo((unlearned + 2) * 6 - 2, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"7900, true", "8100, false"})
    void routeFarLongerThanAnySeenIsLeftToTheEstimator(double metres, boolean learned) {
        Delivery far = Samples.stop("far", northOfStart(metres), 900, "c", 1);

        assertThat(rows(scaling(3), far).equals(rows(Calibration.NONE, far))).isNotEqualTo(learned);
    }

    @Test
    void unseenVehicleIsLeftToTheEstimator() {
        Delivery walked = NEAR.withDetails(new StopDetails(null, null, null, null, Vehicle.FOOT, null));

        assertThat(rows(scaling(3), walked)).isEqualTo(rows(Calibration.NONE, walked));
    }

    @Test
    void unseenStopStillComesAfterTheLearnedOneBeforeIt() {
        Delivery far = Samples.stop("far", northOfStart(9000), 900, "c", 2);
        List<EtaRow> unlearned = rows(Calibration.NONE, NEAR, far);

        List<EtaRow> learned = rows(scaling(5), NEAR, far);

        assertThat(Duration.between(learned.get(0).arrival(), learned.get(1).arrival()))
                .isEqualTo(Duration.between(
                        unlearned.get(0).arrival(), unlearned.get(1).arrival()));
    }

    @Test
    void anotherTownIsUnseen() {
        float[] inputs = new float[Input.values().length];
        inputs[Input.VEHICLE_KMH.place()] = -1;
        inputs[Input.DOOR_LON.place()] = -3.65f;

        inputs[Input.DOOR_LAT.place()] = 40.59f;
        assertThat(SEEN.covers(inputs)).isTrue();
        inputs[Input.DOOR_LAT.place()] = 40.61f;
        assertThat(SEEN.covers(inputs)).isFalse();
    }

    private static Calibration scaling(double factor) {
        return Calibration.of(
                null,
                Map.of(),
                ZoneOffset.UTC,
                new LearnedModel(
                        RULES.urbanFactor(),
                        RULES.doorTime(),
                        NOON,
                        SEEN,
                        times(factor / 2),
                        times(factor),
                        times(factor * 2),
                        Map.of()));
    }

    private static Forest times(double factor) {
        return new Forest(0, List.of(new Tree.Leaf((float) Math.log(factor))));
    }

    private static List<EtaRow> rows(Calibration calibration, Delivery... stops) {
        Plan plan = new Plan(
                List.of(),
                Stream.of(stops)
                        .map(stop -> List.of(new Stop(stop, Visit.NONE)))
                        .toList());
        return new Scorer(RULES, calibration)
                .score(plan, Samples.sighting("c", null, 0), Habits.NONE, Reception.GOOD, id -> null, NOON);
    }

    private static double minutesTo(Instant time) {
        return Duration.between(NOON, time).toMillis() / 60_000.0;
    }
}
