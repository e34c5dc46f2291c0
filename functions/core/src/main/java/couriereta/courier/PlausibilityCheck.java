package couriereta.courier;

import static java.util.Objects.requireNonNull;

import couriereta.estimate.Sighting;
import couriereta.fix.Fix;
import couriereta.fix.Reading;
import couriereta.fix.Reason;
import couriereta.fix.Rejection;
import couriereta.geo.Waypoint;
import couriereta.text.Numbers;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The rules that hold a courier's past against a fix: a second phone, a jump, the breaker. It sees each record once. */
final class PlausibilityCheck {
    /** Of a reported speed, what the positions must show. A vehicle that is speeding up was slower between its fixes. */
    private static final double BORNE_OUT = 0.8;

    private final CourierRules rules;
    private final Duration sharedDelay;
    private final Trail trail;
    private PhoneHealth phone;
    private Breaker breaker;
    private UnconfirmedJumps jumps;
    private int breakersOpened;

    /** What the jump rule measures from; null for a courier who starts afresh. */
    private @Nullable Waypoint newestGood;

    PlausibilityCheck(CourierState stored, Duration sharedDelay, Trail trail, CourierRules rules) {
        this.sharedDelay = sharedDelay;
        this.rules = rules;
        this.trail = trail;
        phone = stored.phone();
        breaker = stored.breaker();
        jumps = stored.jumps();
        Sighting newest = stored.newest();
        newestGood = newest == null || stored.recentFixes().isEmpty() ? null : newest.waypoint();
    }

    PhoneHealth phone() {
        return phone;
    }

    Breaker breaker() {
        return breaker;
    }

    UnconfirmedJumps jumps() {
        return jumps;
    }

    int breakersOpened() {
        return breakersOpened;
    }

    void startAfresh() {
        phone = phone.afterSilence();
        breaker = Breaker.CLOSED;
        jumps = UnconfirmedJumps.NONE;
        newestGood = null;
    }

    /** Learns from a reading as it was decoded, and from what the filter made of it. {@code lastReceivedAt} is of the records before it. */
    void observe(Reading decoded, Reading filtered, Instant lastReceivedAt) {
        Reason reason = filtered instanceof Rejection rejection ? rejection.reason() : null;
        if (decoded instanceof Fix fix) {
            Duration offset = phone.clock().offset();
            phone = phone.after(
                    fix, !isAheadOfNewestGood(corrected(fix)), lastReceivedAt, reason, sharedDelay, rules.phones());
            // Otherwise the correction would pass for time that the courier has spent.
            if (offset.isZero() && phone.clock().offset().compareTo(offset) > 0 && newestGood != null) {
                // A fix from a partition that lags may be older than the newest, by any clock.
                boolean overtaken = fix.receipt().receivedAt().isBefore(lastReceivedAt);
                Instant before = overtaken
                        ? lastReceivedAt.plusMillis(1)
                        : corrected(fix).eventTime();
                newestGood = trail.retime(before, phone.clock().offset());
            }
        }
        // A courier indoors has a sound phone, which must be believed as soon as they come out.
        if (reason != null && reason != Reason.POOR_ACCURACY) {
            countRejection();
        }
    }

    /** Whether the reported speed is over the limit, but not so high that the move would be a jump. */
    boolean isSpeedInQuestion(Fix fix) {
        Double kmh = fix.speedKmh();
        return kmh != null
                && kmh > rules.filter().maxSpeedKmh()
                && kmh <= rules.jump().speedKmh();
    }

    boolean bearsOutSpeed(Fix fix) {
        return bearsOut(newestGood, corrected(fix)) || bearsOut(phone.tooFast(), fix);
    }

    private boolean bearsOut(@Nullable Waypoint other, Fix fix) {
        double kmh = other == null ? 0 : other.kmhTo(fix.waypoint());
        return kmh >= BORNE_OUT * requireNonNull(fix.speedKmh())
                && kmh <= rules.jump().speedKmh();
    }

    /** The fix by a clock that is right. */
    Fix corrected(Fix fix) {
        return phone.clock().correct(fix);
    }

    boolean wouldAdmit(Fix fix) {
        return !breaker.open()
                && phone.twoPhones() == null
                && (newestGood == null || !rules.jump().separates(newestGood, fix.waypoint()));
    }

    boolean isAheadOfNewestGood(Fix fix) {
        return newestGood == null || fix.eventTime().isAfter(newestGood.eventTime());
    }

    /**
     * Takes a {@link #corrected} fix to the trail, or rejects it.
     *
     * @param copy whether it repeats one that already won, and so is neither news nor evidence that the device is well
     */
    @Nullable
    Rejection admit(Fix fix, boolean copy) {
        Waypoint here = fix.waypoint();
        Waypoint restart = null;
        TwoPhones before = phone.twoPhones();
        TwoPhones pair = listenForTwoPhones(fix);
        if (before != null && pair != null && pair.confirmed() && pair.explains(fix, rules)) {
            if (!pair.isNearerToFollowed(fix)) {
                return fix.reject(Reason.JUMP, describeSecondPhone(fix, pair));
            }
            // The trail may have been following the other one, or both.
            Waypoint previous = before.nearerTo(fix).last();
            if (!copy && pair.followed().last().equals(here) && !isWhereTheTrailEnds(previous)) {
                restart = previous;
            }
        } else if (newestGood != null && rules.jump().separates(newestGood, here)) {
            restart = jumps.confirmedBy(here, rules.jump()) ? jumps.last() : null;
            jumps = jumps.with(here, rules.jump());
            if (restart == null) {
                Rejection jump = fix.reject(Reason.JUMP, describeJump(fix, newestGood));
                countRejection();
                return jump;
            }
        }
        if (!copy) {
            breaker = breaker.afterGoodFix(fix.eventTime(), rules);
        }
        if (breaker.open()) {
            return fix.reject(
                    Reason.FAULTY_DEVICE,
                    "driver_id " + fix.courierId() + " had " + rules.breakerOpensAfter() + " fixes rejected in a row; "
                            + rules.breakerClosesAfter() + " good ones in a row close its breaker");
        }
        if (restart != null) {
            newestGood = restart;
            trail.relocate(fix.courierId(), restart);
        }
        if (!copy) {
            jumps = UnconfirmedJumps.NONE;
            newestGood = isAheadOfNewestGood(fix) ? here : newestGood;
            trail.add(fix);
        }
        return null;
    }

    private boolean isWhereTheTrailEnds(Waypoint waypoint) {
        return newestGood == null
                || newestGood.position().isWithin(rules.phones().secondPhoneM(), waypoint.position());
    }

    private @Nullable TwoPhones listenForTwoPhones(Fix fix) {
        TwoPhones pair = phone.twoPhones();
        if (pair != null && !pair.hasEndedAt(fix.eventTime(), rules)) {
            pair = pair.after(fix, rules);
        } else {
            pair = newestGood == null ? null : TwoPhones.suspect(newestGood, fix, rules);
        }
        phone = phone.with(pair);
        return pair;
    }

    private static String describeSecondPhone(Fix fix, TwoPhones pair) {
        return fix.describePosition() + " is from a second phone with driver_id " + fix.courierId() + ", "
                + Numbers.fixed(pair.followed().last().position().kmTo(fix.position()), 2)
                + " km from the one that is followed";
    }

    private static String describeJump(Fix fix, Waypoint newest) {
        return fix.describePosition() + " is " + Numbers.fixed(newest.position().kmTo(fix.position()), 2)
                + Rejection.JUMP_MARK + ", at " + Math.round(newest.kmhTo(fix.waypoint())) + " km/h";
    }

    private void countRejection() {
        boolean wasOpen = breaker.open();
        breaker = breaker.afterRejection(rules);
        if (breaker.open() && !wasOpen) {
            breakersOpened++;
        }
    }
}
