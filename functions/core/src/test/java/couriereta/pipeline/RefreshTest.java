package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static couriereta.testing.Samples.delivery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.route.Delivery;
import couriereta.route.DeliverySource;
import couriereta.testing.Pipeline;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshTest {
    private final Pipeline pipeline = new Pipeline(Map.of());

    @BeforeEach
    void threeCached() {
        pipeline.refresh(0, delivery("same", 600), delivery("moved", 600), delivery("done", 600));
    }

    @Test
    void writesOnlyWhatChangedAndRemovesWhatIsGone() {
        Refresh.Report report =
                pipeline.refresh(60, delivery("same", 600), delivery("moved", 900), delivery("new", 600));

        assertThat(report).isEqualTo(new Refresh.Report(3, 2, 1, List.of()));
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
        refresh(() -> new DeliverySource.Listing(
                List.of(), List.of(new DeliverySource.BadRow("same", "dest_lat is not a number")), List.of()));

        assertThat(pipeline.memory.cache).containsOnlyKeys("same");
    }

    @Test
    void failedReadRemovesNothingAndLetsTheCacheAge() {
        pipeline.clock.set(at(60));

        assertThatThrownBy(() -> refresh(() -> {
                    throw new IllegalStateException("down");
                }))
                .hasMessage("down");
        assertThat(pipeline.memory.cache).hasSize(3);
        assertThat(pipeline.watch().cacheAge()).hasSeconds(60);
    }

    private void refresh(DeliverySource source) {
        new Refresh(source, pipeline.memory.stores().destinations(), pipeline.clock).run();
    }
}
