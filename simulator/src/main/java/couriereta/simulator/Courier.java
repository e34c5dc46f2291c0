package couriereta.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Someone who rides a round, with a phone that reports on it at a steady beat. */
final class Courier implements Driver {
    /** Worked before the start, for each stop carried, so that the first minute looks like any other. */
    private static final Duration HEAD_START_PER_STOP = Duration.ofMinutes(10);

    private final Profile profile;
    private final Round round;
    private final Phone phone;
    private final Duration fixInterval;
    private Instant nextFixAt;
    private boolean ordersAnnounced;

    Courier(int index, FleetShape shape, Instant start, SplittableRandom random) {
        profile = Profile.of(index, shape);
        Instant shiftStart =
                start.minus(HEAD_START_PER_STOP.multipliedBy(profile.stops())).minusSeconds(random.nextInt(1_800));
        round = new Round(profile, shiftStart, random.split());
        round.workUntil(start, new ArrayList<>(), new ArrayList<>());
        fixInterval = shape.fixInterval();
        phone = new Phone(index, profile.driverId(), Defect.of(index), start, fixInterval, random.split());
        nextFixAt = start.plusMillis(random.nextLong(fixInterval.toMillis()));
    }

    Round round() {
        return round;
    }

    String id() {
        return profile.driverId();
    }

    @Override
    public Map<String, Instant> trueArrivals() {
        Map<String, Instant> arrivals = new HashMap<>();
        round.openOrders()
                .forEach(order ->
                        arrivals.put(order.deliveryId(), round.callOf(order).arrival()));
        return arrivals;
    }

    @Override
    public void advanceTo(Instant now, Fleet.Step step) {
        if (!ordersAnnounced) {
            step.opened().addAll(round.openOrders());
            ordersAnnounced = true;
        }
        // A courier has open stops always or never, so it does not matter when the pipeline last looked.
        ExpectedVerdict fateOfGoodFix = profile.stops() > 0 ? ExpectedVerdict.ACCEPTED : ExpectedVerdict.IDLE;
        for (; !nextFixAt.isAfter(now); nextFixAt = nextFixAt.plus(fixInterval)) {
            round.workUntil(nextFixAt, step.closed(), step.opened());
            String deliveryId = profile.namesDeliveries() ? round.deliveryIdAt(nextFixAt) : null;
            phone.report(nextFixAt, round.motionAt(nextFixAt), deliveryId, fateOfGoodFix);
        }
        round.workUntil(now, step.closed(), step.opened());
        step.messages().addAll(phone.arrivedBy(now));
    }
}
