package couriereta.pipeline;

import static couriereta.testing.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import couriereta.courier.CourierState;
import couriereta.estimate.EtaRow;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Receipt;
import couriereta.fix.RecordPosition;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.testing.Pipeline;
import couriereta.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/**
 * The guarantees, over random streams and schedules. The model is plain: of the stream's good fixes, those with the
 * same courier, delivery and instant are one. {@code -Djqwik.tries.default=N} sets how many schedules each property
 * tries.
 */
class GuaranteesTest {
    private static final List<String> DELIVERIES = List.of("d0", "d1", "d2", "d3");
    private static final Position NOWHERE = new Position(0, 0);

    private record Key(String courierId, String deliveryId, Instant eventTime) {
        static Key of(Fix fix) {
            return new Key(fix.courierId(), fix.deliveryId(), fix.eventTime());
        }
    }

    @Property(seed = "1")
    void rowsEndOnTheNewestFixAndNothingIsLost(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 3) int partitions,
            @ForAll @IntRange(max = 6) int failures) {
        List<Fix> stream = dirtyStream(new Random(seed), partitions);
        Pipeline pipeline = pipeline("ETA_BREAKER_OPENS_AFTER", "1000");
        Schedule schedule = new Schedule(pipeline, stream, failures, seed);

        schedule.runToTheEnd();

        List<Fix> good = stream.stream()
                .filter(fix -> fix.position().isReal() && fix.deliveryId() != null)
                .toList();
        for (String id : DELIVERIES) {
            Optional<Instant> newest = good.stream()
                    .filter(fix -> id.equals(fix.deliveryId()))
                    .map(Fix::eventTime)
                    .max(Comparator.naturalOrder());
            assertThat(Optional.ofNullable(pipeline.row(id))
                            .map(EtaRow::sighting)
                            .map(Sighting::eventTime))
                    .as("row of %s", id)
                    .isEqualTo(newest);
            assertThat(pipeline.memory.rowWrites.stream()
                            .filter(row -> row.deliveryId().equals(id))
                            .map(row -> row.sighting() == null
                                    ? Instant.MIN
                                    : row.sighting().eventTime()))
                    .as("writes to %s", id)
                    .isSorted();
        }

        Set<Key> distinct = good.stream().map(Key::of).collect(Collectors.toSet());
        List<Fix> history =
                pipeline.memory.history.stream().map(Archive.Entry::fix).toList();
        assertThat(history.stream().map(Key::of).collect(Collectors.toSet()))
                .as("history")
                .isEqualTo(distinct);
        assertThat(Set.copyOf(history)).as("winning copies").hasSameSizeAs(distinct);
        if (failures == 0) {
            assertThat(history).as("history without crashes").hasSameSizeAs(distinct);
        }
        assertThat(sources(pipeline.memory.quarantine.stream()))
                .as("quarantine")
                .isEqualTo(sources(stream.stream().filter(fix -> !fix.position().isReal())));
        assertThat(schedule.successes)
                .allMatch(success -> success.report().fixes() == success.fixes(), "counts add up");
    }

    @Property(seed = "1")
    void retriesChangeNoVerdictOfTheJumpRuleOrTheBreaker(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int failures) {
        List<Fix> stream = erraticStream(new Random(seed));
        Pipeline undisturbed = pipeline("ETA_BREAKER_OPENS_AFTER", "5");
        Pipeline disturbed = pipeline("ETA_BREAKER_OPENS_AFTER", "5");

        undisturbed.send(stream.toArray(Fix[]::new));
        new Schedule(disturbed, stream, failures, seed).runToTheEnd();

        assertThat(Set.copyOf(disturbed.memory.history)).isEqualTo(Set.copyOf(undisturbed.memory.history));
        assertThat(reasons(disturbed)).isEqualTo(reasons(undisturbed));
        CourierState expected = undisturbed.memory.tracks.get("c");
        CourierState actual = disturbed.memory.tracks.get("c");
        assertThat(actual.breaker()).isEqualTo(expected.breaker());
        assertThat(actual.suspects()).isEqualTo(expected.suspects());
        assertThat(actual.newest()).isEqualTo(expected.newest());
    }

    private static Pipeline pipeline(String setting, String value) {
        Pipeline pipeline = new Pipeline(Map.of(setting, value));
        pipeline.refresh(
                0, DELIVERIES.stream().map(id -> Samples.delivery(id, 500)).toArray(Delivery[]::new));
        return pipeline;
    }

    /** Up to three couriers who share the deliveries; each fix comes up to four times, late or not, good or spoilt. */
    private static List<Fix> dirtyStream(Random random, int partitions) {
        record Sent(double receipt, Key key, Position position) {}
        List<Sent> sent = new ArrayList<>();
        for (int courier = random.nextInt(3); courier >= 0; courier--) {
            String deliveryId = null;
            for (int step = random.nextInt(30); step >= 0; step--) {
                if (random.nextInt(6) == 0) {
                    deliveryId = random.nextInt(5) == 0 ? null : DELIVERIES.get(random.nextInt(DELIVERIES.size()));
                }
                for (int copy = random.nextInt(3) == 0 ? random.nextInt(4) : 0; copy >= 0; copy--) {
                    double delay = random.nextInt(5) == 0 ? random.nextInt(180) : 1 + 2 * copy;
                    Position position = random.nextInt(10) == 0 ? NOWHERE : Samples.northOfStart(30.0 * step);
                    sent.add(
                            new Sent(5.0 * step + delay, new Key("c" + courier, deliveryId, at(5.0 * step)), position));
                }
            }
        }
        sent.sort(Comparator.comparingDouble(Sent::receipt));
        long[] offsets = new long[partitions];
        return sent.stream()
                .map(one -> {
                    int partition = random.nextInt(partitions);
                    Receipt receipt = Samples.receipt(partition, offsets[partition]++, at(one.receipt()));
                    return Samples.fix(
                            receipt,
                            one.key().courierId(),
                            one.key().deliveryId(),
                            one.key().eventTime(),
                            one.position(),
                            null);
                })
                .toList();
    }

    /** One courier whose phone dwells by turns on the truth, on a far place and on junk, and resends. */
    private static List<Fix> erraticStream(Random random) {
        List<Position> places = List.of(Samples.START, Samples.START, Samples.northOfStart(50_000), NOWHERE);
        List<Fix> stream = new ArrayList<>();
        Position place = Samples.START;
        double seconds = 0;
        for (int offset = 0; offset < 40; offset++) {
            if (random.nextInt(6) > 0) {
                seconds += 5;
                place = random.nextInt(3) == 0 ? places.get(random.nextInt(places.size())) : place;
            }
            stream.add(
                    Samples.fix(Samples.receipt(0, offset, at(5.0 * offset + 6)), "c", "d0", at(seconds), place, null));
        }
        return stream;
    }

    private static Set<RecordPosition> sources(Stream<? extends Reading> readings) {
        return readings.map(reading -> reading.receipt().source()).collect(Collectors.toSet());
    }

    private static Set<String> reasons(Pipeline pipeline) {
        return pipeline.memory.quarantine.stream()
                .map(rejection -> rejection.receipt().source().offset() + " " + rejection.reason())
                .collect(Collectors.toSet());
    }
}
