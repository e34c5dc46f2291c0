package couriereta.estimate;

import static couriereta.testing.Samples.NOON;
import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.route.Delivery;
import couriereta.route.Pauses;
import couriereta.route.Plan;
import couriereta.route.Stop;
import couriereta.route.StopDetails;
import couriereta.route.StopStatus;
import couriereta.route.StopType;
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
    private static final Delivery CLOSE = Samples.stop("close", northOfStart(1000), 900, "c", null);
    private static final Delivery FURTHER = Samples.stop("further", northOfStart(2000), 900, "c", null);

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

    @Test
    void guessedOrderGivesWayToTheModelsTimes() {
        List<EtaRow> rows = rows(nearIsSlow(true), guessed(CLOSE, FURTHER));

        assertThat(rows).extracting(EtaRow::deliveryId).containsExactly("further", "close");
        assertThat(rows).extracting(row -> row.stop().status()).containsExactly(StopStatus.NEXT, StopStatus.QUEUED);
        assertThat(rows.get(1).forecast().stopsAhead()).isOne();
        assertThat(rows.get(1).forecast().currentStop()).isEqualTo("further");
        assertThat(rows.get(1).forecast().distanceKm())
                .isGreaterThan(rows.get(0).forecast().distanceKm());
        assertThat(rows.get(1).arrival()).isAfter(rows.get(0).arrival());
    }

    @Test
    void doorsOfAChoiceAreCorrectedFromTheMeanOfTheirEstimates() {
        double mean = rows(Calibration.NONE, guessed(CLOSE, FURTHER)).stream()
                .mapToDouble(row -> minutesTo(row.arrival()))
                .average()
                .orElseThrow();

        assertThat(rows(scaling(2), guessed(CLOSE, FURTHER)))
                .hasSize(2)
                .allSatisfy(row -> assertThat(minutesTo(row.arrival())).isCloseTo((mean + 2) * 2 - 2, within(0.01)));
    }

    @Test
    void givenOrderIsKeptAndTheLaterStopWaits() {
        List<EtaRow> rows = rows(nearIsSlow(true), CLOSE, FURTHER);

        assertThat(rows).extracting(EtaRow::deliveryId).containsExactly("close", "further");
        assertThat(rows.get(1).arrival()).isEqualTo(rows.get(0).arrival());
    }

    @Test
    void modelThatLearnedToKeepAGuessedOrderKeepsIt() {
        assertThat(rows(nearIsSlow(false), guessed(CLOSE, FURTHER))).isEqualTo(rows(nearIsSlow(false), CLOSE, FURTHER));
    }

    @Test
    void dropOffWaitsForItsPickupWhateverTheTreesSay() {
        Duration service = Duration.ofMinutes(4);
        Delivery pickup = CLOSE.withDetails(new StopDetails(StopType.PICKUP, "order", null, service, null, null));
        Delivery dropOff = FURTHER.withDetails(new StopDetails(null, "order", null, null, null, null));

        List<EtaRow> rows = rows(nearIsSlow(true), guessed(pickup, dropOff));

        assertThat(rows).extracting(EtaRow::deliveryId).containsExactly("close", "further");
        assertThat(rows.get(1).arrival()).isEqualTo(rows.get(0).arrival().plus(service));
    }

    @Test
    void stopWhoseWindowOpensLaterHoldsUpNoOther() {
        Instant opens = NOON.plus(Duration.ofHours(3));
        Delivery evening = FURTHER.withDetails(new StopDetails(null, null, opens, null, null, null));

        List<EtaRow> rows = rows(nearIsSlow(true), guessed(CLOSE, evening));

        assertThat(rows).extracting(EtaRow::deliveryId).containsExactly("close", "further");
        assertThat(rows.get(1).arrival())
                .isAfterOrEqualTo(rows.get(0).arrival())
                .isAfterOrEqualTo(opens);
    }

    @Test
    void stopAfterAChoiceComesAfterAllOfIt() {
        Delivery last = Samples.stop("last", northOfStart(2600), 900, "c", null);
        Plan plan = new Plan(List.of(), doorsOf(CLOSE, FURTHER, last), Pauses.NONE, Set.of(1));

        List<EtaRow> rows = rows(nearIsSlow(true), plan);

        assertThat(rows).extracting(EtaRow::deliveryId).containsExactly("further", "close", "last");
        assertThat(rows).extracting(EtaRow::arrival).isSorted();
    }

    @Test
    void fromScansAloneTheTreesGiveTheTimeItself() {
        assertThat(minutesTo(rows(ofScans(0.5), NEAR).get(0).arrival())).isCloseTo((60 + 2) * 0.5 - 2, within(0.01));
    }

    /** The model expects the courier in three hours. */
    @ParameterizedTest
    @CsvSource({"170, true", "80, false"})
    void modelsFlagOpensAnIncidentOnlyOnClearOdds(int promiseMinutes, boolean doubtful) {
        EtaRow row = rows(ofScans(3), NEAR.withPromise(Samples.at(promiseMinutes * 60)))
                .get(0);

        assertThat(row.isAtRisk()).isTrue();
        assertThat(new Scorer(RULES, ofScans(3)).isDoubtful(row)).isEqualTo(doubtful);
    }

    private static Calibration ofScans(double factor) {
        return of(LearnedModel.Recipe.current(true, true), times(factor / 2), times(factor), times(factor * 2));
    }

    private static Calibration scaling(double factor) {
        return of(LearnedModel.Recipe.current(true, false), times(factor / 2), times(factor), times(factor * 2));
    }

    /** Its couriers leave the doors within 1.5 km until late. */
    private static Calibration nearIsSlow(boolean ordersDoors) {
        Forest trees = new Forest(
                0, List.of(new Tree.Split(Input.STRAIGHT_KM.place(), 1.5f, new Tree.Leaf(2), new Tree.Leaf(-0.5f))));
        return of(new LearnedModel.Recipe(Priors.STEADY, ordersDoors, true, false), trees, trees, trees);
    }

    private static Calibration of(LearnedModel.Recipe recipe, Forest earliest, Forest likely, Forest latest) {
        return Calibration.of(
                null,
                Map.of(),
                ZoneOffset.UTC,
                new LearnedModel(
                        recipe, RULES.urbanFactor(), RULES.doorTime(), NOON, SEEN, earliest, likely, latest, Map.of()));
    }

    private static Forest times(double factor) {
        return new Forest(0, List.of(new Tree.Leaf((float) Math.log(factor))));
    }

    private static Plan guessed(Delivery first, Delivery second) {
        return new Plan(List.of(), doorsOf(first, second), Pauses.NONE, Set.of(1));
    }

    private static List<List<Stop>> doorsOf(Delivery... stops) {
        return Stream.of(stops).map(stop -> List.of(new Stop(stop, Visit.NONE))).toList();
    }

    private static List<EtaRow> rows(Calibration calibration, Delivery... stops) {
        return rows(calibration, new Plan(List.of(), doorsOf(stops)));
    }

    private static List<EtaRow> rows(Calibration calibration, Plan plan) {
        return new Scorer(RULES, calibration)
                .score(plan, Samples.sighting("c", null, 0), Habits.NONE, Reception.GOOD, id -> null, NOON);
    }

    private static double minutesTo(Instant time) {
        return Duration.between(NOON, time).toMillis() / 60_000.0;
    }
}
