package couriereta.recording;

import static couriereta.route.Closing.Kind.CANCELLED;
import static couriereta.route.Closing.Kind.DELIVERED;
import static couriereta.route.Closing.Kind.FAILED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.geo.Position;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Of one id. A row is told by its place in the route, which is the second at which it starts. */
class DeliveryScheduleTest {
    @Test
    void aClosedRowIsListedForAnHourAndIsNotActive() {
        DeliverySchedule schedule = schedule(row(0, 100, DELIVERED));

        assertThat(play(schedule, 0, 99, 100)).containsExactly("0 open", "", "0 delivered");
        assertThat(schedule.hasActive()).isFalse();
        assertThat(schedule.nextChange()).isEqualTo(Instant.MAX);
        assertThat(play(schedule, 3699, 3700, 3701)).containsExactly("", "removed", "");
    }

    @Test
    void aLaterRowOfTheIdIsNotRemovedWithTheClosedOne() {
        assertThat(play(schedule(row(0, 100, FAILED), row(200, 9000, null)), 0, 100, 200, 4000, 9000))
                .containsExactly("0 open", "0 failed", "200 open", "", "removed");
        assertThat(play(schedule(row(0, 100, FAILED), row(3700, 9000, null)), 0, 100, 3700))
                .containsExactly("0 open", "0 failed", "3700 open");
    }

    @ParameterizedTest
    @EnumSource(names = {"DELIVERED", "CANCELLED"})
    void aRowThatEndsAsTheNextBeginsIsAChange(Closing.Kind status) {
        assertThat(play(schedule(row(100, 200, status), row(0, 100, status)), 0, 120, 120, 240))
                .containsExactly("0 open", "100 open", "", "100 " + status.label());
    }

    @Test
    void aClosingIsSeenBeforeTheReopeningWithinOnePoll() {
        assertThat(play(schedule(row(0, 100, FAILED), row(100, 900, null)), 0, 120, 120, 120))
                .containsExactly("0 open", "0 failed", "100 open", "");
        assertThat(play(schedule(row(0, 100, CANCELLED), row(101, 900, null)), 0, 120, 120))
                .containsExactly("0 open", "0 cancelled", "101 open");
    }

    @Test
    void aLastVersionThatNoPollSawOpenStillClosesTheStop() {
        assertThat(play(schedule(row(0, 100, null), row(100, 100, DELIVERED)), 0, 120))
                .containsExactly("0 open", "100 delivered");
    }

    @Test
    void whatClosedBeforeTheFirstCallIsNotListed() {
        assertThat(play(schedule(row(0, 100, DELIVERED)), 120, 9000)).containsExactly("", "");
        assertThat(play(schedule(row(0, 100, FAILED), row(100, 900, null)), 120))
                .containsExactly("100 open");
    }

    @Test
    void aFailureCanBeShownForAWhile() {
        var schedule = new DeliverySchedule(List.of(row(0, 100, FAILED), row(100, 900, null)), Duration.ofSeconds(20));

        assertThat(play(schedule, 0, 100, 119, 120)).containsExactly("0 open", "0 failed", "", "100 open");
    }

    private static DeliverySchedule schedule(DeliverySpan... rows) {
        return new DeliverySchedule(List.of(rows));
    }

    private static DeliverySpan row(int from, int to, Closing.Kind status) {
        return new DeliverySpan(
                new Delivery("d", new Position(40, -3), Instant.EPOCH, "z", "c", null, from),
                Instant.ofEpochSecond(from),
                Instant.ofEpochSecond(to),
                status == null ? null : Closing.stated(status, null));
    }

    private static List<String> play(DeliverySchedule schedule, long... seconds) {
        return LongStream.of(seconds)
                .mapToObj(second -> schedule.advanceTo(Instant.ofEpochSecond(second)))
                .map(changes -> Stream.concat(
                                changes.put().stream()
                                        .map(row -> row.stopSequence() + " "
                                                + (row.isOpen()
                                                        ? "open"
                                                        : row.closing().kind().label())),
                                changes.removed().stream().map(id -> "removed"))
                        .collect(joining(" and ")))
                .toList();
    }
}
