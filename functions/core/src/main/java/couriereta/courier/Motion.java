package couriereta.courier;

import static java.util.Objects.requireNonNullElse;

import couriereta.estimate.Pace;
import couriereta.estimate.SensorFaults;
import couriereta.estimate.SensorFaults.Speedometer;
import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.text.Timestamps;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads a courier's speed and pace from one more fix, allowing for strays and for a speed that is stuck at 0. */
final class Motion {
    private static final double ZERO_KMH = 0.1;

    /** After a longer gap, a fix somewhere else more likely means that the courier has gone there. */
    private static final Duration LONGEST_STRAY_GAP = Duration.ofMinutes(2);

    /** A second stray that is this many times as far off as the first looks like a departure. */
    private static final double FURTHER = 1.4;

    private Motion() {}

    static Sighting sight(@Nullable Sighting newest, Fix fix, CourierRules rules) {
        Duration elapsed = newest == null ? Duration.ZERO : Timestamps.between(newest.eventTime(), fix.eventTime());
        Double reportedKmh = fix.speedKmh();
        if (newest == null || elapsed.compareTo(rules.afreshAfter()) > 0) {
            SensorFaults sensorFaults = new SensorFaults(0, saysZero(fix) ? Speedometer.AT_ZERO : Speedometer.WORKING);
            return sighting(
                    fix,
                    requireNonNullElse(reportedKmh, 0.0),
                    Pace.start(fix.position(), reportedKmh).with(sensorFaults));
        }
        Pace pace = newest.pace();
        if (elapsed.compareTo(Duration.ZERO) <= 0) {
            return sighting(fix, speedKmh(newest, fix, pace.sensorFaults(), rules), pace);
        }
        if (isStray(newest, fix, elapsed, rules)) {
            SensorFaults sensorFaults =
                    new SensorFaults(pace.sensorFaults().strays() + 1, speedometer(pace, fix, /* moved= */ false));
            return sighting(
                    fix,
                    speedKmh(newest, fix, sensorFaults, rules),
                    pace.after(elapsed, pace.anchor(), 0).with(sensorFaults));
        }
        SensorFaults sensorFaults =
                new SensorFaults(0, speedometer(pace, fix, saysZero(fix) && pace.isLeftFor(fix.position())));
        double speedKmh = speedKmh(newest, fix, sensorFaults, rules);
        return sighting(
                fix, speedKmh, pace.after(elapsed, fix.position(), speedKmh).with(sensorFaults));
    }

    /** The fix without a speed that is not believed. */
    static Fix believed(Fix fix, SensorFaults sensorFaults) {
        return sensorFaults.isSpeedStuck() && saysZero(fix) ? fix.withoutSpeed() : fix;
    }

    private static boolean isStray(Sighting newest, Fix fix, Duration elapsed, CourierRules rules) {
        Pace pace = newest.pace();
        int strays = pace.sensorFaults().strays();
        if (!pace.isStanding()
                || !pace.isLeftFor(fix.position())
                || strays >= rules.phones().strayFixes()
                || elapsed.compareTo(LONGEST_STRAY_GAP) > 0) {
            return false;
        }
        double offM = pace.anchor().metresTo(fix.position());
        boolean headsOff =
                strays > 0 && !saysZero(fix) && offM > FURTHER * pace.anchor().metresTo(newest.position());
        return offM <= rules.jump().distanceM() && !headsOff;
    }

    /** A first 0 may be a courier who has just pulled up, and while they stand every 0 is right. */
    private static Speedometer speedometer(Pace before, Fix fix, boolean moved) {
        Speedometer was = before.sensorFaults().speedometer();
        if (!saysZero(fix)) {
            return fix.speedKmh() == null ? was : Speedometer.WORKING;
        }
        boolean stuck = moved ? was != Speedometer.WORKING : was == Speedometer.STUCK && !before.isStanding();
        return stuck ? Speedometer.STUCK : Speedometer.AT_ZERO;
    }

    private static double speedKmh(Sighting newest, Fix fix, SensorFaults sensorFaults, CourierRules rules) {
        Double reportedKmh = believed(fix, sensorFaults).speedKmh();
        if (reportedKmh != null) {
            return reportedKmh;
        }
        return fix.eventTime().equals(newest.eventTime())
                ? newest.speedKmh()
                : Math.min(
                        newest.waypoint().kmhTo(fix.waypoint()), rules.filter().maxSpeedKmh());
    }

    private static boolean saysZero(Fix fix) {
        Double reportedKmh = fix.speedKmh();
        return reportedKmh != null && reportedKmh < ZERO_KMH;
    }

    private static Sighting sighting(Fix fix, double speedKmh, Pace pace) {
        return new Sighting(fix.courierId(), fix.deliveryId(), fix.eventTime(), fix.position(), speedKmh, pace);
    }
}
