package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.northOfStart;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import couriereta.estimate.Habits;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A courier with twelve doors a kilometre apart, and no model. */
class LearningInTheShiftTest {
    private static final int DOORS = 12;

    private final Pipeline pipeline =
            new Pipeline(Map.of("ETA_LATER_STOP_NOISE_PERCENT", "0", "ETA_PLANNED_HOURS", "48"));
    private final List<Delivery> stops = IntStream.rangeClosed(1, DOORS)
            .mapToObj(n -> Samples.stop("d" + n, northOfStart(n * 1000), 90_000, "c", n))
            .toList();
    private int second;

    @ParameterizedTest
    @CsvSource({"120, 60", "120, 900", "600, 60", "600, 900"})
    void laterStopsComeToFollowTheCouriersOwnLegsAndDoors(int legSeconds, int doorSeconds) {
        work(8, legSeconds, doorSeconds);

        assertThat(secondsBetween("d9", "d12") / 3)
                .isCloseTo(legSeconds + doorSeconds, within(Math.max(90L, (legSeconds + doorSeconds) / 5)));
    }

    @Test
    void doorsAreLearnedFromScansAlone() {
        for (int door = 0; door <= 6; door++) {
            pipeline.clock.set(at(door * 900));
            pipeline.refresh(stops.subList(Math.max(0, door - 1), DOORS));
            pipeline.send(pipeline.fix("c", null, door * 900, northOfStart(door * 1000)));
            pipeline.refresh(stops.subList(door, DOORS));
            pipeline.watch(door * 900 + 30);
        }

        assertThat(secondsBetween("d10", "d11")).isCloseTo(900, withinPercentage(20));
    }

    @Test
    void cancelledStopFarAwayTeachesNothing() {
        work(2, 300, 300);
        Habits before = habits();

        pipeline.refresh(stops.subList(0, DOORS - 1));
        report(2500, 12);

        assertThat(habits()).isEqualTo(before);
    }

    /** The ids decide the order in which a state's stops are gone through. */
    @ParameterizedTest
    @CsvSource({"a", "b", "c", "d", "e", "f"})
    void doorIsLearnedWhenItsOrderClosesTogetherWithAnUnseenNeighbours(String neighbour) {
        Delivery next = Samples.stop("next", northOfStart(3000), 90_000, "c", 3);
        pipeline.refresh(List.of(stops.get(0), Samples.stop(neighbour, northOfStart(400), 90_000, "c", 2), next));
        IntStream.range(0, 20).forEach(step -> report(50 * step, 18));
        IntStream.range(0, 30).forEach(step -> report(1000, 0));

        pipeline.refreshAndFollow(second + 2, next);

        assertThat(habits().doors().takenSeconds()).isCloseTo(300, within(20));
    }

    @Test
    void nextShiftStartsAfresh() {
        work(3, 300, 900);
        assertThat(habits().doorsMade()).isEqualTo(3);

        second += 7 * 3600;
        pipeline.refresh(second, Samples.stop("tomorrow", northOfStart(9000), 90_000, "c", 1));
        report(4000, 12);

        assertThat(habits().doorsMade()).isZero();
        assertThat(habits().doors()).isEqualTo(Habits.Ratio.NONE);
    }

    private Habits habits() {
        return pipeline.memory.states.get("c").habits();
    }

    private long secondsBetween(String stop, String next) {
        return Duration.between(pipeline.row(stop).arrival(), pipeline.row(next).arrival())
                .toSeconds();
    }

    /** Ends a third of the way to the next door. */
    private void work(int doors, int legSeconds, int doorSeconds) {
        pipeline.refresh(stops);
        for (int door = 0; door <= doors; door++) {
            for (int gone = 0; gone < (door < doors ? legSeconds : legSeconds / 3); gone += 10) {
                report(door * 1000 + 1000.0 * gone / legSeconds, 3600.0 / legSeconds);
            }
            for (int stood = 0; door < doors && stood < doorSeconds; stood += 10) {
                report(door * 1000 + 1000, 0);
            }
        }
    }

    private void report(double metres, double kmh) {
        second += 10;
        pipeline.send(Samples.fix(pipeline.nextReceipt(second + 1), "c", null, at(second), northOfStart(metres), kmh));
    }
}
