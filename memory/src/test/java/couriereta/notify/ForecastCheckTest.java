package couriereta.notify;

import static org.assertj.core.api.Assertions.assertThat;

import couriereta.estimate.Calibration;
import couriereta.estimate.EarlyForecast;
import couriereta.estimate.EtaRow;
import couriereta.estimate.RowDigest;
import couriereta.estimate.Scorer;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import couriereta.testing.Shift;
import couriereta.watch.Shard;
import couriereta.watch.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A courier rides 6 km to one door at 6 m/s, which takes 1,000 seconds. */
class ForecastCheckTest {
    private static final Delivery STOP = Shift.stop("d", 6000, 1);

    private final Shift shift = new Shift(STOP).reportingEvery(20);

    @Test
    void arrivalIsHeldAgainstTheFirstForecastOfHalfAnHourAhead() {
        Shift far = new Shift(Shift.stop("d", 30_000, 1)).reportingEvery(20);
        far.driveTo(30_000).stand(120).orders();

        EtaRow first = far.writesOf("d").stream()
                .filter(row -> row.forecast() != null
                        && !row.arrival().isAfter(row.calculatedAt().plus(EarlyForecast.MOST_AHEAD)))
                .findFirst()
                .orElseThrow();
        Notification finished = far.pipeline.finished("d");
        assertThat(far.writesOf("d").indexOf(first))
                .as("earlier ones were too far ahead")
                .isGreaterThan(1);
        assertThat(ForecastCheck.of(finished).error().toSeconds())
                .isPositive()
                .isEqualTo(Math.abs(first.arrival().getEpochSecond()
                        - finished.row().stop().arrivedAt().getEpochSecond()));
    }

    @Test
    void arrivalWithinTheRangeIsInIt() {
        shift.driveTo(100);
        Instant likely = shift.row("d").announced().early().arrival().likely();
        shift.goTo(6000, 5900.0 / Duration.between(shift.now(), likely).toSeconds())
                .stand(120)
                .orders();

        assertThat(check().inRange()).isTrue();
        assertThat(check().error()).isLessThan(Duration.ofMinutes(1));
        assertThat(check().modelled()).isFalse();
    }

    @Test
    void lastForecastAtTheDoorDoesNotHideADelay() {
        shift.driveTo(3000).stand(3600).driveTo(6000).stand(120).orders();

        assertThat(check().inRange()).isFalse();
        assertThat(check().error()).isBetween(Duration.ofMinutes(45), Duration.ofMinutes(65));
    }

    @ParameterizedTest
    @EnumSource(names = {"FAILED", "CANCELLED"})
    void stopThatWasNotMadeIsNoArrival(Closing.Kind status) {
        shift.driveTo(6000).stand(120).orders(shift.ended(STOP, status));

        assertThat(shift.pipeline.finished("d").row().announced().early()).isNotNull();
        assertThat(check()).isNull();
    }

    @Test
    void orderThatWasMerelyFoundGoneIsNoArrival() {
        shift.driveTo(1000).orders();

        assertThat(shift.outcome("d").kind()).isEqualTo(Outcome.Kind.UNKNOWN);
        assertThat(check()).isNull();
    }

    @Test
    void closingWithoutATimeSaysNothingOfTheArrival() {
        shift.driveTo(1000).orders(STOP.closed(Closing.stated(Closing.Kind.DELIVERED, null)));

        assertThat(shift.outcome("d").evidence()).isEqualTo(Outcome.Evidence.NOTICED);
        assertThat(check()).isNull();
    }

    @Test
    void stopThatWasNearFromTheStartIsNotChecked() {
        Shift near = new Shift(Shift.stop("d", 600, 1)).driveTo(600).stand(120).orders();

        assertThat(near.outcome("d").kind()).isEqualTo(Outcome.Kind.ON_TIME);
        assertThat(ForecastCheck.of(near.pipeline.finished("d"))).isNull();
    }

    @Test
    void estimatorWithoutARangeHasOnlyAnError() {
        Shift classic = new Shift(Samples.classic(), STOP)
                .reportingEvery(20)
                .driveTo(6000)
                .stand(120)
                .orders();

        assertThat(ForecastCheck.of(classic.pipeline.finished("d")).inRange()).isNull();
    }

    @Test
    void anotherCourierStartsAfresh() {
        shift.driveTo(100);
        assertThat(shift.row("d").announced().early()).isNotNull();
        shift.pipeline.send(shift.pipeline.fix("near", "none", 21, Samples.northOfStart(5500)));

        shift.orders(STOP.assignedTo("near"));
        shift.pipeline.send(shift.pipeline.fix("near", "d", 30, Samples.northOfStart(5550)));

        assertThat(shift.row("d").courierId()).isEqualTo("near");
        assertThat(shift.row("d").announced().early()).isNull();
    }

    @Test
    void neitherAnEarlyForecastNorAnotherModelIsWorthAWrite() {
        Shift van = new Shift(Shift.stop("a", 300, 1), STOP.assignedTo("c")).driveTo(30);
        Pipeline pipeline = van.pipeline;
        pipeline.watch();
        EtaRow row = van.row("d");
        int writes = pipeline.memory.rowWrites.size();

        Scorer renamed = new Scorer(pipeline.settings.eta(), Calibration.NONE, "0123abcd");
        new Watch(pipeline.settings, renamed, pipeline.memory.stores(), Shard.Runner.ONE_BY_ONE, pipeline.clock).run();

        assertThat(pipeline.memory.rowWrites).hasSize(writes);
        assertThat(row.announced().early()).isNotNull();
        assertThat(pipeline.settings
                        .rowWrites()
                        .isDue(RowDigest.of(row.with(row.announced().withoutEarlyForecast())), RowDigest.of(row), row))
                .isFalse();
    }

    @Test
    void longRouteKeepsASample() {
        Shift van = new Shift(IntStream.range(0, 100)
                        .mapToObj(n -> Shift.stop("v" + n, 5000, n))
                        .toArray(Delivery[]::new))
                .driveTo(30);

        assertThat(van.pipeline.memory.rows.values())
                .allMatch(row -> row.etaMinutes() >= 10 && row.etaMinutes() < 30)
                .filteredOn(row -> row.announced().early() != null)
                .hasSizeBetween(10, 30);
    }

    private ForecastCheck check() {
        return ForecastCheck.of(shift.pipeline.finished("d"));
    }
}
