package couriereta.advance;

import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.courier.CourierState;
import couriereta.estimate.Calibration;
import couriereta.estimate.Scorer;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.pipeline.RandomDay;
import couriereta.route.Delivery;
import couriereta.route.Route;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RelevantClosingsTest {
    private static final String COURIER = "c0";

    private int leftOut;

    @Test
    void stopsThatAreLeftOutChangeNothingThatAnAdvanceGives() {
        for (int seed = 0; seed < 120; seed++) {
            play(new Random(seed));
        }

        assertThat(leftOut).as("stops left out").isGreaterThan(1000);
    }

    /** Some fixes are uploaded long afterwards, some name a stop at random, and some couriers hold a stop for tomorrow. */
    private void play(Random random) {
        RandomDay day = new RandomDay(random);
        Pipeline pipeline = new Pipeline(Map.of());
        Deque<RandomDay.Change> changes = new ArrayDeque<>(day.changes);
        Deque<Fix> fixes = new ArrayDeque<>(day.fixes);
        List<Fix> heldUp = new ArrayList<>();
        if (random.nextInt(3) == 0) {
            pipeline.orders.put(Samples.stop("tomorrow", Samples.DOOR, 86_400, COURIER, 1 + random.nextInt(9)));
        }
        for (int second = 0; !fixes.isEmpty(); second += 30) {
            Instant now = at(second + 2);
            pipeline.clock.set(now);
            while (!changes.isEmpty() && !changes.element().at().isAfter(now)) {
                changes.remove().applyTo(pipeline.orders);
            }
            pipeline.refresh(pipeline.orders);

            List<Fix> sent = new ArrayList<>();
            while (!fixes.isEmpty() && fixes.element().eventTime().isBefore(now)) {
                Fix fix = fixes.remove();
                (random.nextInt(10) == 0 ? heldUp : sent)
                        .add(random.nextInt(40) == 0 ? fix.naming(COURIER + "-" + (1 + random.nextInt(3))) : fix);
            }
            if (random.nextInt(50) == 0) {
                sent.addAll(heldUp);
                heldUp.clear();
            }
            List<Reading> batch = new ArrayList<>();
            for (Fix fix : sent) {
                if (fix.courierId().equals(COURIER)) {
                    batch.add(fix.with(pipeline.nextReceipt(second + 1)));
                }
            }
            compare(pipeline, batch, now);
            pipeline.ingest().run(batch);
        }
    }

    private void compare(Pipeline pipeline, List<Reading> batch, Instant now) {
        CourierState state = pipeline.memory.states.get(COURIER);
        Route route = pipeline.memory.routes.get(COURIER);
        if (state == null || route == null) {
            return;
        }
        List<Delivery> relevant = RelevantClosings.of(
                route,
                state,
                new CourierReader.Request(batch, Set.of(), null, Duration.ZERO),
                pipeline.settings.routes().plannedBeyond(),
                now);
        leftOut += route.closed().size() - relevant.size();

        Advance advance = new Advance(pipeline.settings, new Scorer(pipeline.settings.eta(), Calibration.NONE));
        List<Advance.Result> results = Stream.of(relevant, route.closed())
                .map(closed ->
                        Stream.concat(route.stops().stream(), closed.stream()).toList())
                .map(stops ->
                        advance.apply(new Advance.Input(state, stops, StoredRows.NONE, batch, Duration.ZERO), now))
                .toList();
        assertThat(results.get(0)).isEqualTo(results.get(1));
    }
}
