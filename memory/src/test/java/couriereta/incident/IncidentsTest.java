package couriereta.incident;

import static couriereta.notify.EventType.INCIDENT_CLOSED;
import static couriereta.notify.EventType.INCIDENT_OPENED;
import static couriereta.notify.EventType.INCIDENT_WORSENED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.RiskCause;
import couriereta.estimate.RiskLevel;
import couriereta.notify.EventType;
import couriereta.notify.IncidentNews;
import couriereta.route.Delivery;
import couriereta.testing.Details;
import couriereta.testing.Round;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncidentsTest {
    private static final Delivery CALM = Shift.stop("calm", 4000, 2);

    private static Delivery due(double seconds) {
        return Samples.stop("a", Samples.northOfStart(3000), seconds, "c", 1);
    }

    private static List<EventType> told(Shift shift) {
        return shift.pipeline.incidents().stream().map(IncidentNews::type).toList();
    }

    @Test
    void breakdownIsOneIncidentHoweverManyStopsItMakesLate() {
        Shift shift = new Round(20, 900).serve(2, 180).shift.driveTo(750).stand(2400);

        List<IncidentNews> news = shift.pipeline.incidents();
        assertThat(news)
                .extracting(IncidentNews::type, IncidentNews::subject)
                .hasSizeBetween(2, 3)
                .startsWith(tuple(INCIDENT_OPENED, "c"))
                .endsWith(tuple(INCIDENT_WORSENED, "c"));
        assertThat(news)
                .extracting(IncidentNews::level)
                .isSorted()
                .doesNotHaveDuplicates()
                .endsWith(RiskLevel.CRITICAL);
        assertThat(news).extracting(one -> one.incident().cause()).containsOnly(RiskCause.STANDING);

        shift.pipeline.watch();
        Incident incident =
                List.copyOf(shift.pipeline.memory.incidents.values()).get(0);
        assertThat(incident.deliveries()).hasSize(18);
        assertThat(incident.deliveries().stream().map(id -> shift.row(id).level()))
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @ParameterizedTest
    @CsvSource({"90, 0", "95, 1"})
    void stopThatLooksSkippedIsGivenTimeForItsOrderToClose(double seconds, int incidents) {
        Shift shift = new Shift(
                Samples.stop("a", Samples.northOfStart(1020), 1500, "c", 1),
                Shift.stop("b", 1400, 2),
                Shift.stop("far", 20_000, 3));

        shift.naming("a").driveTo(900).stand(30).naming("b").stand(seconds);

        assertThat(shift.row("a").level()).isEqualTo(RiskLevel.CRITICAL);
        assertThat(told(shift)).hasSize(incidents);
    }

    @Test
    void courierWhoIsStuckAtADoorIsStanding() {
        Shift shift = new Round(20, 900).shift.driveTo(300).stand(2400);

        assertThat(shift.pipeline.incidents())
                .last()
                .returns(RiskCause.STANDING, news -> news.incident().cause());
    }

    @Test
    void itClosesOnceNothingIsLeftToSaveAndItCanGetNoWorse() {
        assertThat(told(new Shift(due(60)).driveTo(30).silentMinutes(15)))
                .startsWith(INCIDENT_OPENED)
                .endsWith(INCIDENT_CLOSED);
    }

    @Test
    void overdueStopHidesNoBreakdown() {
        Shift shift = new Shift(
                Samples.stop("a", Samples.northOfStart(12_000), 60, "c", 1),
                Samples.stop("b", Samples.northOfStart(12_300), 3000, "c", 2));

        shift.driveTo(1200).stand(2000);

        assertThat(shift.pipeline.incidents())
                .filteredOn(news -> news.type() == INCIDENT_OPENED)
                .map(news -> news.incident().cause())
                .hasSize(2)
                .endsWith(RiskCause.STANDING);
    }

    @Test
    void slowCourierIsBehindAndNeverQueued() {
        assertThat(new Round(30, 900).serve(8, 420).shift.pipeline.incidents())
                .isNotEmpty()
                .extracting(one -> one.incident().cause())
                .containsOnly(RiskCause.BEHIND);
    }

    @Test
    void seriousRiskWithLittleTimeLeftOpensAtOnce() {
        assertThat(told(new Shift(due(60)).driveTo(30))).containsExactly(INCIDENT_OPENED);
    }

    @ParameterizedTest
    @CsvSource({"85, 0", "90, 1"})
    void slightRiskMustOutlastARedLight(double seconds, int opened) {
        Shift shift = new Shift(Map.of("ETA_HIGH_OVER_MINUTES", "14"), due(300)).driveTo(30);
        assertThat(shift.row("a").level()).isEqualTo(RiskLevel.MEDIUM);

        shift.driveTo(30 + 6 * seconds).orders(due(7200)).driveTo(1500);

        assertThat(told(shift)).hasSize(opened);
    }

    @Test
    void stopThatIsPastSavingOpensNone() {
        assertThat(told(new Shift(due(-60)).driveTo(1500))).isEmpty();
    }

    @Test
    void itClosesAtOnceWhenItsStopsAreGivenAway() {
        Shift shift = new Shift(due(60), CALM).driveTo(30).orders(due(7200).assignedTo("other"), CALM);

        assertThat(told(shift)).containsExactly(INCIDENT_OPENED, INCIDENT_CLOSED);
        assertThat(shift.pipeline.memory.incidents).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"14, 1", "15, 2"})
    void itClosesOnceItsStopsHaveBeenWellForAWhile(int minutes, int events) {
        Shift shift = new Shift(due(60)).driveTo(30).orders(due(12_000)).silentMinutes(minutes);

        assertThat(told(shift)).hasSize(events).startsWith(INCIDENT_OPENED);
    }

    @Test
    void laterTroubleIsAnotherIncident() {
        Shift shift = new Shift(due(60))
                .driveTo(30)
                .orders(due(12_000))
                .silentMinutes(16)
                .orders(due(1000));

        assertThat(shift.pipeline.incidents())
                .filteredOn(one -> one.type() == INCIDENT_OPENED)
                .map(one -> one.incident().id())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, -200})
    void stopsExpectedAfterTheShiftAreAnIncidentThoughNoneIsAtRisk(int shiftEnd) {
        Shift shift = new Shift(due(1800).withDetails(Details.shift(-20_000, shiftEnd))).driveTo(600);

        assertThat(shift.row("a").isAtRisk()).isFalse();
        assertThat(shift.pipeline.incidents())
                .map(IncidentNews::incident)
                .extracting(Incident::cause, Incident::deliveries)
                .containsExactly(tuple(RiskCause.SHIFT_END, List.of("a")));
    }

    @Test
    void incidentDoesNotTakeInStopsThatAreExpectedWellBeforeTheShiftEnds() {
        IntFunction<Shift> endingAt = end -> new Shift(IntStream.rangeClosed(1, 80)
                        .mapToObj(n -> Samples.stop(
                                        "s" + n, Samples.northOfStart(3000 + 200 * n), n == 1 ? 400 : 40_000, "c", n)
                                .withDetails(Details.shift(-600, end)))
                        .toArray(Delivery[]::new))
                .driveTo(1200);
        Instant lastStop = endingAt.apply(50_000).row("s80").arrival();

        Shift shift =
                endingAt.apply((int) Duration.between(Samples.NOON, lastStop).toSeconds() + 2700);

        assertThat(shift.pipeline.watch().openIncidents()).isOne();
        assertThat(shift.pipeline.memory.stores().incidents().scan().items().values())
                .flatMap(Incident::deliveries)
                .containsExactly("s1");
    }

    @Test
    void unassignedStopIsAnIncidentOfItsOwnUntilItGetsACourier() {
        Shift shift = new Shift(due(1500).assignedTo(null)).silentMinutes(12);
        assertThat(shift.pipeline.watch().openIncidents()).isOne();

        shift.driveTo(2700).orders(due(1500)).driveTo(2900).silence(10);

        assertThat(shift.pipeline.incidents())
                .extracting(
                        IncidentNews::type,
                        IncidentNews::subject,
                        one -> one.incident().cause())
                .containsExactly(
                        tuple(INCIDENT_OPENED, "a", RiskCause.NO_COURIER),
                        tuple(INCIDENT_CLOSED, "a", RiskCause.NO_COURIER));
    }

    @Test
    void batchThatNamesNothingDoesNotCloseTheIncidentOfAnUnassignedStop() {
        Shift shift = new Shift(due(60).assignedTo(null))
                .naming("a")
                .driveTo(30)
                .naming()
                .driveTo(60)
                .naming("a")
                .driveTo(90);

        assertThat(told(shift)).containsExactly(INCIDENT_OPENED);
    }

    @Test
    void watchMakesUpForAWriteOrARemovalThatACrashLost() {
        Shift shift = new Shift(due(60)).driveTo(30);
        Map<String, Incident> stored = shift.pipeline.memory.incidents;
        Map<String, Incident> written = Map.copyOf(stored);

        stored.clear();
        shift.silence(10);
        assertThat(stored).containsOnlyKeys(written.keySet());

        shift.orders();
        stored.putAll(written);
        shift.silence(10);
        assertThat(stored).isEmpty();
    }
}
