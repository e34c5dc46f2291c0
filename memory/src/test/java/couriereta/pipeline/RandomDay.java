package couriereta.pipeline;

import static couriereta.testing.Samples.at;

import couriereta.fix.Fix;
import couriereta.geo.Position;
import couriereta.memory.MemoryOrders;
import couriereta.route.Closing;
import couriereta.route.Delivery;
import couriereta.testing.Samples;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A few couriers' hours on one road, with what their phones sent and what the orders table said. Doors stay shut, orders are withdrawn,
 * pins are off, and red lights stand beside later stops.
 */
public final class RandomDay {
    /** A row of the orders table changes, or goes if {@code row} is null. */
    public record Change(Instant at, String id, Delivery row) {
        public void applyTo(MemoryOrders orders) {
            if (row == null) {
                orders.remove(id);
            } else {
                orders.put(row);
            }
        }
    }

    private enum Phone {
        STEADY,
        SLEEPS,
        DISTANCE
    }

    public final List<Change> changes = new ArrayList<>();
    public final List<Fix> fixes = new ArrayList<>();

    private final Random random;
    private final boolean statesStatus;

    public RandomDay(Random random) {
        this.random = random;
        statesStatus = random.nextBoolean();
        for (int courier = random.nextInt(2); courier >= 0; courier--) {
            new Van("c" + courier, courier).work();
        }
        changes.sort(Comparator.comparing(Change::at));
        fixes.sort(Comparator.comparing(fix -> fix.receipt().receivedAt()));
    }

    private final class Van {
        private final String id;
        private final int partition;
        private final Phone phone = List.of(Phone.values()).get(random.nextInt(3));
        private final boolean names = random.nextInt(3) == 0;
        private final Deque<Delivery> todo = new ArrayDeque<>();
        private String named;
        private int seconds;
        private int stillSeconds;
        private double metres;
        private double sentAtMetres = -100;
        private int places;

        Van(String id, int partition) {
            this.id = id;
            this.partition = partition;
        }

        void work() {
            IntStream.range(0, 1 + random.nextInt(4)).forEach(stop -> assign());
            stand(random.nextInt(200));
            while (!todo.isEmpty()) {
                serve(todo.remove());
                if (places < 7 && random.nextInt(3) == 0) {
                    stand(random.nextInt(400));
                    assign();
                }
            }
            driveTo(metres + 600);
            stand(random.nextInt(1500));
        }

        private void assign() {
            places++;
            list(Samples.stop(
                    id + "-" + places,
                    Samples.northOfStart(300.0 * random.nextInt(10) + 40 * random.nextInt(3)),
                    seconds + 300 + random.nextInt(1800),
                    id,
                    places));
        }

        private void list(Delivery stop) {
            todo.add(stop);
            changes.add(new Change(at(seconds), stop.id(), stop));
        }

        private void serve(Delivery stop) {
            int fate = random.nextInt(10);
            named = names ? stop.id() : null;
            if (fate == 0) {
                close(stop, Closing.Kind.CANCELLED, 20);
                return;
            }
            driveTo(Samples.START.metresTo(stop.destination()) + (random.nextInt(5) == 0 ? 140 : 0));
            stand(40 + random.nextInt(300));
            if (fate == 1 && places < 7) {
                close(stop, Closing.Kind.FAILED, 0);
                driveTo(metres + 400);
                list(Samples.stop(stop.id(), stop.destination(), seconds + 1500, id, ++places));
            } else {
                close(stop, Closing.Kind.DELIVERED, random.nextInt(4) == 0 ? random.nextInt(900) : 0);
            }
        }

        private void close(Delivery stop, Closing.Kind status, int delaySeconds) {
            Instant at = at(seconds + delaySeconds);
            changes.add(new Change(at, stop.id(), statesStatus ? stop.closed(Closing.stated(status, at)) : null));
        }

        private void driveTo(double target) {
            while (metres != target) {
                if (random.nextInt(25) == 0) {
                    stand(20 + random.nextInt(110));
                }
                metres = Math.abs(target - metres) <= 60 ? target : metres + Math.copySign(60, target - metres);
                stillSeconds = 0;
                report(21.6);
            }
        }

        private void stand(int forSeconds) {
            for (int left = forSeconds; left > 0; left -= 10) {
                stillSeconds += 10;
                report(0);
            }
        }

        private void report(double speedKmh) {
            seconds += 10;
            if ((phone == Phone.SLEEPS && stillSeconds > 60)
                    || (phone == Phone.DISTANCE && Math.abs(metres - sentAtMetres) < 50)) {
                return;
            }
            sentAtMetres = metres;
            Position position = random.nextInt(50) == 0 ? new Position(0, 0) : Samples.northOfStart(metres);
            fixes.add(Samples.fix(
                    Samples.receipt(partition, seconds, at(seconds + 1)), id, named, at(seconds), position, speedKmh));
        }
    }
}
