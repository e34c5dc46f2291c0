package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.Signal;
import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.route.Route;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefreshTest {
    private final Pipeline pipeline = new Pipeline(Map.of());

    @BeforeEach
    void threeCached() {
        pipeline.refresh(0, delivery("same", 600), delivery("moved", 600), delivery("done", 600));
    }

    @Test
    void writesOnlyWhatChangedAndRemovesWhatIsGone() {
        RefreshReport report =
                pipeline.refresh(60, delivery("same", 600), delivery("moved", 900), delivery("new", 600));

        assertThat(List.of(report.written(), report.removed())).containsExactly(2, 1);
        assertThat(pipeline.memory.cache.values())
                .extracting(Delivery::id, Delivery::revision)
                .containsExactlyInAnyOrder(tuple("same", at(0)), tuple("moved", at(60)), tuple("new", at(60)));
    }

    @Test
    void revisionRisesEvenIfTheClockDoesNot() {
        pipeline.refresh(-5, delivery("moved", 900));

        assertThat(pipeline.memory.cache.get("moved").revision()).isAfter(at(0));
    }

    @Test
    void longLivedDeliveryIsRenewedBeforeItsTtl() {
        assertThat(pipeline.refresh(6 * 86_400, delivery("same", 600)).written())
                .isZero();
        assertThat(pipeline.refresh(6 * 86_400 + 1, delivery("same", 600)).written())
                .isOne();
    }

    @Test
    void rowThatTurnedBadKeepsItsLastGoodCopy() {
        pipeline.refresh(() -> new DeliverySource.Listing(
                List.of(), List.of(new DeliverySource.BadRow("same", "dest_lat is not a number")), List.of()));

        assertThat(pipeline.memory.cache).containsOnlyKeys("same");
    }

    @Test
    void failedReadRemovesNothingAndLetsTheCacheAge() {
        pipeline.clock.set(at(60));

        assertThatThrownBy(() -> pipeline.refresh(() -> {
                    throw new IllegalStateException("down");
                }))
                .hasMessage("down");
        assertThat(pipeline.memory.cache).hasSize(3);
        assertThat(pipeline.watch().cacheAge()).hasSeconds(60);
    }

    @Test
    void eachCouriersRouteIsPublishedInSequenceAndWithdrawnWithTheLastStop() {
        pipeline.refresh(60, stop("b", "c", 2), stop("a", "c", 1), stop("x", "k", 1), delivery("same", 600));
        assertThat(pipeline.memory.routes).containsOnlyKeys("c", "k");
        assertThat(pipeline.memory.routes.get("c").stops())
                .containsExactly(pipeline.memory.cache.get("a"), pipeline.memory.cache.get("b"));

        pipeline.refresh(120, stop("b", "c", 2), stop("x", "c", 3));
        assertThat(pipeline.memory.routes).containsOnlyKeys("c");
        assertThat(pipeline.memory.routes.get("c").stops())
                .extracting(Delivery::id)
                .containsExactly("b", "x");
    }

    @Test
    void unchangedRouteIsNotWrittenAgain() {
        pipeline.refresh(60, stop("a", "c", 1));
        pipeline.memory.steps = 0;

        pipeline.refresh(120, stop("a", "c", 1));

        assertThat(pipeline.memory.steps).as("the scan alone").isOne();
    }

    @Test
    void stopsPastARoutesLimitAreCountedAndHaveNoEta() {
        RefreshReport report = pipeline.refresh(orders(0, Route.MOST_STOPS + 2));
        pipeline.send(pipeline.fix("c", null, 0, Samples.START));
        pipeline.watch(5);

        assertThat(report.offRoute()).isEqualTo(2);
        assertThat(pipeline.row("o499").signal()).isEqualTo(Signal.LIVE);
        assertThat(pipeline.row("o500").signal()).isEqualTo(Signal.NONE);
    }

    @ParameterizedTest
    @CsvSource({"20, 9, 0", "20, 10, 10", "19, 0, 19", "1000, 0, 0"})
    void lossOfOverHalfOfTwentyOrMoreIsNotBelievedAtOnce(int before, int after, int removed) {
        pipeline.refresh(orders(0, before));

        RefreshReport report = pipeline.refresh(orders(0, after));

        assertThat(report.removed()).isEqualTo(removed);
        assertThat(report.doubted()).isEqualTo(before - after - removed);
        assertThat(pipeline.memory.cache).hasSize(before - removed);
    }

    @Test
    void lossIsBelievedAfterFiveMinutesHoweverManyOrdersComeInMeanwhile() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);

        pipeline.clock.set(at(120));
        pipeline.refresh(orders(100, 130));
        pipeline.clock.set(at(359.999));
        assertThat(pipeline.refresh(orders(100, 130)).doubted()).isEqualTo(20);
        assertThat(pipeline.memory.routes.get("c").stops()).hasSize(50);

        pipeline.clock.set(at(360));
        assertThat(pipeline.refresh(orders(100, 130)).removed()).isEqualTo(20);
    }

    @Test
    void doubtLastsWhileTheTableIsOnlyHalfReloaded() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);
        pipeline.clock.set(at(120));

        assertThat(pipeline.refresh(orders(0, 14)).doubted()).isEqualTo(6);
        assertThat(pipeline.refresh(orders(0, 15)).removed()).isEqualTo(5);
    }

    @Test
    void tableThatComesBackEndsTheDoubtSoTheNextLossIsDoubtedAnew() {
        pipeline.refresh(orders(0, 20));
        pipeline.refresh(60);
        pipeline.clock.set(at(120));
        assertThat(pipeline.refresh(orders(1, 20)).removed()).isOne();
        pipeline.refresh(orders(0, 20));

        assertThat(pipeline.refresh(400).doubted()).isEqualTo(20);
    }

    private static Delivery stop(String id, String courierId, int sequence) {
        return Samples.stop(id, Samples.DOOR, 600, courierId, sequence);
    }

    private static List<Delivery> orders(int from, int to) {
        return IntStream.range(from, to).mapToObj(n -> stop("o" + n, "c", n)).toList();
    }
}
