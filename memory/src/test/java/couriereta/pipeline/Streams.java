package couriereta.pipeline;

import static couriereta.testing.Samples.at;

import couriereta.fix.Fix;
import couriereta.fix.Receipt;
import couriereta.geo.Position;
import couriereta.route.Delivery;
import couriereta.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Random fixes and orders for {@link GuaranteesTest}. All couriers go north from the same start. */
final class Streams {
    static final List<String> DELIVERIES = List.of("d0", "d1", "d2", "d3");

    /** Always has a stop. */
    static final String BUSY = "c0";

    /** Never has one. */
    static final String FREE = "c2";

    private static final Position NOWHERE = new Position(0, 0);

    private Streams() {}

    /** Of the stream's good fixes, those with the same key are one. */
    record Key(String courierId, String deliveryId, Instant eventTime) {
        static Key of(Fix fix) {
            return new Key(fix.courierId(), fix.deliveryId(), fix.eventTime());
        }
    }

    /**
     * Up to three couriers who share the deliveries; each fix comes up to four times, late or not, good or spoilt. Some have a slow clock.
     *
     * @param unnamedFifths how much of the time a phone names no delivery
     */
    static List<Fix> dirty(Random random, int partitions, int unnamedFifths) {
        record Sent(double receipt, Key key, Position position) {}
        List<Sent> sent = new ArrayList<>();
        for (int courier = random.nextInt(3); courier >= 0; courier--) {
            String deliveryId = null;
            double metres = 0;
            boolean standing = false;
            int slowSeconds = random.nextInt(8) == 0 ? 35 + random.nextInt(300) : 0;
            for (int step = 0, steps = 1 + random.nextInt(30); step < steps; step++) {
                if (random.nextInt(6) == 0) {
                    deliveryId = random.nextInt(5) < unnamedFifths ? null : any(DELIVERIES, random);
                }
                standing ^= random.nextInt(8) == 0;
                metres += standing ? 0 : 30;
                for (int copy = random.nextInt(3) == 0 ? random.nextInt(4) : 0; copy >= 0; copy--) {
                    double delay = random.nextInt(5) == 0 ? random.nextInt(180) : 1 + 2 * copy;
                    Position position = random.nextInt(10) == 0 ? NOWHERE : Samples.northOfStart(metres);
                    sent.add(new Sent(
                            5.0 * step + delay,
                            new Key("c" + courier, deliveryId, at(5.0 * step - slowSeconds)),
                            position));
                }
            }
        }
        sent.sort(Comparator.comparingDouble(Sent::receipt));
        long[] offsets = new long[partitions];
        List<Fix> stream = new ArrayList<>();
        for (Sent one : sent) {
            int partition = random.nextInt(partitions);
            Receipt receipt = Samples.receipt(partition, offsets[partition]++, at(one.receipt()));
            Key key = one.key();
            stream.add(Samples.fix(receipt, key.courierId(), key.deliveryId(), key.eventTime(), one.position(), null));
        }
        return stream;
    }

    /** One courier whose phone dwells by turns on the truth, on a far place and on junk, and resends. */
    static List<Fix> erratic(Random random) {
        List<Position> places = List.of(Samples.START, Samples.START, Samples.northOfStart(50_000), NOWHERE);
        List<Fix> stream = new ArrayList<>();
        Position place = Samples.START;
        double seconds = 0;
        for (int offset = 0; offset < 40; offset++) {
            if (random.nextInt(6) > 0) {
                seconds += 5;
                place = random.nextInt(3) == 0 ? any(places, random) : place;
            }
            stream.add(
                    Samples.fix(Samples.receipt(0, offset, at(5.0 * offset + 6)), "c", "d0", at(seconds), place, null));
        }
        return stream;
    }

    /**
     * One courier, often without a stop, whose verdicts hang on the function's clock and on silences: the phone stamps
     * the records itself, at times minutes fast, goes quiet for a quarter of an hour, and resends what it sent before.
     */
    static List<Fix> untimely(Random random, int partitions) {
        List<Fix> stream = new ArrayList<>();
        long[] offsets = new long[partitions];
        double seconds = 0;
        for (int sent = 0; sent < 40; sent++) {
            seconds += random.nextInt(12) == 0 ? 900 : 5;
            Instant stamped = at(seconds + (random.nextInt(4) == 0 ? random.nextInt(120) : 0));
            Instant eventTime =
                    sent > 0 && random.nextInt(4) == 0 ? any(stream, random).eventTime() : stamped;
            int partition = random.nextInt(partitions);
            Receipt receipt =
                    Samples.receipt(partition, offsets[partition]++, stamped).at(at(seconds));
            stream.add(Samples.fix(receipt, "c1", null, eventTime, Samples.START, null));
        }
        return stream;
    }

    /** The orders table from minute to minute: deliveries finish, return, change hands and are given new promises. */
    static List<List<Delivery>> listings(Random random) {
        Map<String, Delivery> active = new TreeMap<>(Map.of("far", Samples.stop("far", Samples.DOOR, 900, BUSY, 9)));
        Map<String, Delivery> finished = new HashMap<>();
        List<List<Delivery>> listings = new ArrayList<>();
        for (int minute = 0; minute < 8; minute++) {
            for (String id : DELIVERIES) {
                int dice = random.nextInt(minute == 0 ? 2 : 8);
                if (dice == 0) {
                    active.put(id, anyOrder(id, random));
                } else if (dice == 1 && active.containsKey(id)) {
                    finished.put(id, active.remove(id));
                } else if (dice == 2 && finished.containsKey(id)) {
                    active.putIfAbsent(id, finished.get(id));
                }
            }
            listings.add(List.copyOf(active.values()));
        }
        return listings;
    }

    private static Delivery anyOrder(String id, Random random) {
        int place = DELIVERIES.indexOf(id);
        return Samples.stop(
                id,
                Samples.northOfStart(90 + 240.0 * place),
                100 + random.nextInt(900),
                any(Arrays.asList(BUSY, BUSY, "c1", "c1", null), random),
                random.nextInt(4) == 0 ? null : place);
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
