package couriereta.simulator;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import couriereta.simulator.VanDay.Attempt;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/** A parcel van that works every day. It holds only the days that have been assigned and are not over. */
final class Van implements Driver {
    private final Deque<VanDay> days = new ArrayDeque<>();
    private final Queue<Attempt> unopened =
            new PriorityQueue<>(comparing((Attempt attempt) -> attempt.order().createdAt())
                    .thenComparing(attempt -> attempt.order().stopSequence()));
    private final Queue<Attempt> open =
            new PriorityQueue<>(comparing(attempt -> attempt.order().deliveredAt()));
    private final int index;
    private final FleetShape shape;
    private final Profile profile;
    private final Instant start;
    private final Instant firstMidnight;
    private final SplittableRandom random;
    private final Phone phone;
    private PowerSaving powerSaving;
    private Instant nextFixAt;
    /** From the day before the first, whose late shift may not be over. */
    private int nextDay;

    Van(int index, FleetShape shape, Instant start, Instant firstMidnight, SplittableRandom random) {
        this.index = index;
        this.shape = shape;
        this.start = start;
        this.firstMidnight = firstMidnight;
        this.random = random;
        profile = Profile.of(index, shape);
        phone = new Phone(index, profile.driverId(), Defect.NONE, start, shape.fixInterval(), random.split());
        powerSaving = new PowerSaving(PowerSaving.Mode.of(index));
        nextFixAt = start.plusMillis(random.nextLong(shape.fixInterval().toMillis()));
    }

    @Override
    public void advanceTo(Instant now, Fleet.Step step) {
        takeDaysAssignedBy(now);
        while (!unopened.isEmpty() && !unopened.element().order().createdAt().isAfter(now)) {
            step.opened().add(unopened.element().order());
            open.add(unopened.remove());
        }
        while (!open.isEmpty() && !open.element().order().deliveredAt().isAfter(now)) {
            step.closed().add(open.remove().order());
        }
        for (; !nextFixAt.isAfter(now); nextFixAt = nextFixAt.plus(shape.fixInterval())) {
            beat(nextFixAt);
        }
        step.messages().addAll(phone.arrivedBy(now));
    }

    @Override
    public Map<String, Instant> trueArrivals() {
        return open.stream().collect(toMap(attempt -> attempt.order().deliveryId(), Attempt::arrival));
    }

    private void takeDaysAssignedBy(Instant now) {
        for (; !VanDay.earliestAssignment(midnightOf(nextDay)).isAfter(now); nextDay++) {
            VanDay day = VanDay.drive(index, shape, nextDay, midnightOf(nextDay), random.split());
            days.addLast(day);
            day.attempts().stream()
                    .filter(attempt -> attempt.order().deliveredAt().isAfter(start))
                    .forEach(unopened::add);
        }
    }

    private Instant midnightOf(int day) {
        return firstMidnight.plus(Duration.ofDays(day - 1));
    }

    private void beat(Instant time) {
        while (!days.isEmpty() && !time.isBefore(days.getFirst().signOutAt())) {
            days.removeFirst();
            powerSaving = new PowerSaving(PowerSaving.Mode.of(index));
        }
        VanDay day = days.peekFirst();
        if (day != null && !time.isBefore(day.signInAt()) && powerSaving.sends(time, day.motionAt(time))) {
            phone.report(
                    time,
                    day.motionAt(time),
                    profile.namesDeliveries() ? day.deliveryIdAt(time) : null,
                    ExpectedVerdict.ACCEPTED);
        } else {
            phone.skip(time);
        }
    }
}
