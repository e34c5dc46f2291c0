package couriereta.pipeline;

import static couriereta.testing.Samples.DOOR;
import static couriereta.testing.Samples.START;
import static couriereta.testing.Samples.TRAVEL_SECONDS;
import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.stop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import couriereta.estimate.EtaRow;
import couriereta.estimate.RiskLevel;
import couriereta.estimate.Signal;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stops lie by turns at the door and at the start, so that every leg takes the same time. */
class RoutesTest {
    private static final Delivery FIRST = stop("first", DOOR, 3600, "c", 1);
    private static final Delivery SECOND = stop("second", START, 3600, "c", 2);
    private static final Delivery THIRD = stop("third", DOOR, 1500, "c", 3);

    private final Pipeline pipeline = new Pipeline(Samples.classic());

    @BeforeEach
    void threeStops() {
        pipeline.refresh(0, THIRD, FIRST, SECOND);
    }

    @Test
    void laterStopsAreReachedLegByLegWithThreeMinutesAtEachDoor() {
        pipeline.send(pipeline.fix("c", "first", 0, START));
        pipeline.watch(10);

        assertThat(pipeline.row("second").arrival()).isEqualTo(at(2 * TRAVEL_SECONDS + 180));
        EtaRow third = pipeline.row("third");
        assertThat(third.arrival()).isEqualTo(at(3 * TRAVEL_SECONDS + 360));
        assertThat(third.level()).isEqualTo(RiskLevel.MEDIUM);
        assertThat(third.forecast().stopsAhead()).isEqualTo(2);
        assertThat(third.forecast().distanceKm()).isCloseTo(8.406, within(0.001));
    }

    @ParameterizedTest
    @CsvSource({"59.999, 0", "60, 2"})
    void laterStopsAreWrittenOnlyWhenTheyMoveByAMinute(double heldUpSeconds, int written) {
        pipeline.send(pipeline.fix("c", "first", 0, START));
        pipeline.watch(10);
        pipeline.send(pipeline.fix("c", "first", heldUpSeconds, START));

        assertThat(pipeline.watch(70).written()).isEqualTo(written);
        assertThat(pipeline.row("second").signal()).isEqualTo(Signal.LIVE);
    }

    @Test
    void laterStopIsWrittenWhenItsLevelChanges() {
        pipeline.refresh(0, FIRST, stop("second", START, 2 * TRAVEL_SECONDS + 185, "c", 2));
        pipeline.send(pipeline.fix("c", "first", 0, START));
        pipeline.watch(5);
        pipeline.send(pipeline.fix("c", "first", 10, START));

        pipeline.watch(15);

        assertThat(pipeline.row("second").level()).isEqualTo(RiskLevel.MEDIUM);
    }

    @ParameterizedTest
    @CsvSource({"adaptive, 0", "classic, 1"})
    void timeAlreadySpentAtTheDoorHoldsUpNoLaterStopUnderAdaptive(String estimator, int written) {
        Pipeline fleet = new Pipeline(Map.of("ETA_ESTIMATOR", estimator));
        fleet.refresh(0, FIRST, SECOND);
        fleet.send(fleet.fix("c", "first", 0, DOOR), fleet.fix("c", "first", 60, DOOR));
        fleet.watch(61);
        fleet.send(fleet.fix("c", "first", 150, DOOR));

        assertThat(fleet.watch(151).written()).isEqualTo(written);
    }

    @Test
    void laterStopsSlideWithASilentCourier() {
        pipeline.send(pipeline.fix("c", "first", 0, START));
        pipeline.watch(480);

        assertThat(pipeline.row("second").signal()).isEqualTo(Signal.LOST);
        assertThat(pipeline.row("second").arrival()).isEqualTo(at(2 * TRAVEL_SECONDS + 180 + 300));
    }

    @Test
    void stopJustDeliveredIsNotQueuedAgain() {
        pipeline.send(pipeline.fix("c", "first", 0, DOOR), pipeline.fix("c", "second", 5, DOOR));
        pipeline.watch(10);

        assertThat(pipeline.row("first").arrival()).isEqualTo(at(10));
        assertThat(pipeline.row("third").arrival()).isEqualTo(at(5 + 2 * TRAVEL_SECONDS + 180));
    }

    @Test
    void skippedStopComesLast() {
        pipeline.send(pipeline.fix("c", "second", 0, DOOR));
        pipeline.watch(10);

        assertThat(pipeline.row("third").forecast().stopsAhead()).isOne();
        assertThat(pipeline.row("first").forecast().stopsAhead()).isEqualTo(2);
    }

    @Test
    void routeStartsAtTheNextStopWhenTheNamedOneIsFinished() {
        pipeline.send(pipeline.fix("c", "first", 0, DOOR));
        pipeline.refresh(5, SECOND, THIRD);
        pipeline.watch(10);

        assertThat(pipeline.row("second").arrival()).isEqualTo(at(TRAVEL_SECONDS));
    }

    @Test
    void onlyTheAssignedCourierMovesARow() {
        IngestReport report =
                pipeline.send(pipeline.fix("c", "first", 0, START), pipeline.fix("stranger", "first", 5, DOOR));
        pipeline.watch(10);

        assertThat(report.accepted()).isEqualTo(2);
        assertThat(pipeline.row("first").courierId()).isEqualTo("c");
    }

    @Test
    void reassignedRowFollowsTheNewCourierWhileTheOldOneKeepsSending() {
        Ingest unaware = pipeline.newInstance();
        pipeline.send(pipeline.fix("new", "first", 0, DOOR));
        unaware.run(List.of(pipeline.fix("c", "first", 10, START)));

        pipeline.refresh(20, stop("first", DOOR, 3600, "new", 1));
        pipeline.watch(21);
        assertThat(pipeline.row("first").sighting().eventTime())
                .as("the new courier's older fix")
                .isEqualTo(at(0));
        int writesBefore = pipeline.memory.rowWrites.size();

        for (int second = 25; second < 120; second += 15) {
            pipeline.send(pipeline.fix("new", "first", second, DOOR));
            unaware.run(List.of(pipeline.fix("c", "first", second + 1, START)));
            pipeline.watch();
        }
        assertThat(pipeline.memory.rowWrites.stream().skip(writesBefore))
                .isNotEmpty()
                .allMatch(row -> row.courierId().equals("new"));
        assertThat(pipeline.row("first").sighting().eventTime()).isEqualTo(at(115));
    }

    @Test
    void assignedCourierGetsBackARowThatAnotherHadTaken() {
        pipeline.refresh(0, Samples.delivery("open", 3600));
        pipeline.send(pipeline.fix("c", "open", 0, START));
        pipeline.send(pipeline.fix("other", "open", 19, DOOR));
        pipeline.refresh(30, stop("open", DOOR, 3600, "c", null));
        pipeline.watch(31);

        assertThat(pipeline.row("open").sighting().eventTime()).isEqualTo(at(0));
    }

    @Test
    void newRoundIsNotScoredFromTheLastOnesFix() {
        pipeline.refresh(0);
        pipeline.send(pipeline.fix("c", "done", 0, START));
        pipeline.refresh(3000, FIRST, SECOND);
        pipeline.watch(3001);

        assertThat(pipeline.memory.rows.values()).extracting(EtaRow::signal).containsExactly(Signal.NONE, Signal.NONE);
    }

    @Test
    void rowReassignedToACourierWithoutAFixShowsNoPosition() {
        pipeline.send(pipeline.fix("c", "first", 0, START));
        pipeline.refresh(5, stop("first", DOOR, 3600, "new", 1));
        pipeline.watch(10);

        assertThat(pipeline.row("first").courierId()).isEqualTo("new");
        assertThat(pipeline.row("first").signal()).isEqualTo(Signal.NONE);
    }
}
