package couriereta.ingest;

import couriereta.fix.Fix;
import couriereta.fix.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Tells a feed that is behind from phones whose clocks are slow: clocks are not wrong by the same time in many pockets at once. */
final class SharedDelay {

    private static final int FEWEST_COURIERS = 3;

    /** One of several gateways may be behind. */
    private static final double LEAST_SHARE = 0.2;

    private SharedDelay() {}

    /** Of one batch, courier by courier. Zero if there is none. */
    static Duration of(Collection<List<Reading>> couriers, Duration clockOff) {
        List<Duration> late = new ArrayList<>();
        for (List<Reading> readings : couriers) {
            Duration least = null;
            for (Reading reading : readings) {
                if (reading instanceof Fix fix && (least == null || fix.delay().compareTo(least) < 0)) {
                    least = fix.delay();
                }
            }
            if (least != null && least.compareTo(clockOff) > 0) {
                late.add(least);
            }
        }
        Collections.sort(late);
        Duration median = late.isEmpty() ? Duration.ZERO : late.get(late.size() / 2);
        long sharing = late.stream()
                .filter(delay -> delay.minus(median).abs().compareTo(clockOff) <= 0)
                .count();
        return sharing >= Math.max(FEWEST_COURIERS, LEAST_SHARE * couriers.size()) ? median : Duration.ZERO;
    }
}
