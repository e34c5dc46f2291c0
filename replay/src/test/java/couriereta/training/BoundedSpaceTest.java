package couriereta.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.geo.Position;
import couriereta.notify.Outcome;
import couriereta.reports.Verdict;
import couriereta.route.Delivery;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoundedSpaceTest {
    @Test
    void histogramIsExactToTheSecondAndThenToAThousandth() {
        Histogram histogram = new Histogram();
        assertThat(histogram.quantileMinutes(0.5)).isNaN();
        for (int minutes = 1; minutes <= 1000; minutes++) {
            histogram.add(minutes * 60_000L);
        }

        assertThat(histogram.quantileMinutes(0.05)).isEqualTo(50);
        assertThat(histogram.quantileMinutes(0.9)).isCloseTo(900, within(0.9));
        assertThat(histogram.shareWithin(250)).isEqualTo(0.25);
    }

    @Test
    void sampleIsTheSameInAnyOrder() {
        DeliverySample<Integer> forward = new DeliverySample<>(10);
        DeliverySample<Integer> backward = new DeliverySample<>(10);
        for (int number = 0; number < 100; number++) {
            forward.offer(completed(number), number);
            backward.offer(completed(99 - number), 99 - number);
        }

        assertThat(forward.values()).hasSize(10).isEqualTo(backward.values());
    }

    @Test
    void examplesAreAnEvenSampleOfALongHistory(@TempDir Path folder) throws IOException {
        TrainingDataCollector collector = new TrainingDataCollector(Target.DELIVERED_AT, ZoneOffset.UTC, 200);

        new Shift(folder).trips(200, "centro", 10).teach(collector);

        assertThat(collector.examples()).hasSize(200);
        assertThat(collector.examples().stream()
                        .filter(example -> example.delivery() < 100)
                        .count())
                .isBetween(80L, 120L);
    }

    private static Completed completed(int number) {
        Delivery delivery =
                new Delivery("D" + number, new Position(40.4, -3.7), Shift.NOON, "centro", "bakery", null, null);
        return new Completed(
                number, delivery, Shift.NOON, new Verdict(Outcome.Kind.ON_TIME, Shift.NOON, Instant.MIN, null));
    }
}
