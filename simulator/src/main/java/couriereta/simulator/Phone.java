package couriereta.simulator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a courier's true motion into fixes, some of them junk. A {@link Defect} that comes in spells does so every half
 * hour; in the first fifty phones, soon after the start, where a short run will meet it.
 */
final class Phone {
    private static final double GLITCHES = 0.03;
    private static final double JUMPS = 0.004;
    private static final double UNKNOWN_SPEEDS = 0.02;
    private static final Duration SPELL_CYCLE = Duration.ofMinutes(30);
    private static final Duration DEAD_SPELL = Duration.ofMinutes(8);
    private static final Duration FAULTY_SPELL = Duration.ofMinutes(4);
    private static final Duration INDOOR_SPELL = Duration.ofMinutes(4);
    private static final Duration CLOCK_LAG = Duration.ofMinutes(4);
    private static final double STRAYS = 0.1;
    private static final double STRAY_M = 80;

    /** Beyond every district, so that the second phone's fixes are jumps wherever the courier is. */
    private static final double HOME_M = 60_000;

    /** Well over the run of rejections that opens a breaker. */
    private static final int FEWEST_FAULTY_FIXES = 24;
    /** The good fixes with which a faulty phone must prove itself before one is believed. */
    private static final int PROBATION_FIXES = 2;

    private final String driverId;
    private final App app;
    private final Defect defect;
    private final Instant firstSpellAt;
    private final Duration fixInterval;
    private final Uplink uplink;
    private final RandomGenerator random;
    private final int batteryPct;
    private @Nullable Point home;
    private int probationLeft;
    private boolean lastFixArrivedWell;

    Phone(int index, String driverId, Defect defect, Instant start, Duration fixInterval, RandomGenerator random) {
        this.driverId = driverId;
        this.fixInterval = fixInterval;
        this.random = random;
        app = index % 10 == 3 ? App.PARTNER : App.OWN;
        this.defect = defect;
        firstSpellAt = start.plusSeconds(index < 50 ? 20 : random.nextLong(20, SPELL_CYCLE.toSeconds()));
        uplink = new Uplink(driverId, app, fixInterval, random);
        batteryPct = random.nextInt(35, 101);
    }

    /** The fix has this {@code fate} unless the phone or the network spoils it. */
    void report(Instant time, Itinerary.Motion motion, @Nullable String deliveryId, ExpectedVerdict fate) {
        boolean followsGoodFix = lastFixArrivedWell;
        lastFixArrivedWell = false;
        if (defect == Defect.DIES && inSpell(time, DEAD_SPELL)) {
            return;
        }
        ObjectNode fix = read(time, motion, deliveryId);
        if (defect == Defect.GOES_FAULTY) {
            reportFaulty(time, fix, fate);
        } else if (defect == Defect.GOES_INDOORS) {
            reportFromIndoors(time, fix, fate);
        } else if (defect == Defect.SLOW_CLOCK) {
            uplink.send(
                    time,
                    app.putTime(fix, time.minus(CLOCK_LAG)).toString(),
                    List.of(fate == ExpectedVerdict.ACCEPTED ? ExpectedVerdict.LATE : fate));
        } else if (defect == Defect.SHARES_ITS_ID) {
            uplink.send(time, fix.toString(), List.of(fate));
            reportFromHome(time.plus(fixInterval.dividedBy(2)), motion.position());
        } else if (uplink.isOffline(time)) {
            uplink.buffer(time, fix, fate);
        } else if (random.nextDouble() < GLITCHES) {
            sendSpoiled(time, fix, Glitch.any(random));
        } else if (followsGoodFix && random.nextDouble() < JUMPS) {
            // A kilometre further than anything could go at 300 km/h since the previous fix.
            double metres = 1_000 + 300 / 3.6 * fixInterval.toMillis() / 1000;
            app.putPosition(fix, motion.position().moved(metres, random.nextDouble(360)));
            uplink.send(time, fix.toString(), List.of(ExpectedVerdict.JUMP));
        } else {
            lastFixArrivedWell = uplink.sendUnreliably(time, fix, fate);
        }
    }

    /** A beat without a fix. What a tunnel held back is sent all the same. */
    void skip(Instant time) {
        lastFixArrivedWell = false;
        uplink.flushIfOnline(time);
    }

    List<Message> arrivedBy(Instant now) {
        return uplink.arrivedBy(now);
    }

    /** Its network is flawless, so that no stray fix breaks up the run of junk or the probation. */
    private void reportFaulty(Instant time, ObjectNode fix, ExpectedVerdict fate) {
        if (inSpell(time, FAULTY_SPELL) || inSpell(time, fixInterval.multipliedBy(FEWEST_FAULTY_FIXES))) {
            probationLeft = PROBATION_FIXES;
            sendSpoiled(time, fix, Glitch.NULL_ISLAND);
        } else if (probationLeft > 0) {
            probationLeft--;
            uplink.send(time, fix.toString(), List.of(ExpectedVerdict.FAULTY_DEVICE));
        } else {
            uplink.send(time, fix.toString(), List.of(fate));
        }
    }

    private void reportFromIndoors(Instant time, ObjectNode fix, ExpectedVerdict fate) {
        if (inSpell(time, INDOOR_SPELL)) {
            sendSpoiled(time, fix, Glitch.WEAK_SIGNAL);
        } else {
            uplink.send(time, fix.toString(), List.of(fate));
        }
    }

    private void reportFromHome(Instant time, Point courier) {
        home = home == null ? courier.moved(HOME_M, 180) : home;
        ObjectNode fix = app.putPosition(app.putTime(app.newFix(driverId), time), home);
        uplink.send(time, app.putSpeed(fix, 0).toString(), List.of(ExpectedVerdict.JUMP));
    }

    private void sendSpoiled(Instant time, ObjectNode fix, Glitch glitch) {
        uplink.send(time, glitch.spoil(fix, app, time, random), glitch.fates());
    }

    private boolean inSpell(Instant time, Duration length) {
        long millis = Duration.between(firstSpellAt, time).toMillis();
        return millis >= 0 && millis % SPELL_CYCLE.toMillis() < length.toMillis();
    }

    private ObjectNode read(Instant time, Itinerary.Motion motion, @Nullable String deliveryId) {
        int accuracyM = random.nextInt(4, 25);
        ObjectNode fix = app.putTime(app.newFix(driverId), time);
        if (deliveryId != null) {
            fix.put(app.delivery, deliveryId);
        }
        boolean strays = defect == Defect.STRAYS && motion.speedKmh() == 0 && random.nextDouble() < STRAYS;
        app.putPosition(
                fix,
                motion.position().moved(strays ? STRAY_M : random.nextDouble(accuracyM / 2.0), random.nextDouble(360)));
        if (random.nextDouble() < UNKNOWN_SPEEDS) {
            fix.put(app.speed, -1);
        } else {
            app.putSpeed(fix, defect == Defect.SPEED_STUCK_AT_ZERO ? 0 : motion.speedKmh());
        }
        return fix.put(app.heading, motion.speedKmh() > 0 ? (int) motion.headingDegrees() : -1)
                .put(app.accuracy, accuracyM)
                .put("battery_pct", batteryPct);
    }
}
