package couriereta.lambda;

import static couriereta.lambda.Rig.fix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import couriereta.estimate.EtaRow;
import couriereta.estimate.Signal;
import couriereta.lambda.FaultProxy.Call;
import couriereta.testing.Samples;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RacesIT {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @Test
    void ofCopiesRacingFromTwoPartitionsOneWins() throws Exception {
        RIG.order(20, 600);
        List<String> fixes = IntStream.range(0, 60)
                .mapToObj(n -> fix("c" + n % 20, "d" + n % 20, 40 + n / 20 * 5))
                .toList();
        // Neither may write until both have read the tracks, so that every courier's write is a real race.
        CountDownLatch bothHaveRead = new CountDownLatch(2);
        RIG.proxy.rule = call -> {
            FaultProxy.Reply reply = call.forward();
            if (call.operation().equals("BatchGetItem")
                    && call.body().toString().contains("courier_tracks")) {
                bothHaveRead.countDown();
                bothHaveRead.await();
            }
            return reply;
        };

        CompletableFuture<Map<String, Long>> rival =
                CompletableFuture.supplyAsync(() -> RIG.ingest(Rig.records(1, fixes)));
        Map<String, Long> mine = RIG.ingest(Rig.records(0, fixes));

        assertThat(mine.get("Accepted") + rival.get().get("Accepted")).isEqualTo(60);
        assertThat(mine.get("Duplicate") + rival.get().get("Duplicate")).isEqualTo(60);
        assertThat(RIG.history()).hasSize(60).doesNotHaveDuplicates();
        assertThat(RIG.stack.dynamo().rows())
                .hasSize(20)
                .allMatch(row -> row.sighting().eventTime().equals(Samples.at(50)));
    }

    @Test
    void olderFixOfAnotherCourierDoesNotTakeTheRowBack() {
        RIG.order(1, 600);
        RIG.ingest(Rig.records(0, List.of(fix("a", "d0", 50))));
        RIG.ingest(Rig.records(1, List.of(fix("b", "d0", 45))));

        assertThat(RIG.stack.dynamo().rows()).extracting(EtaRow::courierId).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void watchDoesNotOverwriteAFixThatLandedAfterItsRead(boolean hadARow) {
        RIG.order(1, 80);
        if (hadARow) {
            RIG.ingest(Rig.records(0, List.of(fix("a", "d0", -200))));
        }
        RIG.clock.set(Samples.at(90));
        RIG.proxy.rule = call -> {
            if (call.writesTo("delivery_etas")) {
                RIG.proxy.rule = Call::forward;
                RIG.ingest(Rig.records(1, List.of(fix("a", "d0", 55))));
            }
            return call.forward();
        };

        assertThat(RIG.watch()).containsEntry("RowsRescored", 0L);
        assertThat(RIG.stack.dynamo().rows())
                .extracting(EtaRow::signal, row -> row.sighting().eventTime())
                .containsExactly(tuple(Signal.LIVE, Samples.at(55)));
    }
}
